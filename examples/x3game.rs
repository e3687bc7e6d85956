//! The Triple Game as its contest poses it (Bulgarian National Olympiad in Informatics, 2015, regional round).
//!
//! Each of three lines holds two piles `P Q` of up to 18 digits. The answer to each is `0` if the player to move
//! loses, or else the pile (1 or 2) and the amount to take.
//!
//! ```text
//! printf '11 9\n6 2\n5 5\n' | cargo run --release --example x3game
//! ```

use std::error::Error;
use std::io::{self, Write};

use foregone_solver::{Int, Program, Query, Solver};

fn answers(input: &str) -> Result<String, Box<dyn Error>> {
    let rules = Program::parse("triple.game", include_str!("../games/triple.game"))?;
    let piles = input.split_whitespace().map(str::parse).collect::<Result<Vec<Int>, _>>()?;
    let (mut solver, mut output) = (Solver::default(), String::new());
    for pair in piles.chunks(2) {
        let [p, q] = pair else { return Err("each game needs two piles".into()) };
        let answer = solver.solve(&Query::new(&rules).with("p", p.clone())?.with("q", q.clone())?)?;
        output += &match answer.moves.first() {
            Some(step) => format!("{} {}\n", step.rule + 1, step.args[0]),
            None => "0\n".to_owned(),
        };
    }
    Ok(output)
}

fn main() -> Result<(), Box<dyn Error>> {
    let output = answers(&io::read_to_string(io::stdin())?).map_err(|error| error.to_string())?;
    Ok(io::stdout().write_all(output.as_bytes())?)
}

#[test]
fn answers_the_sample() {
    assert_eq!(answers("11 9\n6 2\n5 5\n").unwrap(), "1 8\n0\n0\n");
}

#[test]
fn answers_eighteen_digits() {
    let input = "999999999999999999 333333333333333333\n100000000000000000 100000000000000001\n";
    assert_eq!(answers(input).unwrap(), "0\n2 1\n");
}

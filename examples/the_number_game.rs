//! TheNumberGame as its contest poses it (TopCoder SRM 574).
//!
//! ```text
//! cargo run --release --example the_number_game 45 4
//! ```

use std::error::Error;

use foregone_solver::{Outcome, Program, Query, Solver};

/// Who wins when Manao starts with `a` and his friend with `b`.
fn determine_outcome(a: u32, b: u32) -> foregone_solver::Result<&'static str> {
    let rules = Program::parse("number-game.game", include_str!("../games/number-game.game"))?;
    let answer = Solver::default().solve(&Query::new(&rules).with("a", a)?.with("b", b)?)?;
    Ok(if answer.outcome == Outcome::Win { "Manao wins" } else { "Manao loses" })
}

fn main() -> Result<(), Box<dyn Error>> {
    let numbers = std::env::args().skip(1).map(|word| word.parse()).collect::<Result<Vec<u32>, _>>()?;
    let [a, b] = numbers[..] else { return Err("give two numbers, such as 45 4".into()) };
    println!("{}", determine_outcome(a, b).map_err(|error| error.to_string())?);
    Ok(())
}

#[test]
fn answers_the_examples() {
    for (a, b) in [(45, 4), (45, 5), (11, 1)] {
        assert_eq!(determine_outcome(a, b).unwrap(), "Manao wins");
    }
    for (a, b) in [(99, 123), (2_356_236, 5666)] {
        assert_eq!(determine_outcome(a, b).unwrap(), "Manao loses");
    }
}

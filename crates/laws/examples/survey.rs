//! Finds the law of each game in a file of cases and prints a line for it: status, milliseconds, automaton, formula.
//!
//! Usage: `survey FILE.jsonl [PART_OF_ID] [EVERY]`. Each case with a known outcome is checked against the law.

use std::error::Error;
use std::time::{Duration, Instant};

use foregone_laws::linear::{Extent, Law};
use foregone_rules::{Budget, Outcome, Player, Program, Query};
use serde_json::Value;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let text = std::fs::read_to_string(args.first().ok_or("usage: survey FILE.jsonl [PART_OF_ID] [EVERY]")?)?;
    let wanted = args.get(1).map_or("", String::as_str);
    for line in text.lines().step_by(args.get(2).map_or(Ok(1), |every| every.parse())?) {
        let game: Value = serde_json::from_str(line)?;
        let id = game["id"].as_str().ok_or("a game has no id")?;
        if wanted.split(',').any(|part| format!("{id}$").contains(part)) {
            println!("{id}\t{}", survey(&game).unwrap_or_else(|error| format!("error\t0\t{error}")));
        }
    }
    Ok(())
}

fn survey(game: &Value) -> Result<String, Box<dyn Error>> {
    let program = Program::parse("rules", game["game"].as_str().ok_or("a game has no rules")?)?;
    let (budget, clock) = (Budget::default().within(Duration::from_secs(3)), Instant::now());
    let lap = || clock.elapsed().as_secs_f64() * 1e3;
    let law = match Law::find(&Query::new(&program), &budget) {
        Ok(law) => law,
        Err(why) => return Ok(format!("unproved\t{:.2}\t{why}", lap())),
    };
    let proved = lap();
    let formula = law.formula(Outcome::Lose, Player::First, Extent::Starts, &budget).ok().flatten();
    let formula = formula.map_or_else(String::new, |formula| program.show(&formula));
    let worded = lap();
    for case in game["cases"].as_array().into_iter().flatten() {
        let mut query = Query::new(&program);
        for (name, value) in case["position"].as_object().into_iter().flatten() {
            query.set_text(name, value.as_str().unwrap_or(&value.to_string()), &budget)?;
        }
        let rules = query.game(&Budget::default().within(Duration::from_secs(10)))?;
        let Some((outcome, step)) = law.solve(&rules, &rules.start(&query)?)? else { continue };
        let misleads =
            step.is_some_and(|step| !step.again && law.outcome(&rules, &step.to) != Some(outcome.opposite()));
        if case["expect"]["outcome"] != outcome.to_string() || misleads {
            return Ok(format!("WRONG\t0\t{case}"));
        }
    }
    let (automaton, wording, moves) = (law.automaton(), worded - proved, lap() - worded);
    Ok(format!(
        "proved\t{proved:.2}\t{wording:.2}\t{moves:.2}\t{}\t{}\t{formula}",
        automaton.numeration(),
        automaton.states()
    ))
}

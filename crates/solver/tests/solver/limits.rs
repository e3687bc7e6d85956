use std::time::Duration;

use foregone_solver::rules::Stop;
use foregone_solver::{Cause, Engine, Measure, Options, Outcome, Region, Solver};

use crate::{TAKE, query};

const ENDLESS: &str = "position n: nat\nmove up(k in 1..2) if isqrt(n) > 0: n += k";

#[test]
fn the_time_limit_names_itself() {
    let mut solver = Solver::new(Options { time_limit: Some(Duration::from_millis(50)), ..Options::default() });
    let error = solver.solve(&query(ENDLESS, "n=1")).unwrap_err();
    assert_eq!(error.cause, Cause::Stopped(Stop::Time));
    assert!(error.to_string().contains("the time limit of 0.05 s was reached"), "{error}");
}

#[test]
fn running_out_of_memory_spoils_no_later_question() {
    let mut solver = Solver::new(Options { memory_limit: 8_000_000, ..Options::default() });
    let rules = query(ENDLESS, "n=1");
    let error = solver.solve(&rules).unwrap_err();
    assert_eq!(error.cause, Cause::Stopped(Stop::Memory));
    for part in ["the memory limit of 8.0 MB", "search examined", "may be endless", "`require`"] {
        assert!(error.to_string().contains(part), "{error}");
    }
    assert_eq!(solver.solve(&rules.with("n", 0).unwrap()).unwrap().outcome, Outcome::Lose);
}

#[test]
fn a_number_beyond_search_points_to_laws() {
    let mut solver = Solver::new(Options { engine: Engine::Search, ..Options::default() });
    let error = solver.solve(&query(TAKE, "n=10**30")).unwrap_err();
    assert_eq!(error.cause, Cause::TooLarge);
    assert!(!error.to_string().contains("endless"), "{error}");
}

#[test]
fn a_cancelled_solver_stops() {
    let mut solver = Solver::default();
    solver.budget().cancel();
    assert_eq!(solver.solve(&query(ENDLESS, "n=1")).unwrap_err().cause, Cause::Stopped(Stop::Cancelled));
}

#[test]
fn a_table_too_large_to_hold_points_to_the_summary() {
    let region = Region::new(query(TAKE, "")).with("n", 0..=i64::MAX).unwrap();
    assert!(Solver::default().table(&region, Measure::Outcome).unwrap_err().to_string().contains("--summary"));
}

#[test]
fn long_numbers_and_long_lines_count_against_the_memory_limit() {
    let mut solver = Solver::new(Options { memory_limit: 50_000_000, ..Options::default() });
    for list in ["[2**1000000 + i for i in 1..10**6]", "[2**1000000] * 10**6"] {
        let error = solver.solve(&query(&format!("given xs = {list}\n{TAKE}"), "n=1")).unwrap_err();
        assert_eq!(error.cause, Cause::Stopped(Stop::Memory), "{list}");
    }
    let rules = query("position xs: [nat]\nmove clear if len(xs) > 0: xs = []", "");
    let (lines, mut answers) = (format!("{{\"xs\": [{}1]}}\n{{\"xs\": []}}", "1,".repeat(1_000_000)), Vec::new());
    assert_eq!(solver.batch(&rules, &Default::default(), lines.as_bytes(), &mut answers).unwrap(), 1);
    assert!(String::from_utf8(answers).unwrap().contains("memory limit"));
}

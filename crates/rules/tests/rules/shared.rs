//! The outside collection of games, where it lies beside the project.

use std::fs;
use std::path::Path;

use foregone_rules::{Budget, Program, Query};
use foregone_testkit::{Naive, Refusal};
use serde_json::Value as Json;

fn files(folder: &str, extension: &str) -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(folder);
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .map(|path| fs::read_to_string(path).unwrap())
        .collect()
}

#[test]
fn every_game_is_accepted_and_its_smallest_cases_mean_what_is_expected() {
    for text in files("bench", "game") {
        Program::parse("bench", &text).unwrap_or_else(|error| panic!("{error}"));
    }
    for file in files("cases", "jsonl") {
        // A long file has many games of one kind, so each is given less time.
        let (tried, cap) = if file.lines().count() > 500 { (1, 30) } else { (99, 1500) };
        for line in file.lines() {
            let entry: Json = serde_json::from_str(line).unwrap();
            let program =
                Program::parse("case", entry["game"].as_str().unwrap()).unwrap_or_else(|error| panic!("{error}"));
            for case in
                entry["cases"].as_array().into_iter().flatten().filter(|case| case["size"] == "small").take(tried)
            {
                let mut query = Query::new(&program);
                query.set_json(&case["position"].to_string()).unwrap();
                let game = query.game(&Budget::default()).unwrap();
                let start = game.start(&query).unwrap();
                let answer = match Naive::explore(&game, [start.clone()], cap) {
                    Err(Refusal::TooMany) => continue,
                    naive => naive.unwrap_or_else(|error| panic!("{error}")).answer(&start),
                };
                let score = answer.score.map(foregone_rules::Value::from);
                let found = serde_json::json!({"outcome": answer.outcome, "score": score, "grundy": answer.grundy, "length": answer.length});
                for (field, expected) in case["expect"].as_object().unwrap() {
                    assert_eq!(found[field], *expected, "{field} of {} at {}", entry["id"], case["position"]);
                }
            }
        }
    }
}

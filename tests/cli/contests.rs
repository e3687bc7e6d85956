//! Published contest games, with answers from `tests/contests/generate.py`.

use std::fs;

use serde_json::Value;

use crate::{foregone, run};

#[test]
fn small_positions_get_the_answers_of_brute_force() {
    let folder = tempfile::tempdir().unwrap();
    for line in include_str!("../contests/games.jsonl").lines() {
        let game: Value = serde_json::from_str(line).unwrap();
        fs::write(folder.path().join("rules.game"), game["game"].as_str().unwrap()).unwrap();
        let cases: Vec<_> = game["cases"].as_array().unwrap().iter().filter(|case| case["size"] == "small").collect();
        let mut command = foregone("solve rules.game --batch");
        command.current_dir(&folder);
        let (_, answers, _) =
            run(command, &cases.iter().map(|case| format!("{}\n", case["position"])).collect::<String>());
        assert_eq!(answers.lines().count(), cases.len(), "{}", game["id"]);
        for (case, answer) in cases.into_iter().zip(answers.lines()) {
            let found: Value = serde_json::from_str(answer).unwrap();
            let agrees = case["expect"].as_object().unwrap().iter().all(|(field, value)| found[field] == *value);
            assert!(agrees, "{} {case}: {answer}", game["id"]);
        }
    }
}

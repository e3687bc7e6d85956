//! The built-in problems, and the commands that judge and set them.

use std::fs;

use serde_json::Value;

use crate::{foregone, run};

fn json(arguments: &str) -> (i32, Value) {
    let (status, stdout, stderr) = run(foregone(&format!("{arguments} --json")), "");
    (status, serde_json::from_str(&stdout).unwrap_or_else(|_| panic!("{arguments}: {stdout}{stderr}")))
}

#[test]
fn every_built_in_problem_passes_verify() {
    let (_, listed) = json("list");
    let ids: Vec<_> = listed.as_array().unwrap().iter().map(|problem| problem["id"].as_str().unwrap()).collect();
    assert_eq!(ids.len(), fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/problems")).unwrap().count());
    std::thread::scope(|scope| {
        for half in ids.chunks(ids.len().div_ceil(2)) {
            scope.spawn(move || {
                for id in half {
                    let (status, stdout, stderr) = run(foregone(&format!("verify {id}")), "");
                    assert_eq!(status, 0, "{id}:\n{stdout}{stderr}");
                }
            });
        }
    });
}

#[test]
fn the_exit_status_follows_the_verdict() {
    let (status, report) = json("judge triple-game problems/triple-game/solution.cpp");
    assert_eq!((status, &report["verdict"], &report["cases"][0]["name"]), (0, &"AC".into(), &"sample/1".into()));
    assert!(report["cases"][0]["seconds"].is_number() && report["cases"][0]["memory_kib"].is_u64());
    let (status, report) = json("judge triple-game problems/triple-game/wrong/floating-point.py");
    assert_eq!((status, &report["verdict"]), (1, &"WA".into()));
    assert_eq!(json("judge triple-game missing.cpp").0, 2);
}

#[test]
fn stress_prints_a_smallest_failure() {
    let (status, stdout, _) = run(foregone("stress triple-game problems/triple-game/wrong/always-equalise.py"), "");
    assert!(status == 1 && stdout.contains("smallest"), "{stdout}");
}

#[test]
fn a_new_problem_is_exported_and_judged_as_a_package() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in ["new my-game", "export my-game -o mygame.zip", "judge mygame.zip my-game/solution.cpp"] {
        let mut command = foregone(arguments);
        command.current_dir(&folder);
        let (status, stdout, stderr) = run(command, "");
        assert_eq!(status, 0, "{arguments}:\n{stdout}{stderr}");
    }
}

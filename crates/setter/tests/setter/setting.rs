//! Starting a problem, where its answers come from, and what `verify` catches.

use std::fs;

use foregone_setter::{Grounds, start_problem};

use super::*;

/// Taking squares has no law, and is far beyond search at these limits.
const SQUARES: &str = "position n: nat\nmove take(k in 1..isqrt(n)): n -= k * k";
const BY_REFERENCE: &str = r#"
    input.format = "repeat 20\nn"
    fields.n = "0..10**6"
    tests = { count = 5, answers = "reference" }
    examples = [{ input = "0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0", output = "0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0" }]
"#;

fn refusal(task: Result<Task>) -> String {
    task.unwrap().suite(&Cancel::default()).unwrap_err().to_string()
}

#[test]
fn a_new_problem_verifies_and_each_fault_in_it_is_caught() {
    let folder = tempfile::tempdir().unwrap();
    start_problem(folder.path()).unwrap();
    assert!(start_problem(folder.path()).unwrap_err().to_string().contains("exists already"));
    let faults_now = || faults(&Task::open(folder.path()).unwrap());
    assert_eq!(faults_now(), [""; 0]);

    let edit = |name: &str, from: &str, to: &str| {
        let path = folder.path().join(name);
        fs::write(&path, fs::read_to_string(&path).unwrap().replace(from, to)).unwrap();
    };
    edit("problem.toml", "YES 2", "YES 1");
    edit("solution.cpp", "stones % 4 == 0", "stones % 4 == 0 || stones > 99000");
    edit("wrong/greedy.py", "min(stones, 3)", "stones % 4");
    let found = faults_now();
    assert!(found[0].starts_with("examples: sample/1: query 1: taking 1 from 6 leaves 5"), "{found:?}");
    assert!(found[1].starts_with("solution.cpp: WA on secret/"), "{found:?}");
    assert_eq!(found[2..], ["wrong/greedy.py: it should fail, and passes every test"]);
}

#[test]
fn the_seed_decides_the_tests() {
    let inputs = |id: &str, seed: u32| {
        let manifest =
            format!("input.format = 'n'\nfields.n = '1..5000'\noutput.always = '{{grundy}}'\ntests.seed = {seed}");
        suite(&game(id, TAKE, &manifest, &[]).unwrap()).problem.cases().iter().map(input).collect::<Vec<_>>()
    };
    assert_eq!(inputs("seeded", 1), inputs("seeded-again", 1));
    assert_ne!(inputs("seeded", 1), inputs("seeded", 2));
}

#[test]
fn the_reference_answers_only_after_agreeing_with_the_solver() {
    let manifest = format!("{BY_REFERENCE}output = {{ win = '1', lose = '0' }}");
    let solution = |test: &str| format!("for n in map(int, open(0)): print(int({test}))");
    let task = game("reference", TAKE, &manifest, &[("solution.py", &solution("n % 4 > 0"))]).unwrap();
    assert!(matches!(suite(&task).grounds, Grounds::Reference(agreed) if agreed > 100));
    assert!(suite(&task).outcomes[0] > 30);

    let said = refusal(game("reference", TAKE, &manifest, &[("solution.py", &solution("n % 4 > 0 or n == 8"))]));
    assert!(said.contains("solution.py cannot supply the answers") && said.contains("from 8,"), "{said}");
}

#[test]
fn where_any_move_is_right_the_reference_must_list_them_all() {
    let rules = "position n: nat\nmove take(k in [1, 3]): n -= k";
    let manifest = format!("{BY_REFERENCE}output = {{ win = '{{move}}', lose = '0' }}");
    let lister =
        |all: &str| format!("for n in map(int, open(0)): print(0 if n % 2 == 0 else 1 if n == 1 else '{all}')");
    let task = game("lister", rules, &manifest, &[("answers.py", &lister("3 | 1"))]).unwrap();
    let report = judge(&suite(&task).problem, Language::Python, "for n in map(int, open(0)): print(n % 2)");
    assert_eq!(report.first_failure(), None);
    assert!(
        refusal(game("lister", rules, &manifest, &[("answers.py", &lister("1"))])).contains("does not list exactly")
    );
}

#[test]
fn a_game_beyond_the_solver_needs_a_reference() {
    let manifest = "input.format = 'n'\nfields.n = '10**30..10**31'\noutput = { win = '1', lose = '0' }";
    let said = refusal(game("beyond", SQUARES, manifest, &[]));
    assert!(said.contains("no certain answer for n = ") && said.contains("solution.cpp"), "{said}");
}

#[test]
fn shapes_make_an_outcome_that_chance_does_not() {
    let rules = "position a, b: nat\nlose if b == a * a + 12345\nwin if true\nmove never: a = 0";
    let manifest =
        "input.format = 'a b'\nfields = { a = '0..10**4', b = '0..10**9' }\noutput = { win = '1', lose = '0' }\n";
    assert!(faults(&game("unshaped", rules, manifest, &[]).unwrap())[0].contains("Nearly all have one outcome"));
    let shaped = format!("{manifest}tests.shapes = [{{ b = 'a * a + 12345' }}]");
    assert!(suite(&game("shaped", rules, &shaped, &[]).unwrap()).outcomes[0] > 15);
}

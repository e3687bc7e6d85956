//! Exported packages, read back as any Kattis package would be.

use std::fs;

use foregone_judge::{Language::Python, Package, Verdict::*};

use super::{formats::SAMPLES, *};

fn export(task: &Task, name: &str) -> (tempfile::TempDir, Package) {
    let folder = tempfile::tempdir().unwrap();
    let export = task.export(&folder.path().join(name), &Options::default(), |_| ()).unwrap();
    assert!(export.verification.passed, "{export:?}");
    let package = Package::open(&folder.path().join(name)).unwrap();
    (folder, package)
}

#[test]
fn the_exported_validator_agrees_with_ours() {
    for sample in &SAMPLES {
        let (_folder, package) = export(&sample.task(), "sample");
        let is_valid = |case: &Case| package.input_validators[0].check_input(case, &Cancel::default()).unwrap();
        for case in package.problem.cases() {
            assert_eq!(is_valid(case), Ok(()), "{}", sample.id);
        }
        let first = input(&package.problem.cases()[0]);
        let untidy = [format!(" {first}"), format!("0{first}"), format!("{first}\n"), first.trim().into()];
        for input in sample.invalid.iter().map(|invalid| invalid.0.to_string()).chain(untidy) {
            let said = is_valid(&Case::new("bad", input.clone(), String::new())).expect_err(&input);
            assert!(said.contains("status 43"), "{}: {input:?}: {said}", sample.id);
        }
    }
}

#[test]
fn the_exported_checker_takes_any_winning_move_in_samples_too() {
    let sample = &SAMPLES[3];
    let (folder, package) = export(&sample.task(), "dag");
    let read = |name: &str| fs::read_to_string(folder.path().join("dag").join(name)).unwrap();
    assert_eq!(read("data/sample/1.ans"), "3\n");
    assert!(
        read("problem_statement/problem.en.tex").contains("\\problemname{A \\& B\\_1}\n\nPlay, for 5\\% of $x^2$.")
    );
    assert_eq!(package.title, "A & B_1");
    let other = sample.solution.replace("max([", "([").replace("[-1])", "[-1])[0]");
    assert_eq!(judge(&package.problem, Python, &other).verdict, Accepted);
    assert_eq!(judge(&package.problem, Python, &format!("{other}\nprint(1)")).verdict, WrongAnswer);
    assert_eq!(judge(&package.problem, Python, "print(2)").verdict, WrongAnswer);
}

#[test]
fn a_problem_without_rules_uses_its_own_tests_and_checker() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("tests")).unwrap();
    for (name, text) in [
        ("problem.toml", "\u{FEFF}title = 'Divisor'\r\nexamples = [{ input = '6', output = '2' }]\r\n"),
        ("statement.md", "Print a proper divisor."),
        ("tests/1.in", "35"),
        ("tests/1.ans", "5"),
        (
            "checker.py",
            "import sys\nn, d = int(open(sys.argv[1]).read()), int(input())\nexit(43 - (1 < d < n and n % d == 0))",
        ),
        ("solution.py", "n = int(input()); print(max(d for d in range(2, n) if n % d == 0))"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let task = Task::open(folder.path()).unwrap();
    let (exported, package) = export(&task, "divisor.zip");
    for problem in [&suite(&task).problem, &package.problem] {
        assert_eq!(judge(problem, Python, "print(3)").first_failure().unwrap().name.split('/').next(), Some("secret"));
    }
    assert_eq!(faults(&Task::open(&exported.path().join("divisor.zip")).unwrap()), [""; 0]);
}

#[test]
fn a_faulty_problem_is_not_exported() {
    let folder = tempfile::tempdir().unwrap();
    let task =
        game("unsolved", TAKE, "input.format = 'n'\nfields.n = '1..9'\noutput.always = '{grundy}'", &[]).unwrap();
    assert!(!task.export(&folder.path().join("out"), &Options::default(), |_| ()).unwrap().verification.passed);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

/// A copy of a built-in problem's folder, with more files.
fn edited(id: &str, files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let (folder, source) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../../problems"));
    fs::create_dir(folder.path().join("wrong")).unwrap();
    for name in ["problem.toml", "rules.game", "solution.cpp"] {
        fs::copy(source.join(id).join(name), folder.path().join(name)).unwrap();
    }
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

#[test]
fn an_export_keeps_pictures_links_and_every_solution_but_no_comment() {
    let statement =
        b"<!-- n mod 4 -->\nTake. <!-- secret --> ![A row](row.png) [Rules](http://localhost/a) `<!-- x -->`";
    let wrong: [(_, &[u8]); 3] = [("wrong/едно.py", b"print(1)"), ("wrong/това.py", b"print(2)"), ("wrong/a.c", b"")];
    let source = edited("last-match", &[&wrong[..], &[("statement.md", statement), ("row.png", b"")]].concat());
    let task = Task::open(source.path()).unwrap();
    let (folder, package) = export(&task, "row");
    let latex = fs::read_to_string(folder.path().join("row/problem_statement/problem.en.tex")).unwrap();
    assert!(!latex.contains("mod 4") && !latex.contains("secret"), "{latex}");
    assert!(["{picture.png}", "localhost/a", "-- x --"].iter().all(|part| latex.contains(part)), "{latex}");
    assert_eq!(package.examples.len(), 3);
    let findings = task.verify(&Options::default(), |_| ()).unwrap().findings;
    assert!(findings.iter().any(|finding| finding.subject == "skipped" && finding.detail.ends_with("wrong/a.c")));
}

#[test]
fn prose_in_a_code_page_is_refused() {
    let source = edited("last-match", &[("statement.md", b"Take.\n\xe5\xe4\xed\xee")]);
    let error = Task::open(source.path()).err().unwrap().to_string();
    assert!(error.contains("statement.md, line 2") && error.contains("save it as UTF-8"), "{error}");
}

#[test]
fn own_tests_must_fit_the_format_where_any_winning_move_is_right() {
    let tests = edited("last-match", &[("1.in", b"10 2"), ("1.ans", b"1 4")]);
    let error = catalogued("triple-game").problem_on_tests(tests.path()).err().unwrap().to_string();
    assert!(error.contains("1.in"), "{error}");
}

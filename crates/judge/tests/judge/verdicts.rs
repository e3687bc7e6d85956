//! Every verdict, and what a failure shows.

use std::sync::Arc;

use foregone_judge::{
    Check, Comparison, Failure,
    Language::*,
    Validator,
    Verdict::{self, *},
};

use super::*;

fn failure(report: &Report) -> &Failure {
    report.first_failure().and_then(|case| case.failure.as_ref()).unwrap_or_else(|| panic!("{report:?}"))
}

#[test]
fn accepts_each_language() {
    let cpp = "#include <bits/stdc++.h>\nint main() { long a, b; std::cin >> a >> b; std::cout << a + b; }";
    let rust = r#"fn main() {
        let line = std::io::read_to_string(std::io::stdin()).unwrap();
        let add = move || line.split_whitespace().map(|word| word.parse::<u64>().unwrap()).sum::<u64>();
        println!("{}", std::thread::spawn(add).join().unwrap());
    }"#;
    for (language, source) in [(Cpp, cpp), (Python, PYTHON_SUM), (Rust, rust)] {
        let report = judge(&sum(), language, source);
        assert_eq!((report.verdict, report.cases.len()), (Accepted, 3), "{report:?}");
    }
}

#[test]
fn a_wrong_answer_shows_its_evidence_and_ends_the_run() {
    let source = r#"#include <cstdio>
        int main() { unsigned a, b; scanf("%u %u", &a, &b); fputs("note", stderr); printf("%d\n", a + b); }"#;
    let report = judge(&sum(), Cpp, source);
    assert_eq!((report.verdict, report.cases.len()), (WrongAnswer, 2));
    let expected = Failure {
        message: r#"line 1: expected "4000000000", found "-294967296""#.into(),
        input: "2000000000 2000000000\n".into(),
        output: "-294967296\n".into(),
        expected: "4000000000\n".into(),
        stderr: "note".into(),
    };
    assert_eq!(failure(&report), &expected);
}

#[test]
fn each_limit_and_crash_has_its_verdict() {
    let programs: [(Verdict, &str, &str); 7] = [
        (TimeLimit, "while True: pass", "CPU time"),
        (MemoryLimit, "x = b'a' * (100 << 20)", "64 MiB"),
        (MemoryLimit, "x = [0] * 10**12", "64 MiB"),
        (OutputLimit, "print('a' * (2 << 20))", "1 MiB"),
        (RuntimeError, "print(3); exit(7)", "status 7"),
        (RuntimeError, "import os; os.abort()", "SIGABRT"),
        (WrongAnswer, "pass", "the output ends"),
    ];
    for (verdict, source, message) in programs {
        let report = judge(&sum(), Python, source);
        assert_eq!(report.verdict, verdict, "{source}: {report:?}");
        assert!(failure(&report).message.contains(message), "{report:?}");
    }
}

#[test]
fn compile_errors_name_the_line() {
    for (language, source, place) in [
        (Cpp, "\nint main() { oops; }", "solution.cpp:2:"),
        (Python, "\nif", "\"solution.py\", line 2"),
        (Rust, "\nfn main() { oops }", "solution.rs:2:"),
    ] {
        let report = judge(&sum(), language, source);
        assert_eq!(report.verdict, CompileError);
        assert!(report.message.as_ref().unwrap().contains(place), "{report:?}");
    }
}

#[test]
fn a_validator_must_exit_with_42_or_43() {
    for (script, verdict) in
        [("exit(42)", Accepted), ("exit(43)", WrongAnswer), ("exit(0)", JudgeError), ("(", JudgeError)]
    {
        let mut problem = sum();
        problem.checker =
            Checker::Programs(vec![Arc::new(Validator::new("check", [("check.py".into(), script.into())].into()))]);
        assert_eq!(judge(&problem, Python, PYTHON_SUM).verdict, verdict, "{script}");
    }
}

#[test]
fn the_stack_is_as_large_as_memory_and_memory_is_the_programs_own() {
    let source = r#"#include <cstdio>
        int dive(int n) { volatile char pad[1000]; pad[0] = 0; return n ? dive(n - 1) + pad[0] : 0; }
        int main() { int n; scanf("%d", &n); printf("%d", dive(n)); }"#;
    let ballast = std::hint::black_box(vec![1u8; 100 << 20]);
    let report = judge(&problem(Style::Stdio, &[("1", "0"), ("40000", "0")]), Cpp, source);
    drop(ballast);
    assert_eq!(report.verdict, Accepted, "{report:?}");
    assert!(report.cases[0].memory_kib < 4000 && report.cases[1].memory_kib > 38_000, "{report:?}");
}

#[test]
fn sanitizers_name_the_line() {
    let cpp = "#include <cstdlib>\nint main() {\n  int* a = (int*) malloc(4);\n  return a[3];\n}";
    let rust = "fn main() {\n    let a = std::hint::black_box(i32::MAX);\n\n    println!(\"{}\", a + 1);\n}";
    for (language, source, place) in [(Cpp, cpp, "solution.cpp:4"), (Rust, rust, "solution.rs:4")] {
        let options = Options { sanitize: true, ..Options::default() };
        let report = sum().judge(&Submission::new(language, source), &options, |_| ()).unwrap();
        assert_eq!(report.verdict, RuntimeError, "{report:?}");
        assert!(failure(&report).stderr.contains(place), "{report:?}");
    }
}

#[test]
fn the_default_comparison_follows_its_flags() {
    let accepts = |flags: &str, answer: &str, output: &str| {
        let flags: Vec<_> = flags.split_whitespace().map(String::from).collect();
        Comparison::from_flags(&flags).unwrap().check(b"", answer.as_bytes(), output.as_bytes()).is_ok()
    };
    assert!(accepts("", "Yes 1\n", "\n yES\t1 \r\n"));
    assert!(!accepts("", "1", "1 1") && !accepts("", "1", "1.0"));
    assert!(!accepts("case_sensitive", "Yes", "yes") && !accepts("space_change_sensitive", "a b\n", "a  b\n"));
    assert!(accepts("float_tolerance 1e-3", "1000 x", "1.0005e3 x") && !accepts("float_tolerance 1e-3", "1", "nan"));
    assert!(!accepts("float_absolute_tolerance 1e-3", "1000", "1000.5"));
    assert!(Comparison::from_flags(&["float_tolerance".into()]).is_err());
}

#[test]
fn tests_and_sources_saved_on_windows_judge_like_clean_ones() {
    let utf16 = |text: &str| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let tests = folder(&[("10.in", "\u{FEFF}1 2\r\n"), ("10.out", "\u{FEFF}3\r\n"), ("2.ANS", "9\r\n")]);
    write(&tests.path().join("2.IN"), utf16("4 5\r\n"));
    write(&tests.path().join("-сбор.PY"), utf16(&format!("# сбор\r\n{PYTHON_SUM}\r\n")));
    let problem = sum().with_cases(Case::pairs_in(tests.path()).unwrap());
    let submission = Submission::open(&tests.path().join("-сбор.PY")).unwrap();
    let mut names = Vec::new();
    let report = problem.judge(&submission, &Options::default(), |case| names.push(case.name.clone())).unwrap();
    assert_eq!((report.verdict, names), (Accepted, vec!["2".to_string(), "10".into()]), "{report:?}");

    write(&tests.path().join("3.in"), "");
    assert!(Case::pairs_in(tests.path()).unwrap_err().to_string().contains("3.in: there is no .ans"));
}

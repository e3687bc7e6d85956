//! Kattis packages.

use std::io::Write;

use foregone_judge::{Cancel, Language::*, Package, Verdict::*};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::*;

const NEW: &str = "problem_format_version: 2025-09\nname: {de: Eins, en: One}\n";
const ONE_CASE: [(&str, &str); 2] = [("data/secret/1.in", "7\n"), ("data/secret/1.ans", "7\n")];

fn open(yaml: &str, files: &[&[(&str, &str)]]) -> (TempDir, Package) {
    let folder = folder(&[&[("problem.yaml", yaml)], &files.concat()[..]].concat());
    let package = Package::open(folder.path()).unwrap();
    (folder, package)
}

fn zipped(files: &[(&str, &str)]) -> (TempDir, std::path::PathBuf) {
    let folder = folder(&[]);
    let path = folder.path().join("one.zip");
    let mut zip = ZipWriter::new(fs::File::create(&path).unwrap());
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    (folder, path)
}

#[test]
fn a_zipped_package_is_read_with_its_limits_and_flags() {
    let (_folder, path) = zipped(&[
        ("one/problem.yaml", "validator_flags: float_tolerance 0.1\nlimits:\n  memory: 100\n"),
        ("one/domjudge-problem.ini", "timelimit='2.5'\n"),
        ("one/problem_statement/problem.en.tex", "\\problemname{Seven}\n"),
        ("one/data/secret/1.in", ""),
        ("one/data/secret/1.ans", "7"),
        ("one/data/sample/1.in", ""),
        ("one/data/sample/1.ans", "7.2"),
    ]);
    let Package { title, problem, .. } = Package::open(&path).unwrap();
    assert_eq!((&*title, problem.limits().time.as_millis(), problem.limits().memory), ("Seven", 2500, 100 << 20));
    let report = judge(&problem, Python, "print(7.1)");
    assert_eq!((report.verdict, &*report.cases[0].name, report.cases.len()), (Accepted, "sample/1", 2));
}

#[test]
fn bad_packages_are_refused_by_cause() {
    let refusal = |files: &[(&str, &str)]| Package::open(&zipped(files).1).unwrap_err().to_string();
    let with_yaml = |yaml| refusal(&[("problem.yaml", yaml), ONE_CASE[0], ONE_CASE[1]]);
    assert!(refusal(&[("../escaped", "")]).contains("points outside"));
    assert!(refusal(&[("a", "")]).contains("no problem.yaml"));
    assert!(refusal(&[("problem.yaml", "")]).contains("no tests"));
    assert!(refusal(&[("problem.yaml", ""), ONE_CASE[0]]).contains("one.zip/data/secret/1.in: there is no .ans"));
    assert!(with_yaml("limits: {memory: lots}").contains("line 1"));
    assert!(with_yaml("limits: {time_limit: -1}").contains("time limits"));
    assert!(with_yaml("validation: custom").contains("needs an output validator"));
    assert!(with_yaml("validator_flags: sloppy").contains("no flag `sloppy`"));

    let (outside, package) = (folder(&[("secret", "")]), folder(&[("problem.yaml", ""), ONE_CASE[0]]));
    std::os::unix::fs::symlink(outside.path().join("secret"), package.path().join("data/secret/1.ans")).unwrap();
    assert!(Package::open(package.path()).unwrap_err().to_string().contains("outside the package"));
}

#[test]
fn an_archive_cannot_hold_more_than_it_declares() {
    let (_folder, path) = zipped(&[("problem.yaml", &" ".repeat(0x12345)), ONE_CASE[0], ONE_CASE[1]]);
    let mut bytes = fs::read(&path).unwrap();
    while let Some(at) = bytes.windows(4).position(|word| word == 0x12345u32.to_le_bytes()) {
        bytes[at + 2] = 0;
    }
    write(&path, bytes);
    assert!(Package::open(&path).unwrap_err().to_string().contains("not a usable zip file"));
}

#[test]
fn in_a_conversation_the_first_fault_counts() {
    let host = "import sys\nsecret = int(open(sys.argv[1]).read())\nfor line in sys.stdin:\n\
                \x20   if int(line) == secret: print('yes', flush=True); exit(42)\n\
                \x20   if int(line) > 9: break\n    print('no', flush=True)\n\
                open(sys.argv[3] + 'judgemessage.txt', 'w').write('not found'); exit(43)";
    let yaml = format!("{NEW}type: interactive\nlimits: {{time_limit: 0.3}}");
    let (_folder, package) = open(&yaml, &[&ONE_CASE, &[("output_validator/host.py", host)]]);
    let right = "for i in range(9):\n    print(i, flush=True)\n    if input() == 'yes': break\n";
    for (source, verdict) in [
        (right, Accepted),
        (&format!("{right}exit(1)"), RuntimeError),
        (&format!("{right}while True: pass"), TimeLimit),
        ("print(10, flush=True)\nwhile True: pass", WrongAnswer),
        ("print(10, flush=True)\ninput()", WrongAnswer),
        ("1/0", RuntimeError),
    ] {
        assert_eq!(judge(&package.problem, Python, source).verdict, verdict, "{source}");
    }
    assert_eq!(judge(&package.problem, Python, "").cases[0].failure.as_ref().unwrap().message, "not found");
}

#[test]
fn groups_add_up_in_both_formats() {
    let cases = [
        ("data/secret/a/1.in", "1"),
        ("data/secret/a/1.ans", "1"),
        ("data/secret/b/1.in", "2"),
        ("data/secret/b/1.ans", "2"),
        ("data/secret/b/2.in", "3"),
        ("data/secret/b/2.ans", "3"),
    ];
    let legacy = [
        ("data/secret/testdata.yaml", "on_reject: continue\ngrader_flags: accept_if_any_accepted"),
        ("data/secret/a/testdata.yaml", "accept_score: 30\ngrader_flags: min"),
        ("data/secret/b/testdata.yaml", "accept_score: 70\ngrader_flags: min"),
    ];
    let new = [
        ("data/secret/a/test_group.yaml", "max_score: 30"),
        ("data/secret/b/test_group.yaml", "max_score: 70\nscore_aggregation: sum\nrequire_pass: secret/a"),
    ];
    let custom = [("data/testdata.yaml", "grading: custom"), ("graders/g.py", "print('AC', len(open(0).readlines()))")];
    let scores = |yaml: &str, groups: &[(&str, &str)]| {
        let (_folder, package) = open(yaml, &[&cases, groups]);
        ["print(input())", "print(min(input(), '2'))", "print(max(input(), '2'))"]
            .map(|source| judge(&package.problem, Python, source).score.unwrap())
    };
    assert_eq!(scores("type: scoring", &legacy), [100.0, 30.0, 70.0]);
    assert_eq!(scores(&format!("{NEW}type: scoring"), &new), [100.0, 65.0, 0.0]);
    assert_eq!(scores("type: scoring", &custom), [1.0; 3]);
}

#[test]
fn an_unstated_time_limit_follows_the_accepted_solutions() {
    let busy = |seconds: f64| format!("import time\nwhile time.process_time() < {seconds}: pass\nprint(7)");
    let yaml = format!("{NEW}limits: {{time_resolution: 0.1, time_multipliers: {{ac_to_time_limit: 2}}}}");
    let (_folder, package) = open(&yaml, &[&ONE_CASE, &[("submissions/accepted/a.py", &busy(0.21))]]);
    let report = judge(&package.problem, Python, &busy(0.3));
    assert_eq!((report.verdict, report.cases.len()), (Accepted, 1));
    assert_eq!(judge(&package.problem, Python, &busy(5.0)).verdict, TimeLimit);
}

#[test]
fn the_newer_formats_extras_reach_the_programs() {
    let check = "#include <stdio.h>\n#include <string.h>\nint main(int n, char **v) {\n\
                 char path[999]; int class; scanf(\"%d\", &class); if (class == {{last}}) return 42;\n\
                 if (class > 8 || strcmp(v[4], \"two words\")) return 43;\n\
                 sprintf(path, \"%snextpass.in\", v[3]); fprintf(fopen(path, \"w\"), \"%d\", class); return 42; }";
    let files = [
        ("output_validator/check.c", check),
        ("output_validator/build", "cc check.c -o run && chmod +x run"),
        ("input_validators/small.py", "import sys\nexit(42 if int(input()) < int(sys.argv[1]) else 43)"),
        (
            "data/secret/1.yaml",
            "args: [step]\noutput_validator_args: [two words]\ninput_validator_args: {small: ['5']}",
        ),
        ("data/secret/1.files/step", "1"),
        ("include/python3/given.py", "import sys\nstep = int(open(sys.argv[1]).read())"),
    ];
    let (_folder, package) = open(&format!("{NEW}type: multi-pass\nconstants: {{last: 9}}"), &[&ONE_CASE, &files]);
    let report = judge(&package.problem, Python, "import given\nprint(int(input()) + given.step)");
    assert_eq!((report.verdict, &*package.title), (Accepted, "One"), "{report:?}");
    assert_eq!(judge(&package.problem, Python, "print(8)").verdict, JudgeError);
    let validated = package.input_validators[0].check_input(&package.problem.cases()[0], &Cancel::default()).unwrap();
    assert!(validated.unwrap_err().contains("status 43"));
}

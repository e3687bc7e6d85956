//! Classes with a method, written as people really write them.

use foregone_judge::{Cancel, Language::*, Signature, Verdict::*};

use super::*;

fn signature(text: &str) -> Signature {
    text.parse().unwrap()
}

fn doubling() -> Problem {
    problem(Style::Method(signature("string Echo::sayTwice(int A)")), &[("4\n", "4 4\n"), ("-7\n", "-7 -7\n")])
}

const CLASS: &str = "class Echo { public: string sayTwice(int a) { return to_string(a) + ' ' + to_string(a); } };\n";

#[test]
fn cpp_habits_are_accepted() {
    let head = "#include <string>\nusing namespace std;\n";
    let sources = [
        format!("\u{FEFF}{head}{CLASS}main() {{ return 1; }}\n").replace('\n', "\r\n"),
        format!(
            "// BEGIN CUT HERE\nThe statement, unquoted\n// END CUT HERE\n{head}{CLASS}// CUT begin\n!\n// CUT end"
        ),
        format!("// BEGIN CUT HERE\n{head}// END CUT HERE\n#ifndef ONLINE_JUDGE\n#include \"mine.h\"\n#endif\n{CLASS}"),
        format!("{head}#define int long long\nmap<int, int> unincluded; int said = puts(\"debug\");\n{CLASS}"),
        format!("{head}int y1, dup[9], read_count;\n{CLASS}"),
        format!("{head}#define take(x) x\n/* BEGIN CUT HERE */\n!\n///END CUT HERE\n{CLASS}"),
        r#"#include <cstdio> /* class Echo */
           int main() { int a; scanf("%d", &a); printf("%d %d", a, a); }"#
            .into(),
    ];
    for source in sources {
        let report = judge(&doubling(), Cpp, &source);
        assert_eq!(report.verdict, Accepted, "{source}\n{report:?}");
    }
}

#[test]
fn messages_give_the_files_own_lines() {
    let source = "// BEGIN CUT HERE\n\n// END CUT HERE\n#line 90 \"Echo.cpp\"\nstruct Echo { oops };";
    let message = judge(&doubling(), Cpp, source).message.unwrap();
    assert!(message.contains("solution.cpp:5:") && message.contains("struct Echo { oops }"), "{message}");
}

#[test]
fn every_type_reaches_every_language_and_comes_back() {
    let signature = signature(
        "vector<string> Mix::joinAll(vector<int> none, string text, vector<long long> big, vector<string> words)",
    );
    let (input, answer) = ("0\n\na b\n2\n5000000000 1\n2\n\nx y\n", "4\na b\n5000000001\n\nx y\n");
    let cpp = r#"#include <bits/stdc++.h>
        using namespace std;
        struct Mix {
            vector<string> joinAll(vector<int> n, const string& t, vector<long long>& b, vector<string> w) {
                puts("debug");
                return {t, to_string(b[0] + b[1] + n.size()), w[0], w[1]};
            }
        };
        int main() { return 1; }"#;
    let python = "from __future__ import annotations\nprint('debug')\n\
                  class Mix:\n    def joinAll(self, n, t, b, w):\n        return [t, str(sum(b + n)), *w]\n\
                  if __name__ == '__main__':\n    exit(1)\n";
    let rust = r#"//! A comment.
        fn join_all(n: Vec<i32>, t: &str, b: &[u64], w: Vec<String>) -> Vec<String> {
            println!("debug");
            [vec![t.into(), (b[0] + b[1] + n.len() as u64).to_string()], w].concat()
        }
        fn main() { panic!() }"#;
    for (language, source) in [(Cpp, cpp), (Python, python), (Rust, rust)] {
        let submission = Submission::new(language, source);
        let standalone = Submission::new(language, &signature.standalone(&submission));
        for (style, submission) in [(Style::Method(signature.clone()), submission), (Style::Stdio, standalone)] {
            let program = problem(style, &[]).compile(&submission, &Options::default()).unwrap().unwrap();
            let run = program.run(input.as_bytes(), LIMITS, &Cancel::default()).unwrap();
            assert_eq!(String::from_utf8_lossy(&run.output), answer, "{}", String::from_utf8_lossy(&run.stderr));
        }
    }
}

#[test]
fn what_a_method_prints_is_not_its_answer() {
    let source = "class Echo:\n    def sayTwice(self, a):\n        print(a, a)\n        return 'no'";
    let report = judge(&doubling(), Python, source);
    let failure = report.cases[0].failure.as_ref().unwrap();
    assert_eq!((report.verdict, &*failure.output, &*failure.stderr), (WrongAnswer, "no\n", "4 4\n"));
}

#[test]
fn starters_compile_and_signatures_are_checked() {
    let text = "long long A::bestOf(vector<int> Xs, double y)";
    assert_eq!(signature(text).to_string(), text);
    for language in Language::ALL {
        let starter = Submission::new(language, &signature(text).starter(language));
        problem(Style::Method(signature(text)), &[]).compile(&starter, &Options::default()).unwrap().unwrap();
    }
    assert!("int A::f(char c)".parse::<Signature>().unwrap_err().contains("`char` is not"));
    assert!("int f(int a)".parse::<Signature>().unwrap_err().contains("not of the form"));
}

//! Each kind of input and output, from template to tests.

use foregone_judge::{Language::*, Verdict::*};
use itertools::Itertools;

use super::*;

/// A problem, an input that is valid, and inputs that are not, each with words from the reason.
pub struct Sample {
    pub id: &'static str,
    pub rules: &'static str,
    pub manifest: &'static str,
    pub solution: &'static str,
    pub invalid: &'static [(&'static str, &'static str)],
}

impl Sample {
    pub fn task(&self) -> Task {
        game(self.id, self.rules, self.manifest, &[("solution.py", self.solution)]).unwrap_or_else(|e| panic!("{e}"))
    }
}

pub const SAMPLES: [Sample; 6] = [
    Sample {
        id: "lists",
        rules: "position heaps: [nat]\nmove take(i in indices(heaps), k in 1..heaps[i]): heaps[i] -= k",
        manifest: r#"
            input.format = "t\nrepeat t\nn\nheaps[n]"
            fields = { t = "1..5", n = { range = "1..4", total = "12" }, heaps = "0..9" }
            output = { win = "Yes\n{move}", lose = "No", first_move = true }
            moves.take.write = "{i + 1} {k}"
            tests.count = 9
            examples = [{ input = "1\n2\n1 3", output = "Yes\n2 2" }]"#,
        solution: "for _ in range(int(input())):\n input(); h = list(map(int, input().split())); x = 0\n \
                   for a in h: x ^= a\n print(next((f'YES {i + 1} {a - (a ^ x)}' for i, a in enumerate(h) if a ^ x < a), 'no'))",
        invalid: &[
            ("1\n2\n1 10\n", "`heaps` is 10, and it must be from 0 to 9"),
            ("2\n1\n1\n", "query 2: the input ends"),
            ("1\n1\n1 1\n", "follows the last query"),
            ("1\n1\nx\n", "whole number"),
            ("4\n4\n1 1 1 1\n4\n1 1 1 1\n4\n1 1 1 1\n1\n1\n", "more than 12"),
        ],
    },
    Sample {
        id: "shared",
        rules: "given steps: [nat]\nposition n: nat\nassume n != 7\nmove take(k in steps): n -= k",
        manifest: r#"
            input = { format = "m steps[m]\nrepeat 1..20 until -1\nn", constraints = ["min(steps) < 5"] }
            fields = { m = "1..3", steps = { range = "1..9", distinct = true, sorted = true }, n = "0..200" }
            output.always = "{grundy}"
            tests.count = 6
            examples = [{ input = "2 1 2\n5\n3\n-1", output = "2\n0" }]"#,
        solution: "steps = list(map(int, input().split()))[1:]; g = []\n\
                   for n in range(201): g.append(min(set(range(5)) - {g[n - k] for k in steps if k <= n}))\n\
                   for line in iter(input, '-1'): print(g[int(line)])",
        invalid: &[
            ("2 1 1\n5\n-1\n", "distinct"),
            ("2 2 1\n5\n-1\n", "ascending"),
            ("1 6\n5\n-1\n", "`min(steps) < 5` does not hold"),
            ("1 1\n7\n-1\n", "is not a start"),
            ("1 1\n-1\n", "from 1 to 20 queries"),
        ],
    },
    Sample {
        id: "tree",
        rules: "given adj: [[nat]]\nposition alive: {nat} = set(indices(adj))\n\
                move cut(v in alive) if v != 0: alive = reachable(adj, 0, alive - {v})",
        manifest: r#"
            input.format = "n\nu v for n - 1 as tree adj"
            fields = { n = "1..7", u = "1..n", v = "1..n" }
            output = { win = "Alice", lose = "Bob" }
            tests.count = 10
            examples = [{ input = "3\n1 2\n1 3", output = "Bob" }]"#,
        solution: "n = int(input()); edges = [set(map(int, input().split())) for _ in range(n - 1)]\n\
                   def g(v, up):\n x = 0\n for e in edges:\n  if v in e and up not in e: x ^= g(sum(e) - v, v) + 1\n return x\n\
                   print('Alice' if g(1, 0) else 'Bob')",
        invalid: &[
            ("3\n1 2\n2 1\n", "repeated edge"),
            ("4\n1 2\n2 3\n3 1\n", "not connected"),
            ("2\n1 3\n", "from 1 to 2"),
        ],
    },
    Sample {
        id: "dag",
        rules: "given adj: [[nat]]\nposition at: nat\nmove go(to in adj[at]): at = to",
        manifest: r#"
            input.format = "n m s\nu v for m as dag adj"
            fields = { n = "2..40", m = "1..n * (n - 1) / 2", s = "1..n", u = "1..n", v = "1..n" }
            position.at = "s - 1"
            output = { win = "{move}", lose = "-1" }
            moves.go.write = "{to + 1}"
            tests.count = 8
            examples = [{ input = "3 2 1\n1 2\n1 3", output = "3" }]"#,
        solution: "import functools\nn, m, s = map(int, input().split())\n\
                   edges = [tuple(map(int, input().split())) for _ in range(m)]\n\
                   best = functools.cache(lambda at: max([v for u, v in edges if u == at and best(v) < 0] + [-1]))\nprint(best(s))",
        invalid: &[("3 3 1\n1 2\n2 3\n3 1\n", "cycle"), ("2 1 1\n1 1\n", "loop")],
    },
    Sample {
        id: "grid",
        rules: "given grid: [string]\nposition at = locate(grid, \"S\")\n\
                move down if at[0] + 1 < len(grid) and grid[at[0] + 1][at[1]] == \".\": at = (at[0] + 1, at[1])",
        manifest: r##"
            input.format = "h w\ngrid for h"
            fields = { h = "1..6", w = "1..3", grid = { letters = ".#", once = "S", length = "w" } }
            output = { win = "First {length}", lose = "Second {length}" }
            tests.count = 8
            examples = [{ input = "2 1\nS\n.", output = "First 1" }]"##,
        solution: "h, w = map(int, input().split()); rest = ''.join(input() for _ in range(h)).split('S')[1][w - 1::w]\n\
                   n = len(rest.split('#')[0]); print(['Second', 'First'][n % 2], n)",
        invalid: &[("1 2\nSS\n", "exactly one 'S'"), ("1 2\nSx\n", "the letter 'x'"), ("1 2\nS\n", "its length")],
    },
    Sample {
        id: "scores",
        rules: "given xs: [int]\nposition lo = 0, hi = len(xs)\n\
                move left if lo < hi: gain xs[lo]; lo += 1\nmove right if lo < hi: gain xs[hi - 1]; hi -= 1",
        manifest: r#"
            input.format = "repeat 1..3 until end\nn\na b pad[2] for n"
            fields = { n = "1..8", a = "-50..50", b = "a..50", pad = "0..1" }
            position.xs = "[a[i] + b[i] for i in indices(a)]"
            output.always = "{(sum(a) + sum(b) + score) / 2}"
            tests.count = 6
            examples = [{ input = "2\n1 2 0 0\n-1 5 0 1", output = "4" }]"#,
        solution: "import sys\nbest = lambda x: sum(x) - min(best(x[1:]), best(x[:-1])) if x else 0\n\
                   for n in sys.stdin: print(best([sum(map(int, input().split()[:2])) for _ in range(int(n))]))",
        invalid: &[("2\n1 2 0 0\n3 2 0 0\n", "`b` is 2, and it must be from 3 to 50")],
    },
];

#[test]
fn every_format_gives_tests_that_an_independent_solution_passes() {
    for sample in &SAMPLES {
        let task = sample.task();
        let suite = suite(&task);
        assert_eq!(suite.problem.cases().len(), task.info().cases, "{}", sample.id);
        assert!(suite.problem.cases().iter().map(input).unique().count() * 10 > task.info().cases * 7, "{}", sample.id);
        let report = judge(&suite.problem, Python, sample.solution);
        assert_eq!(report.verdict, Accepted, "{}: {:?}", sample.id, report.first_failure());
    }
}

#[test]
fn invalid_inputs_are_refused_by_cause() {
    for sample in &SAMPLES {
        for (input, cause) in sample.invalid {
            let said = sample.task().case_for(input, &Cancel::default()).unwrap_err().to_string();
            assert!(said.contains(cause), "{said}");
        }
    }
}

#[test]
fn only_the_first_move_is_right_where_the_problem_says_so() {
    let task = SAMPLES[0].task();
    assert_eq!(check(&task, "1 3 1 1 1", "yes 1 1"), Ok(()));
    assert!(check(&task, "1 3 1 1 1", "yes 2 1").unwrap_err().contains("wins, but is not the move asked for"));
}

#[test]
fn a_methods_lists_are_laid_out_as_its_driver_reads_them() {
    let manifest = r#"
        input.method = "int Words::count(vector<string> words, vector<int> extra)"
        position.n = "sum(len(word) for word in words) + sum(extra)"
        output.always = "{grundy}"
        tests.count = 8
        [fields]
        words_count = "0..3"
        words = { letters = "ab", length = "1..4" }
        extra_count = "0..2"
        extra = "0..5""#;
    let source = "class Words:\n def count(self, words, extra): return (len(''.join(words)) + sum(extra)) % 4";
    assert_eq!(judge(&suite(&game("method", TAKE, manifest, &[]).unwrap()).problem, Python, source).verdict, Accepted);
}

#[test]
fn faulty_problem_files_are_refused_by_cause() {
    let good = "input.format = 'n'\nfields.n = '1..9'\noutput = { win = 'A', lose = 'B' }\n";
    for (from, to, cause) in [
        ("fields.n", "feilds.n", "unknown field `feilds`"),
        ("'n'", "'n m'", "`m` is not in [fields]"),
        ("'n'", "'n[3'", "not closed"),
        ("'n'", "\"repeat 1..3\\nn\"", "needs `until end`"),
        ("'n'", "'n for 2'", "the value of `n`"),
        ("'1..9'", "'1..m'", "`m`"),
        ("'1..9'", "{ letters = 'ab' }", "either `range`, or"),
        ("'1..9'", "'1..9'\nfields.m = '1'", "`m` is in [fields], but not"),
        ("'A'", "'{k}'", "`k`"),
        ("'A'", "'{score}'", "no scores"),
        ("'B' }", "'B' }\nmoves.give.write = 'x'", "not a move of the rules"),
        ("'B' }", "'B' }\ntests.count = 0", "from 1 to 1000"),
        ("'B' }", "'B' }\nlimits.seconds = -1", "`seconds` must be"),
    ] {
        let said = game("faulty", TAKE, &good.replace(from, to), &[]).unwrap_err().to_string();
        assert!(said.contains("problem.toml") && said.contains(cause), "{said}");
    }
}

#[test]
fn a_false_claim_of_a_loss_is_not_taken_for_a_move() {
    let fault = check(&catalogued("last-match"), "1\n6\n", "0").unwrap_err();
    assert!(fault.contains("wins by"), "{fault}");
}

#[test]
fn a_wrong_score_is_shown_the_best_play() {
    let fault = check(&catalogued("removal-game"), "4\n4 5 1 3\n", "7").unwrap_err();
    assert!(fault.contains("finishes 3 ahead by"), "{fault}");
}

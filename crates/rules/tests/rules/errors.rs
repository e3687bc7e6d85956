//! What a user reads for each class of mistake.

use std::fmt::Write;

use crate::try_moves;

fn check(class: &str, reports: String) {
    insta::assert_snapshot!(class, reports);
}

/// The reports for rules and values that must fail.
fn reports<'a>(cases: impl IntoIterator<Item = (String, &'a str)>) -> String {
    cases.into_iter().fold(String::new(), |mut all, (rules, values)| {
        let Err(error) = try_moves(&rules, values) else { panic!("there is no error in\n{rules}") };
        _ = writeln!(all, "{}\n", error.diagnostic().unwrap().render(false));
        all
    })
}

/// The reports for `lines`, each added to sound rules.
fn after_sound_rules(lines: &[&str]) -> String {
    const SOUND: &str = "players ann, bob\ngiven g = 2\nposition n: nat = 1, xs = [1], s = {1}, w = \"a\", p = (1, 2)\nmove rest: pass\n";
    reports(lines.iter().map(|line| (format!("{SOUND}{line}"), "")))
}

#[test]
fn characters() {
    check(
        "characters",
        after_sound_rules(&[
            "game “Nim”",
            "game \"Nim",
            "lose if n ≤ 1",
            "lose if !true",
            "lose if n == 1.5",
            "lose if n == 1e9",
            "lose if n == 2n",
            "lose if n == 10^18",
            "lose if w == \"\\d\"",
            "lose if (n == max(1, 2)\nwin if n == 2",
        ]),
    );
}

#[test]
fn syntax() {
    check(
        "syntax",
        after_sound_rules(&[
            "postion m: nat",
            "misere",
            "// a comment",
            "lose when n == 0",
            "lose if n = 0",
            "lose if n > 0 && n < 3",
            "lose if n > 0 and\n  n < 3",
            "lose if [n, n for n in xs] == []",
            "ann loses if n == 0",
            "ann wins",
            "stuck",
            "claim n > 0",
            "given m",
            "given m: list",
            "move m(k): n -= k",
            "move m(k in 1..3) n -= k",
            "move m:\nn -= 1",
            "move m: n -= 1\nn -= 1",
            "move m: n -= 1\n  move other: n -= 2",
            "move m: n--",
            "move m:\n  if n > 0: n -= 1",
            "move m: split n",
        ]),
    );
}

#[test]
fn names() {
    check(
        "names",
        after_sound_rules(&[
            "lose if N == 0",
            "lose if mover == ann",
            "def f() = true\nlose if f",
            "lose if isprime(n)",
            "move m(k in range(3)): pass",
            "anne wins if n == 0",
            "given n = 1",
            "given mover = 1",
            "ann move rest: pass",
            "move m: g = 1",
            "move m(n in 1..3): n -= 1",
            "move m: n + 1 = 2",
        ]),
    );
}

#[test]
fn types() {
    check(
        "types",
        after_sound_rules(&[
            "lose if n % 2",
            "lose if w == 1",
            "lose if w in xs",
            "lose if s[0] == 1",
            "lose if p[n] == 1",
            "lose if p[2] == 1",
            "lose if xs[0..1] == xs",
            "lose if len(xs, s) == 1",
            "move m(k in n): pass",
            "move m: s = xs",
            "move m: s += {1}",
            "move m: s -= 1",
            "move m: xs -= [1]",
            "move m: xs += 1",
            "move m: xs = [1, w]",
            "move m: n, w = 1, w, 3",
            "move m: split (n - 1)",
            "given empty = []",
            "def f(k: int) = f(k - 1)",
            "def f(k: int) = 0 if k == 0 else [f(k - 1)]",
        ]),
    );
}

#[test]
fn declarations() {
    let whole_files = [
        "",
        "position n: nat",
        "players a, b, c",
        "position a = b, b = 1\nmove m: pass",
        "position n: nat\nstuck wins\nstuck draws\nmove m: pass",
        "position n: nat\na wins if n == 0\nmove m: pass",
        "players a, b\nposition n: nat\na wins after n moves\nmove m: pass",
        "position n: nat\nwin if n == 0\nmove m: gain 1",
        "position n: nat\ndraw if n == 0\nmove m: split (1), (2)",
        "position n: nat\nmove m: split (1); again",
        "position n: nat\nmove m: split (1); n = 2",
    ];
    check("declarations", reports(whole_files.map(|rules| (rules.to_owned(), ""))));
}

#[test]
fn play() {
    check(
        "play",
        after_sound_rules(&[
            "move m(k in [1, 0]): n /= k",
            "move m: n = 2**(n - 2)",
            "move m: n <<= -1",
            "move m(i in 0..1): xs[i] -= 1",
            "move m: w[0] = \"ab\"",
            "lose if min(xs[1:]) == 0",
            "lose if dist([[], []], 0, 1) == 0",
            "lose if dist([[2], []], 0, 1) == 0",
            "lose if locate([w], \"b\") == p",
            "lose if int(w) == 0",
            "lose if isqrt(-n) == 0",
            "def f(k: nat) = k\nlose if f(n - 2) == 0",
        ]),
    );
}

#[test]
fn queries() {
    let rules =
        "position heap: nat, grid: [string] = []\nrequire heap != 3\nassume heap < 9 and heap != 5\nmove m: pass";
    let values = ["", "heaps=1", "heap=-1", "heap=[1]", "heap=1+", "heap=3", "heap=5", "heap=1 mover=bob", "grid=[ab]"];
    check("queries", reports(values.map(|values| (rules.to_owned(), values))));
}

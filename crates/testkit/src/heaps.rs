//! Random games on heaps, in many wordings.

use crate::Case;
use crate::dice::Dice;

const TAKES: &[&str] = &[
    "(k in 1..<1~5>): n -= k",
    "(k in [<1~3>, <2~9>, <1~14>]) if k <= n: n = n - k",
    "(k in 1..min(n, <1~4>)): n -= k",
    "(k in 1..n) if k in {<1~2>, <3~8>}: n -= k",
    "(k in 1..<2~3>): n -= k*k",
    "(k in [x for x in [<1~4>, <5~7>] if x < n]): n -= k",
    "(left in n-<1~4>..n-1): n = left",
    "(k in 1..n) if 2*k <= <2~9>: n -= k",
    " if n == <1~4>: n = 0",
    " if n > <1~5>: n -= <1~3>",
    " if <1~6> <= n < <4~20>: n -= 1",
    " if n >= <4~9>: n = <0~3>",
    " if n > 0: n = max(n - <1~6>, 0)",
    " if n > 0: n -= <1~2> if n < <3~30> else <1~4>",
    " if n % 2 == 0: n -= <1~3>",
    "(k in 1..n/<2~3>): n -= k",
];

const CUTS: &[&str] = &[
    "(a in 1..(n - <0~3>)/2): split (a), (n - <0~3> - a)",
    "(a in <1~3>..n): split (a), (n - <1~3> - a)",
    "(a in 1..n-1): split (n - a), (a)",
    "(a in 1..n-1) if a != n - a: split (a), (n - a)",
    "(a in 1..n-1) if abs(n - 2*a) >= <1~4>: split (a), (n - a)",
    "(a in 0..n/2): split (a), (n - <1~4> - a)",
    "(k in 1..<1~3>, a in 0..n-k): split (a), (n - k - a)",
    "(i in 0..n-1, k in [<1~2>, <3~4>]) if i + k <= n: split (i), (n - i - k)",
    "(a in 1..n, b in 1..n) if a + b == n - <0~2>: split (a), (b)",
    "(i in 1..n, j in i..min(i + <0~2>, n)): split (i - 1), (n - j)",
    "(i in 1..n): split (max(i - <1~3>, 0)), (max(n - i - <0~2>, 0))",
    "(a in 0..n-1): split (x) for x in [a, n - 1 - a] if x > <0~1>",
    "(a in 1..n) if n > <3~12> and a >= <1~4> and n - a > <2~6>: split (a), (n - 1 - a)",
    "(a in 1..n-2) if n < <5~40>: split (a), (n - 1 - a)",
    "(a in 1..<1~4>) if a < n: split (a), (n - a)",
    " if n > 6: split (<0~3>), (<1~3>), (n - <1~6>)",
    "(a in 1..n/3): split (a), (n - a)",
    " if n > 1: split (n/2), (n - n/2)",
    "(a in 1..n/2) if a % 2 == 1: split (a), (n - a)",
];

const CONDITIONS: &[&str] = &[
    "lose if n == <0~12>",
    "lose if n < <1~4> or n == <5~30>",
    "require n != <2~15>",
    "require n >= <1~3>",
    "require n <= 10**9",
    "assume n > <0~5>",
];

const VERDICTS: &[&str] =
    &["stuck wins", "stuck draws", "win if n == <0~20>", "draw if n == <0~9>", "win if n < <1~3>"];

/// Rules for one heap `n`, which may be cut if `splits`. Most have octal form, and the rest nearly have.
pub fn heap_rules(seed: u64, splits: bool) -> String {
    let mut dice = Dice::new(seed);
    let mut lines = vec!["position n: nat".to_owned()];
    for (options, odds) in [(CONDITIONS, 3), (if splits { CONDITIONS } else { VERDICTS }, 3)] {
        lines.extend(dice.one_in(odds).then(|| dice.write(options)));
    }
    for index in 0..dice.roll(1..=3) {
        let options = if splits && (index == 0 || dice.one_in(2)) { CUTS } else { TAKES };
        lines.push(format!("move m{index}{}", dice.write(options)));
    }
    lines.join("\n")
}

/// Several heaps, in a list or in variables. Most are independent games, and the rest nearly are.
pub fn heaps_case(seed: u64) -> Case {
    let mut dice = Dice::new(seed);
    let (head, moves, extras, values): (_, &[&str], &[&str], _) = match dice.roll(0..=3) {
        0 => (
            "position a, b, c: nat\nmove other(k in 1..2): b -= k",
            &["(k in 1..a): a -= k", ": c -= <1~2>", "(k in 1..c): a -= k", " if b > 1: c -= 1", ": a, c = c - 1, a"],
            &[
                "lose if a + b + c == 0",
                "lose if a == 0 and b == 0",
                "require a != 2",
                "require a + b != 3",
                "stuck wins",
            ],
            "a=<3~5> b=<1~5> c=<0~4>",
        ),
        1 => (
            "position h, cap: [nat]",
            &[
                "(i in indices(h), k in 1..cap[i]): h[i] -= k; cap[i] = k + 1",
                "(i in indices(cap)): cap[i] -= 1; h[i] = min(h[i], cap[i] + 2)",
                "(i in indices(h)) if h[i] > 0: h[i], cap[i] = cap[i] / 2, h[i] - 1",
                "(i in indices(h)): h[i] -= 1; cap[0] = 1",
            ],
            &["require all(h[j] + cap[j] != 1 for j in indices(h))", "lose if sum(h) == 0"],
            "h=[<2~4>,<2~4>] cap=[<0~2>,<1~2>]",
        ),
        _ => (
            "given ks = [2, 1, 3], count = 3\nposition h: [nat]\ndef size(j: int) = h[j]",
            &[
                "(i in indices(h), k in 1..h[i]): h[i] -= k",
                "(k in 1..<1~3>, i in 0..len(h)-1): h[i] = h[i] - k",
                "(i in 0..count-1, k in 1..size(i)/ks[i]): h[i] -= k",
                "(i in indices(ks)): h[i] -= ks[i]",
                "(i in indices(h)) if h[i] > 0: h[i] -= 1; h[i] /= <1~3>",
                "(i in indices(h)): h[i] -= i + 1",
                "(i in indices(h)): h[i] -= len(h)",
                "(i in indices(h)) if h[i] < 3: h[i] = <0~2>",
                "(i in 1..len(h)-1): h[i] -= 2",
                "(i in indices(h)) if h[i] >= h[0]: h[i] -= 1",
                "(i in indices(h)) if h[i] == max(h): h[i] -= 1",
                "(i in indices(h), j in indices(h)): h[i] -= 1; h[j] /= 2",
            ],
            &[
                "lose if sum(h) == 0",
                "lose if all(x == 0 for x in h)",
                "lose if max(h) <= 1",
                "lose if h[0] == 0",
                "require all(x != 1 for x in h)",
                "require len(h) == count",
                "require sum(h) != 2",
                "players ann, bob",
            ],
            "h=[<2~6>,<2~6>,<2~5>]",
        ),
    };
    let mut lines = vec![head.to_owned()];
    lines.extend(dice.one_in(2).then(|| dice.write(extras)));
    lines.extend((0..dice.roll(1..=2)).map(|index| format!("move m{index}{}", dice.write(moves))));
    Case::new(lines.join("\n"), dice.write(&[values]))
}

/// The rules of the octal game with a code such as `0.77`.
pub fn octal_rules(code: &str) -> String {
    let mut rules = "position n: nat\n".to_owned();
    for (k, digit) in code.chars().filter_map(|digit| digit.to_digit(8)).enumerate() {
        let moves = [
            format!("move clear{k} if n == {k}: n = 0\n"),
            format!("move take{k} if n > {k}: n -= {k}\n"),
            format!("move part{k}(a in 1..(n - {k})/2): split (a), (n - {k} - a)\n"),
        ];
        rules.extend((0..3).filter(|bit| digit >> bit & 1 == 1).map(|bit| moves[bit].as_str()));
    }
    rules
}

//! Operators and built-ins. Where Python has the operation, the expected value is Python's.

use crate::evaluate;

/// Checks lines of the form `expression => value`.
#[track_caller]
fn check_with(defs: &str, table: &str) {
    for line in table.lines().filter(|line| !line.trim().is_empty()) {
        let (expression, expected) = line.split_once(" => ").unwrap();
        let value = evaluate(defs, expression).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(value.to_string(), expected, "{expression}");
    }
}

#[track_caller]
fn check(table: &str) {
    check_with("", table);
}

#[test]
fn integers_are_mathematical() {
    check(
        "
        [7 / 2, -7 / 2, 7 // -2, -7 // -2] => [3, -4, -4, 3]
        [7 % 3, -7 % 3, 7 % -3, -7 % -3] => [1, 2, -2, -1]
        [-2**63 / -1, 2**64 - 1] => [9223372036854775808, 18446744073709551615]
        [0**0, 0**5, (-1)**(10**30 + 1), (-2)**3] => [1, 0, -1, -8]
        [-6 & 11, -6 | 3, -6 ^ 3, ~5] => [10, -5, -7, -6]
        [-5 >> 1, -5 >> 10**30, 5 >> 64, -3 << 2, 0 << 10**30] => [-3, -1, 0, -12, 0]
        [-2**128 >> 128, (-2**128 - 1) >> 128, -2**200 >> 500] => [-1, -2, -1]
        [0x1F, 0b101, 0o17, 1_000_000, 007] => [31, 5, 15, 1000000, 7]
        [true + true, 3 * (1 < 2), -true] => [2, 3, -1]",
    );
}

#[test]
fn precedence_is_pythons() {
    check(
        "
        [-2**2, 2**3**2, 2**-(-1), 10 - 3 - 2, 2*7 / 3, 2*7 % 4] => [-4, 512, 2, 5, 4, 2]
        [1 << 2 + 1, 6 & 3 << 1, 1 | 6 ^ 3 & 2, 10 ^ 18, 2^3] => [8, 6, 5, 24, 1]
        [5 & 1 == 1, not 1 == 2, not true and false, true or true and false] => [true, true, false, true]
        1 if false else 2 if false else 3 => 3
        1 + 1..2*2 | 1 => [2, 3, 4, 5]
        [3 in 1..2 + 1, 1..2 == [1, 2], 4 not in 1..3] => [true, true, true]
        [1 < 2 <= 2 != 3, 3 > 2 > 2, 1 < 2 in [2]] => [true, false, true]",
    );
}

#[test]
fn only_what_is_needed_is_evaluated() {
    check(
        "
        [false and 1/0 == 0, true or 1/0 == 0, 2 < 1 < 1/0] => [false, true, false]
        1 if true else 1/0 => 1
        [any(6/x == 6 for x in [1, 0]), all(6/x == 0 for x in [1, 0])] => [true, false]
        [10**17 in 1..10**18, any(x == 3 for x in 1..10**18)] => [true, true]
        [len(1..10**18), len(5..1)] => [1000000000000000000, 0]",
    );
}

#[test]
fn sequences_index_and_slice() {
    check(
        r#"
        [(1..5)[0], (1..5)[-1], (1..5)[-5]] => [1, 5, 1]
        [(1..5)[1:3], (1..5)[-2:], (1..5)[:-9], (1..5)[3:1], (1..5)[4:10**30]] => [[2, 3], [4, 5], [], [], [5]]
        [(1..5)[::2], (1..5)[::-2], (1..5)[3:0:-1], (1..5)[9:-9:-3]] => [[1, 3, 5], [5, 3, 1], [4, 3, 2], [5, 2]]
        ["abc"[::k] for k in [1, -1, 10**30, -10**30]] => ["abc", "cba", "a", "c"]
        [[1] + [], [0] * 3, 2 * [1, 2], [1] * -1, [] * 10**30] => [[1], [0, 0, 0], [1, 2, 1, 2], [], []]
        ["né"[1], 'a' + "b" * 2, "a\"\n\u00e9", '.#.'] => ["é", "abb", "a\"\né", ".#."]
        ["" in "", "bc" in "abc", "ac" in "abc", "bc" in ["abc"]] => [true, true, false, false]
        [c + c for c in "ab"] => ["aa", "bb"]
        [[1, 2] < [1, 2, 0], [2] > [1, 9], "Z" < "a", (1, "b") > (1, "a"), false < true] => [true, true, true, true, true]
        ((1, "a")[-1], (1, (2, 3))[1][0], len((1, "a")), 2 in (1, 2)) => ("a", 2, 2, true)"#,
    );
}

#[test]
fn sets_are_ascending_and_ordered_by_inclusion() {
    check(
        r#"
        [x for x in {3, -1, 3, 2}] => [-1, 2, 3]
        [{1, 2} | {2, 3}, {1, 2} & {2, 3}, {1, 2} - {2, 3}, {1, 2} ^ {2, 3}, set()] => [{1, 2, 3}, {2}, {1}, {1, 3}, set()]
        [{1} < {1, 2}, {1} < {1}, {1} <= {1}, {1} < {2}, {2} >= {1}, {2, 1} == {1, 2}] => [true, false, true, false, false, true]
        set("hello") => {"e", "h", "l", "o"}
        {(b, a) for a, b in [(1, 2), (3, 0)]} => {(0, 3), (2, 1)}
        {{2}, {1, 3}, set()} => {set(), {1, 3}, {2}}"#,
    );
}

#[test]
fn comprehensions_nest_and_scope() {
    check(
        "
        [(i, j) for i in 1..3 if i != 2 for j in i..3 if j > 1 if j > i] => [(1, 2), (1, 3)]
        [[x for x in 1..x] for x in 1..2] => [[1], [1, 2]]
        [a + b*c for (a, (b, c)) in [(1, (2, 3))]] => [7]
        [x + y for x in (y for y in 1..2) for y in [10]] => [11, 12]",
    );
}

#[test]
fn folds_take_arguments_or_a_collection() {
    check(
        r#"
        [min(3, 1, 2), max([3, 1]), sum(1, 2, 3), xor({1, 2, 7}), gcd(-12, 18), gcd([-4]), gcd(0, 0)] => [1, 3, 6, 4, 6, 4, 0]
        [sum([]), xor([]), gcd(set()), sum(x > 1 for x in 1..4)] => [0, 0, 0, 3]
        (min("hello"), max("a", "b"), min([(2, 1), (1, 5)])) => ("e", "b", (1, 5))
        [all([]), any([]), all([true, false]), any({true, false})] => [true, false, false, true]"#,
    );
}

#[test]
fn functions_of_numbers() {
    check(
        r#"
        [abs(-3), isqrt(15), isqrt(16), isqrt(10**40 - 1), popcount(2**70 - 1)] => [3, 3, 4, 99999999999999999999, 70]
        [n for n in -3..12 if is_prime(n)] => [2, 3, 5, 7, 11]
        [is_prime(2**61 - 1), is_prime(3215031751)] => [true, false]
        [reverse(120), reverse(0), reverse(10**30 + 2)] => [21, 0, 2000000000000000000000000000001]
        [digits(0), digits(1005), digits(6, 2), digits(255, 16), digits(3, 10**30)] => [[0], [1, 0, 0, 5], [1, 1, 0], [15, 15], [3]]
        all(digits(7**k) == [int(c) for c in str(7**k)] for k in 0..200) => true
        [divisors(0), divisors(1), divisors(36)] => [[], [1], [1, 2, 3, 4, 6, 9, 12, 18, 36]]
        len(divisors(10**18)) => 361
        [powers(3, 27), powers(3, 26), powers(1, 9), powers(0, 9), powers(2, 0)] => [[1, 3, 9, 27], [1, 3, 9], [1], [1], []]
        (int("-042"), int(" 7 "), int(true), str(-5), str("a")) => (-42, 7, 1, "-5", "a")"#,
    );
}

#[test]
fn functions_of_collections() {
    check(
        r#"
        (indices("ab"), indices([]), sorted([2, 1, 2]), sorted("ba"), reverse([1, 2]), reverse("ab")) => ([0, 1], [], [1, 2, 2], ["a", "b"], [2, 1], "ba")
        [subsets([5, 5]), subsets({2, 1}), subsets([])] => [[[], [5], [5], [5, 5]], [[], [1], [2], [1, 2]], [[]]]
        [product([[1, 2], [3, 4]]), product([[1], []]), product([])] => [[[1, 3], [1, 4], [2, 3], [2, 4]], [], [[]]]
        product(["ab", "c"]) => [["a", "c"], ["b", "c"]]
        [strings("ba", 2), strings("ab", 0), strings("", 2)] => [["bb", "ba", "ab", "aa"], [""], []]
        [dist([[1], [2], [0]], u, 0) for u in 0..2] => [0, 2, 1]
        dist([{1}, {2}, set()], 0, 2) => 2
        [reachable([[1], [2], [3], []], 0, ok) for ok in [{0, 1, 3}, set(0..3), {1, 2}]] => [{0, 1}, {0, 1, 2, 3}, set()]
        locate(["..", ".xx", "x"], "x") => (1, 1)"#,
    );
}

#[test]
fn functions_recurse_in_any_order_and_their_types_are_inferred() {
    let defs = "
def even(k: nat) = k == 0 or odd(k - 1)
def odd(k: nat) = k != 0 and even(k - 1)
def fib(k: int) = fib(k - 1) + fib(k - 2) if k > 1 else k
def down(k: int) = [] if k == 0 else [k] + down(k - 1)
def twice(k: int) = twice(k - 1) * 2 if k > 0 else \"ab\"
def orders(s: {int}) = [[x] + rest for x in s for rest in orders(s - {x})] if len(s) > 0 else [[]]
def depth(k: int) = 0 if k == 0 else 1 + max(depth(j) for j in [k - 1])
def abs(a, b: int) = a - b";
    check_with(
        defs,
        r#"
        (even(10), fib(10), down(3), twice(2)) => (true, 55, [3, 2, 1], "abababab")
        orders({1, 2, 3})[1:3] => [[1, 3, 2], [2, 1, 3]]
        depth(9000) => 9000
        abs(1, 3) => -2"#,
    );
}

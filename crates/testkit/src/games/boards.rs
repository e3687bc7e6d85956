//! Kinds of position, each with the moves that suit it. `<a~b>` is a random number.
//!
//! Many moves have a shape that some engine recognises, and many just miss one.

/// A kind of position.
pub(super) struct Board {
    pub declarations: &'static str,
    pub queries: &'static [&'static str],
    /// Numbers that can be read off a position.
    pub features: &'static [&'static str],
    /// What follows a move's name. However these are mixed, play ends.
    pub moves: &'static [&'static str],
    /// Moves that let positions repeat, and keep them few.
    pub loops: &'static [&'static str],
}

#[rustfmt::skip]
pub(super) const LINEAR: &[Board] = &[
    Board {
        declarations: "position n: nat",
        queries: &["n=<0~40>", "n=<60~140>"],
        features: &["n"],
        moves: &[
            ": n -= <1~6>", "(k in 1..<1~5>): n -= k", "(k in [<1~3>, <2~7>, <5~70>]): n -= k", "(k in 1..n/<2~3>): n -= k",
            "(k in <1~3>..n) if k % <2~3> == 1: n -= k", "(k in 1..n) if 2*k <= n + <0~3>: n -= k", " if n > 0: n = n / <2~3>",
            "(k in 1..<1~9>): n -= <1~3>*k + <0~2>", "(k in 0..n-1) if k % <2~4> == 0: n = k",
        ],
        loops: &["(k in 1..<1~2>) if n < <3~30>: n += k", " if n % <2~5> == 1: pass", ": n = (<2~3>*n + <0~2>) % <5~23>"],
    },
    Board {
        declarations: "position a, b: nat",
        queries: &["a=<0~12> b=<0~12>"],
        features: &["a", "b", "a + b", "a - b", "<1~3>*a - <1~3>*b"],
        moves: &[
            "(k in 1..a): a -= k", "(k in 1..b): b -= k", "(k in 1..min(a, b)): a -= k; b -= k", ": a -= <1~3>",
            ": a -= <0~2>; b -= <1~3>", "(k in 1..<1~4>): b -= k", "(k in 1..a): a -= <1~2>*k; b -= <0~2>*k",
            ": a -= 2; b += 1", "(k in 1..a): a -= 2*k; b += k", "(k in 1..b): a, b = b - k, a",
            "(k in 0..a, l in 0..<1~3>) if k + l > 0 and k <= l + <0~2>: a -= k; b -= l", "(k in 1..a) if k <= b + <0~2>: a -= k",
        ],
        loops: &[": a, b = b, a", "(k in 1..<1~3>): a += k; b -= k", ": a -= 1; b += 1", " if a < <2~6>: a += 1"],
    },
    Board {
        declarations: "position x, y, z: nat",
        queries: &["x=<0~5> y=<0~5> z=<0~5>"],
        features: &["x", "y - z", "x + y + z", "max(x, y, z)"],
        moves: &[
            "(k in 1..x): x -= k", "(k in 1..y): y -= k", "(k in 1..z): z -= k", "(k in 1..x): x -= k; y -= k",
            "(i in 0..1, j in 0..1, k in 1..z): x -= i*k; y -= j*k; z -= k", ": x -= <1~2>; z -= <0~1>",
            "(k in 1..y): x, y, z = y - k, z, x",
        ],
        loops: &[": x, y, z = y, z, x", ": x += 1; z -= 1"],
    },
    Board {
        declarations: "position t: int, up: bool",
        queries: &["t=<-12~25> up=true", "t=<-12~25> up=false"],
        features: &["t", "abs(t)", "int(up)"],
        moves: &[
            "(k in 1..<1~4>) if t > <-15~0>: t -= k", " if up and t > -20: t -= <1~5>; up = false",
            "(k in <-9~-3>..t-1): t = k; up = not up",
        ],
        loops: &[": up = not up", " if abs(t) < <3~12>: t = -t"],
    },
];

#[rustfmt::skip]
pub(super) const NUMBERS: &[Board] = &[
    Board {
        declarations: "position n: nat\ndef weight(m: nat) = 0 if m == 0 else m % 3 + weight(m / 3)",
        queries: &["n=<0~150>"],
        features: &["n", "popcount(abs(n))", "sum(digits(abs(n)))", "weight(abs(n))", "len(divisors(abs(n)))"],
        moves: &[
            "(k in 1..isqrt(n)): n -= k*k", "(d in divisors(n)) if d < n: n -= d", "(d in divisors(n)) if 1 < d: n /= d",
            "(k in powers(<2~4>, n)): n -= k", "(d in digits(n, <3~10>)) if d > 0: n -= d", "(k in 2..<5~20>) if is_prime(k): n -= k",
            " if n > 0: n &= n - 1", " if reverse(n) < n: n = reverse(n)", "(i in 0..7) if n >> i & 1 == 1: n ^= 1 << i",
            " if n > 0: n -= weight(n)",
        ],
        loops: &[" if n < 100: n = reverse(n)", ": n = (n*n + <1~3>) % <7~50>", ": n ^= <1~7>"],
    },
    Board {
        declarations: "position a, b: nat",
        queries: &["a=<0~16> b=<0~16>"],
        features: &["a ^ b", "gcd(a, b)", "a*b", "a"],
        moves: &[
            "(k in 1..a) if b > 0: a -= k*b", "(k in 1..b) if a > 0: b -= k*a", "(k in 1..min(a, b)): a -= k; b = min(<1~3>*k, b + k - 1)",
            " if 0 < b <= a: a, b = b, a % b", " if a > 0: a >>= 1", "(k in 1..b) if k & a == 0: b -= k",
        ],
        loops: &[": a, b = b, (a + b) % <3~9>", ": a, b = b, a"],
    },
    Board {
        declarations: "position p: int",
        queries: &["p=<1~9>"],
        features: &["p", "p / 7"],
        moves: &["(k in 2..<2~5>) if p < <50~300>: p *= k", " if p < <20~90>: p += <1~9>", " if 1 < p < 10**9: p = p**2 + <0~1>"],
        loops: &[" if p < 99: p = p / 2 + 1"],
    },
];

#[rustfmt::skip]
pub(super) const LISTS: &[Board] = &[
    Board {
        declarations: "position xs: [nat]",
        queries: &["xs=[<0~4>,<0~4>,<0~4>]", "xs=[<0~9>,<0~9>]", "xs=[<0~2>,<0~2>,<0~3>,<0~3>]", "xs=[<0~9>][:<0~1>]"],
        features: &["sum(xs)", "xor(xs)", "max(xs + [0])", "len([x for x in xs if x > 0])", "sum(xs[:1])"],
        moves: &[
            "(i in indices(xs), k in 1..xs[i]): xs[i] -= k", "(i in indices(xs), k in 1..<1~3>): xs[i] -= k",
            "(i in indices(xs)) if xs[i] > 0: xs[i] /= 2", "(i in indices(xs), k in 1..i+1): xs[i] -= k",
            "(i in 1..len(xs)-1, k in 1..xs[i]): xs[i] -= k; xs[i-1] += k - 1", " if len(xs) > 0: xs = [x - 1 for x in xs]",
            "(i in indices(xs), j in 0..i-1): xs[i] -= 1; xs[j] -= 1", "(i in indices(xs)) if xs[i] == max(xs): xs[i] -= <1~2>",
        ],
        loops: &[": xs = reverse(xs)", "(i in indices(xs)) if xs[i] == <0~1>: xs[i] += 1"],
    },
    Board {
        declarations: "position row: [int]",
        queries: &["row=[<-3~9>,<0~9>,<0~9>,<-3~9>,<0~9>]", "row=[<0~2>,<0~2>,<0~2>,<0~2>,<0~2>,<0~2>]"],
        features: &["len(row)", "sum(row)", "sum(row[-1:])", "sum(row[:1])"],
        moves: &[
            " if len(row) > 0: row = row[1:]", " if len(row) > 0: row = row[:-1]", "(k in 1..min(<2~3>, len(row))): row = row[k:]",
            "(i in indices(row)): row = row[:i] + row[i+1:]", "(i in 1..len(row)-1): row = row[:i-1] + [row[i-1] + row[i]] + row[i+1:]",
            "(v in set(row)): row = [x for x in row if x < v]",
        ],
        loops: &[": row = row[1:] + row[:1]", ": row = sorted(row)"],
    },
    Board {
        declarations: "position grid: [[bool]]",
        queries: &["grid=[[true]*<1~3>]*<1~3>", "grid=[[true,false,true],[true]*<0~4>]"],
        features: &["sum(sum(r) for r in grid)", "sum(grid[0])"],
        moves: &[
            "(r in indices(grid), c in indices(grid[r])) if grid[r][c]: grid[r][c] = false",
            "(r in indices(grid), c in 1..len(grid[r])-1) if grid[r][c-1] and grid[r][c]: grid[r][c-1], grid[r][c] = false, false",
            "(r in indices(grid)) if any(grid[r]): grid[r] = [false] * len(grid[r])",
        ],
        loops: &[": grid = reverse(grid)"],
    },
];

#[rustfmt::skip]
pub(super) const SETS: &[Board] = &[
    Board {
        declarations: "position s: {nat}",
        queries: &["s=set(<0~2>..<1~7>)", "s={<0~9>,<0~9>,<0~9>,<0~9>,<60~70>}"],
        features: &["len(s)", "sum(s)", "min(s | {9})"],
        moves: &[
            "(x in s): s = s - {x}", "(x in s) if x + 1 in s: s -= {x, x + 1}", "(x in s): s -= set(divisors(x)) | {x}",
            "(x in s): s = {y for y in s if y < x or y % <2~3> == 0 and y != x}", "(x in s) if x < 6 and x - 1 not in s: s = s - {x} | {x - 1}",
            "(x in s): s &= set(x+1..x+<2~70>)",
        ],
        loops: &["(x in 0..<0~2>): s ^= {x}"],
    },
    Board {
        declarations: "position free: {(int, int)}",
        queries: &["free={(0,0),(0,1),(1,0),(1,1),(<-1~2>,<0~2>),(2,<0~1>),(<0~1>,2)}"],
        features: &["len(free)", "sum(p[0] for p in free)"],
        moves: &[
            "(p in free) if (p[0] + 1, p[1]) in free: free -= {p, (p[0] + 1, p[1])}",
            "(p in free) if (p[0], p[1] + 1) in free: free -= {p, (p[0], p[1] + 1)}",
            "(p in free): free = {(r, c) for r, c in free if r < p[0] or c < p[1]}",
        ],
        loops: &[": free = {(c, r) for r, c in free}"],
    },
];

#[rustfmt::skip]
pub(super) const STRINGS: &[Board] = &[Board {
    declarations: "position w: string",
    queries: &["w=\"ab\"*<0~2>+\"b\"*<0~2>+\"a\"*<0~2>", "w=\"a\"*<0~4>+\"cb\"[<0~2>:]+\"aba\"[<0~3>:]"],
    features: &["len(w)", "sum(c == \"a\" for c in w)", "int(\"ab\" in w)", "int(w == reverse(w))"],
    moves: &[
        "(i in indices(w)): w = w[:i] + w[i+1:]", " if w != \"\": w = w[1:]", " if w != \"\": w = w[:-1]",
        "(i in indices(w)) if w[i:i+2] == \"aa\": w = w[:i] + \"b\" + w[i+2:]", "(i in indices(w)) if w[i] == \"a\": w[i] = \"b\"",
        "(i in 1..len(w)) if w[:i] == reverse(w[:i]): w = w[i:]",
    ],
    loops: &[": w = reverse(w)", "(c in \"ab\") if len(w) < <1~3>: w += c"],
}];

#[rustfmt::skip]
pub(super) const TUPLES: &[Board] = &[
    Board {
        declarations: "position p: (nat, nat)",
        queries: &["p=(<0~9>,<0~9>)"],
        features: &["p[0]", "p[0] + p[1]", "p[0] - p[1]"],
        moves: &[
            "(k in 1..p[0]): p = (p[0] - k, p[1])", "(k in 1..<1~3>): p[1] -= k", ": let x, y = p; p = (y - 1, x)",
            "(d in [(1, 2), (2, 1), (<0~1>, 1)]): p = (p[0] - d[0], p[1] - d[1])",
        ],
        loops: &[": p = (p[1], p[0])"],
    },
    Board {
        declarations: "position piles: [(nat, bool)]",
        queries: &["piles=[(<0~4>,true),(<0~4>,false)]", "piles=[(<0~2>,false),(<0~2>,true),(<0~3>,true)]"],
        features: &["sum(n for n, open in piles)", "sum(open for n, open in piles)"],
        moves: &[
            "(i in indices(piles), k in 1..<1~3>): piles[i][0] -= k", "(i in indices(piles)) if piles[i][1]: piles[i][1] = false",
            "(i in indices(piles)): piles[i] = (piles[i][0] - 1, not piles[i][1])",
        ],
        loops: &["(i in indices(piles)) if piles[i][0] == 1: piles[i][1] = true"],
    },
];

#[rustfmt::skip]
pub(super) const GIVENS: &[Board] = &[
    Board {
        declarations: "given steps: [nat]\ngiven m: nat = <1~4>\nposition n: nat = 5*m",
        queries: &["steps=[<1~4>,<1~9>,<1~9>] n=<0~50>", "steps=[<1~3>] m=<1~6>"],
        features: &["n", "n + m", "n % m"],
        moves: &["(k in steps): n -= k", "(k in 1..m): n -= k", "(k in steps) if k <= n: n -= k*m", " if n >= m: n -= m + <0~2>"],
        loops: &["(k in steps): n = (n + k) % (m + <3~9>)"],
    },
    Board {
        declarations: "given cards: [int]\nposition lo = 0, hi = len(cards)",
        queries: &["cards=[<-5~9>,<0~9>,<0~9>,<-5~9>,<0~9>,<0~9>,<0~99>,<0~9>][<0~5>:]"],
        features: &["cards[lo - 1]", "cards[hi - 1]", "hi - lo", "sum(cards[lo:hi])"],
        moves: &[" if lo < hi: lo += 1", " if lo < hi: hi -= 1", "(k in 1..min(<2~3>, hi - lo)): lo += k"],
        loops: &[" if 0 < lo: lo -= 1"],
    },
    Board {
        declarations: "given adj: [[nat]]\nposition u, v: nat",
        queries: &["adj=[[<1~2>,<0~5>],[<2~3>,<0~5>],[<0~5>],[4,<0~5>,<0~5>],[<0~5>,5],[<0~5>][:<0~1>]] u=<0~3> v=<0~3>"],
        features: &["u - v", "u", "v", "len(reachable(adj, u, set(indices(adj)) - {v}))"],
        moves: &["(t in adj[u]) if t > u: u = t", "(t in adj[v]) if t > v: v = t"],
        loops: &["(t in adj[u]): u = t", "(t in adj[v]): v = t", "(t in adj[u] + [u]): u, v = v, t"],
    },
];

#[rustfmt::skip]
pub(super) const SPLITS: &[Board] = &[
    Board {
        declarations: "position n: nat",
        queries: &["n=<0~13>"],
        features: &["n"],
        moves: &[
            "(a in 0..n): split (a), (n - a - <1~3>)", "(a in 1..(n-1)/2): split (a), (n - a)", ": n -= <1~3>",
            "(a in 1..n/2) if n - a > <1~3>: split (a), (n - a - <1~2>)", "(k in 2..3) if n >= k: split (n / k) for j in 1..k",
            " if n == <1~3>: split (0) for j in 1..0", "(k in 1..n/2): n -= k",
        ],
        loops: &[],
    },
    Board {
        declarations: "position w, h: nat",
        queries: &["w=<1~4> h=<1~3>"],
        features: &["w", "w*h", "w - h"],
        moves: &["(a in 1..w-1): split (a, h), (w - a, h)", "(a in 1..h-1): split (w, a), (w, h - a)", " if w > h: w -= 1"],
        loops: &[],
    },
    Board {
        declarations: "given heaps: [nat]\nposition n: nat, used: {nat}\nstart split (h, set()) for h in heaps",
        queries: &["heaps=[<0~5>,<0~5>,<0~3>][<0~2>:]", "heaps=[] n=<0~8> used={<1~3>}"],
        features: &["n", "len(used)"],
        moves: &["(k in 1..n) if k not in used: n -= k; used |= {k}", "(k in 1..<1~3>): n -= k", " if n > 1: split (n / 2, used), (1, {1})"],
        loops: &[],
    },
];

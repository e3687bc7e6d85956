//! Random well-typed expressions, as text.

use foregone_rules::Type;

use crate::dice::Dice;
use crate::{random_type, random_value};

// In a template, `$` and a letter stand for an expression; `Expressions::hole` says which.
const ANY: &[&str] = &["$T if $B else $T", "$L[$s]", "($L + [$T])[$s % 2 - 1]", "($T, $U)[0]", "($U, $V, $T)[-1]"];
const ORDERED: &[&str] = &["min($T, $T)", "max($T, $T, $T)", "min($C)", "max($L + [$T])", "max($T for $F)"];
#[rustfmt::skip]
const INT: &[&str] = &[
    "$I + $I", "$I - $I", "$I * $I", "$I / $I", "$I // $d", "$I % $I", "$I % $d", "$I ** $n", "$s ** $w", "$I & $I",
    "$I | $I", "$I ^ $I", "$I << $w", "$I >> $w", "$I << $s", "-$I", "~$I", "abs($I)", "gcd($I, $I)", "sum($I, $I, $I)",
    "xor($I, $I)", "sum($C)", "xor($C)", "gcd($C)", "sum($I for $F)", "sum($B for $F)", "len($D)", "len($S)",
    "isqrt($N)", "popcount($N)", "reverse($N)", "int(str($I))", "int($S)", "int($B)", "dist($G, $v, $v)",
    "locate([$S, $S + \"ab\"], $c)[0]", "locate([$S, \"cab\"], $c)[1]",
];
#[rustfmt::skip]
const BOOL: &[&str] = &[
    "not $B", "$B and $B", "$B or $B", "$B and $B or $B", "$B ^ $B", "$I < $I", "$I <= $I < $I", "$I >= $I", "$I != $I",
    "$U == $U", "$U != $U", "$U < $U", "$U <= $U", "$U > $U", "$U >= $U", "$U in $D", "$U not in $D", "$S in $S",
    "$c in $S", "$I in $I..$I", "all($C)", "any($C)", "all($B for $F)", "any($B for $F)", "is_prime($I)",
];
#[rustfmt::skip]
const SEQUENCE: &[&str] = &[
    "$T + $T", "$T * $s", "$n * $T", "reverse($T)", "$T[$s:]", "$T[:$s]", "$T[$I:$I]", "$T[::-1]", "$T[$s:$s:$d]",
    "$T[::$s]", "$T[$s::$I]",
];
const STRING: &[&str] = &["str($I)", "$S[$s]", "($S + \"b\")[-1]", "max($S + \"a\")"];
const LIST: &[&str] = &["[$E]", "[$E, $E, $E]", "[$E for $F]", "[$E for $F for $F]", "sorted($T)", "sorted(set($T))"];
#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "$s..$s", "(2**63 - 1 - $n)..(2**63 - 1)", "indices($S)", "indices($L)", "digits($N)", "digits($N, $n + 1)",
    "divisors($N % 100000)", "divisors($s)", "powers($n, $I)", "powers($N, $I)",
];
const STRINGS: &[&str] = &["strings($S[:3], $n)", "sorted($S)"];
const LISTS: &[&str] =
    &["subsets($E[:4])", "subsets(set($E[:3]))", "product([$E[:3], $E[:3]])", "product([r[:2] for r in $T[:3]])"];
const SET: &[&str] =
    &["{$E}", "{$E, $E, $E}", "{$E for $F}", "set([$E, $E])", "$T | $T", "$T & $T", "$T - $T", "$T ^ $T"];
const VERTICES: &[&str] = &["set($s..$s)", "reachable($G, $v, $T)", "reachable($G, $v, set(0..3) - {$v})"];

/// Writes expressions that type-check and are quick to evaluate. Some fail when they run: they overflow 64 bits, divide
/// by zero, index out of range and so on.
///
/// ```
/// use foregone_rules::{Program, Type};
/// use foregone_testkit::Expressions;
///
/// let mut writer = Expressions::new(7, [("n", Type::Int), ("xs", Type::Int.list())]);
/// let value = writer.of(&Type::Int.list(), 3);
/// Program::parse("random", &format!("position n: int, xs: [int]\n{}move m: xs = {value}", writer.defs()))?;
/// # Ok::<(), foregone_rules::Error>(())
/// ```
pub struct Expressions {
    dice: Dice,
    /// The variables, then the locals in scope.
    names: Vec<(String, Type)>,
    variables: usize,
    defs: String,
    /// How many names of locals and functions have been made up.
    invented: usize,
}

impl Expressions {
    /// A writer of expressions over `variables`. It makes up the names `r`, `v1`, `v2`, ..., `f1`, `f2`, ... itself.
    pub fn new<S: Into<String>>(seed: u64, variables: impl IntoIterator<Item = (S, Type)>) -> Self {
        let names: Vec<_> = variables.into_iter().map(|(name, ty)| (name.into(), ty.erased())).collect();
        Self { dice: Dice::new(seed), variables: names.len(), names, defs: String::new(), invented: 0 }
    }

    /// The `def` lines for the functions that the expressions so far call.
    pub fn defs(&self) -> &str {
        &self.defs
    }

    /// An expression of type `ty`, with operators nested about `depth` deep. Depths of 2 to 4 are useful.
    pub fn of(&mut self, ty: &Type, depth: u32) -> String {
        let ty = &ty.erased();
        if depth == 0 || self.dice.one_in(8) {
            return self.leaf(ty);
        }
        if self.dice.one_in(20) {
            return self.call(ty, depth - 1);
        }
        let tables: &[&[&str]] = match ty {
            _ if self.dice.one_in(6) => &[ANY, ORDERED],
            Type::Int => &[INT],
            Type::Bool => &[BOOL],
            Type::Str => &[SEQUENCE, STRING],
            Type::List(element) => match **element {
                Type::Int => &[SEQUENCE, LIST, NUMBERS],
                Type::Str => &[SEQUENCE, LIST, STRINGS],
                Type::List(_) => &[SEQUENCE, LIST, LISTS],
                _ => &[SEQUENCE, LIST],
            },
            Type::Set(element) if **element == Type::Int => &[SET, VERTICES],
            Type::Tuple(fields) => {
                return format!("({})", fields.iter().map(|ty| self.of(ty, depth - 1)).collect::<Vec<_>>().join(", "));
            }
            _ => &[SET],
        };
        let template = self.dice.pick(&tables.concat());
        format!("({})", self.fill(template, ty, depth - 1))
    }

    fn fill(&mut self, template: &str, ty: &Type, depth: u32) -> String {
        let outer = self.names.len();
        let other = match self.dice.roll(0..=2 * outer) {
            known if known < outer => self.names[known].1.element().unwrap_or(&self.names[known].1).clone(),
            _ => random_type(&mut self.dice.0, 1),
        };
        let mut pieces: Vec<String> = template.split('$').map(str::to_owned).collect();
        // Clauses come first, as they bind the names that the element reads.
        for clauses in [true, false] {
            for (piece, written) in pieces.iter_mut().zip(template.split('$')).skip(1) {
                if written.starts_with('F') == clauses {
                    *piece = self.hole(&written[..1], ty, &other, depth) + &written[1..];
                }
            }
        }
        self.names.truncate(outer);
        pieces.concat()
    }

    /// What `$letter` stands for in a template of type `ty`. `other` is one more type, the same throughout a template.
    fn hole(&mut self, letter: &str, ty: &Type, other: &Type, depth: u32) -> String {
        let wanted = match letter {
            "T" => ty.clone(),
            "E" => ty.element().expect("the template is of a collection").clone(),
            "L" => ty.clone().list(),
            "C" => self.collection(ty),
            "U" => other.clone(),
            "D" => self.collection(other),
            "V" => random_type(&mut self.dice.0, 1),
            "I" => Type::Int,
            "B" => Type::Bool,
            "S" => Type::Str,
            "F" => return self.clause(other, depth),
            _ => {
                let templates: &[&str] = match letter {
                    // A natural number, a small one, a small integer, a divisor and a number of bits: nearly always.
                    "N" => &["abs($I)", "abs($I)", "max($I, 0)", "$I"],
                    "n" => &["($I % 4)", "2", "3"],
                    "s" => &["($I % 9 - 3)", "($I % 3)", "0", "1", "(-1)", "4"],
                    "d" => &["2", "3", "8", "10", "(-1)", "(-2)", "(-3)", "($I | 1)"],
                    "w" => &["($I % 70)", "($I % 8)", "1", "62", "63", "64"],
                    // A letter, a graph and one of its vertices.
                    "c" => &["\"a\"", "\"b\"", "\"c\""],
                    "G" => &["[[1], [0, 2], [$v, 3], [$v]]", "[[$v, $v], [$v], [], [0, $n]]"],
                    "v" => &["($I % 4)", "($I % 5)", "0", "3"],
                    _ => panic!("no template has ${letter}"),
                };
                let template = self.dice.pick(templates);
                return self.fill(template, ty, depth);
            }
        };
        self.of(&wanted, depth)
    }

    fn collection(&mut self, element: &Type) -> Type {
        if self.dice.one_in(3) { element.clone().set() } else { element.clone().list() }
    }

    /// What follows `for`. Its names stay in scope.
    fn clause(&mut self, element: &Type, depth: u32) -> String {
        let domain = if *element == Type::Str && self.dice.one_in(2) { Type::Str } else { self.collection(element) };
        let domain = self.of(&domain, depth);
        let pattern = match element {
            Type::Tuple(fields) if self.dice.one_in(2) => fields.iter().map(|ty| self.bind(ty)).collect(),
            _ => vec![self.bind(element)],
        };
        let filter = if self.dice.one_in(2) { format!(" if {}", self.of(&Type::Bool, depth)) } else { String::new() };
        format!("{} in {domain}{filter}", pattern.join(", "))
    }

    fn invent(&mut self, prefix: char) -> String {
        self.invented += 1;
        format!("{prefix}{}", self.invented)
    }

    fn bind(&mut self, ty: &Type) -> String {
        let name = self.invent('v');
        self.names.push((name.clone(), ty.clone()));
        name
    }

    /// A call of a new function, which may recurse a few times.
    fn call(&mut self, ty: &Type, depth: u32) -> String {
        let (name, locals) = (self.invent('f'), self.names.split_off(self.variables));
        let (fuel, seed) = (self.bind(&Type::Int), self.bind(ty));
        let (first, second) = (self.of(ty, depth), self.of(ty, depth.min(1)));
        let body = match self.dice.roll(0..=2) {
            0 => first,
            1 => format!("{first} if {fuel} <= 0 else {name}({fuel} - 1, {second})"),
            _ => format!(
                "max({name}({fuel} - 1, {seed}), {first}, {name}({fuel} / 2, {second})) if {fuel} > 0 else {seed}"
            ),
        };
        self.defs += &format!("def {name}({fuel}: {}, {seed}: {ty}) = {body}\n", self.dice.pick(&["int", "nat"]));
        self.names.splice(self.variables.., locals);
        self.fill(&format!("{name}(min($s, 3), $T)"), ty, depth)
    }

    fn leaf(&mut self, ty: &Type) -> String {
        let fitting: Vec<_> = self.names.iter().filter(|(_, known)| known == ty).map(|(name, _)| name).collect();
        if !fitting.is_empty() && !self.dice.one_in(4) {
            return self.dice.pick(&fitting).clone();
        }
        // An empty literal has no type of its own, so it is cut from a collection that has.
        match ty {
            Type::List(element) | Type::Set(element) => {
                let count = self.dice.roll(0..=3);
                let items = (0..count.max(1)).map(|_| self.leaf(element)).collect::<Vec<_>>().join(", ");
                let list = format!("[{items}]{}", if count == 0 { "[:0]" } else { "" });
                if let Type::Set(_) = ty { format!("set({list})") } else { list }
            }
            Type::Tuple(fields) => {
                format!("({})", fields.iter().map(|ty| self.leaf(ty)).collect::<Vec<_>>().join(", "))
            }
            _ => match random_value(&mut self.dice.0, ty).to_string() {
                negative if negative.starts_with('-') => format!("({negative})"),
                text => text,
            },
        }
    }
}

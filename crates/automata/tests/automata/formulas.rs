use dashu_int::{IBig, UBig};
use fastrand::Rng;
use foregone_automata::{BitOp, Decider, Error, Formula, Limit, Numeration, Term, Var};

use crate::{holds, numerations, var};

fn random_term(rng: &mut Rng, vars: u32, depth: u32) -> Term {
    let linear = (0..2).map(|_| var(rng.u32(..vars)) * rng.i64(-2..=2)).sum::<Term>() + rng.i64(-9..=9);
    match if depth == 0 { 0 } else { rng.u32(..6) } {
        1 => linear.quotient(rng.u64(1..4)),
        2 => linear.remainder(rng.u64(1..5)),
        3 => linear.lesser(&random_term(rng, vars, 0)),
        _ => linear,
    }
}

fn random_formula(rng: &mut Rng, vars: u32, depth: u32) -> Formula {
    match rng.u32(..if depth == 0 { 2 } else { 5 }) {
        0 => random_term(rng, vars, 1).equals(&var(rng.u32(..vars))),
        1 => random_term(rng, vars, 1).at_most(&rng.i64(-2..5).into()),
        2 => !random_formula(rng, vars, depth - 1),
        3 => Formula::all([random_formula(rng, vars, depth - 1), random_formula(rng, vars, depth - 1)]),
        _ => Formula::any([random_formula(rng, vars, depth - 1), random_formula(rng, vars, depth - 1)]),
    }
}

fn evaluate(formula: &Formula, point: &[u64]) -> bool {
    formula.substitute(&|var| Some(IBig::from(point[var.0 as usize]).into())) == Formula::Truth(true)
}

#[test]
fn random_formulas_agree_with_evaluation() {
    let mut rng = Rng::with_seed(1);
    for numeration in numerations() {
        let decider = Decider::new(numeration, Limit::NONE);
        for _ in 0..25 {
            let formula = random_formula(&mut rng, 2, 2);
            let set = decider.compile(&formula).unwrap();
            for size in [4, 12, 60, 1 << 50].repeat(40) {
                let point = [rng.u64(..size), rng.u64(..size)];
                assert_eq!(holds(&set, &point), evaluate(&formula, &point), "{numeration} {formula:?} {point:?}");
            }
        }
    }
}

#[test]
fn a_quantifier_agrees_with_trying_every_value() {
    let mut rng = Rng::with_seed(2);
    for numeration in numerations() {
        let decider = Decider::new(numeration, Limit::NONE);
        for _ in 0..15 {
            let body = random_formula(&mut rng, 2, 1).and(&var(1).at_most(&(var(0) * 2 + 20)));
            let set = decider.compile(&Formula::exists([Var(1)], body.clone())).unwrap();
            for x in 0..25u64 {
                assert_eq!(holds(&set, &[x]), (0..=2 * x + 20).any(|y| evaluate(&body, &[x, y])), "{body:?} {x}");
            }
        }
    }
}

#[test]
fn equal_sets_have_equal_automata() {
    for numeration in numerations() {
        let decider = Decider::new(numeration, Limit::NONE);
        let doubled = Formula::exists([Var(1)], (var(1) * 2).equals(&var(0)));
        assert_eq!(decider.compile(&doubled), decider.compile(&!var(0).remainder(2).equals(&1.into())));
    }
}

#[test]
fn a_huge_constant_costs_only_its_digits() {
    let bound = UBig::from(10u8).pow(30);
    for numeration in numerations() {
        let set = Decider::new(numeration, Limit::NONE).compile(&var(0).at_most(&IBig::from(bound.clone()).into()));
        let set = set.unwrap();
        assert!(
            holds(&set, std::slice::from_ref(&bound)) && holds(&set, &[&bound - 1u8]) && !holds(&set, &[&bound + 1u8])
        );
        assert!(set.states() < 1000);
    }
}

#[test]
fn roots_are_exact_in_their_ostrowski_system() {
    for (a, radicand) in [(1, 5), (2, 2), (2, 8), (3, 13), (4, 5)] {
        let decider = Decider::new(Numeration::recurrence(a, 1).unwrap(), Limit::NONE);
        let set = decider.compile(&var(0).root(radicand).equals(&var(1))).unwrap();
        let section = decider.compile(&(var(0).root(radicand) + var(0)).quotient(2).equals(&var(1))).unwrap();
        for n in (0..300).chain([123_456_789]) {
            let root = (radicand * n * n).isqrt();
            assert!(holds(&section, &[n, (root + n) / 2]) && !holds(&section, &[n, (root + n) / 2 + 1]));
            assert!(holds(&set, &[n, root]) && !holds(&set, &[n, root + 1]), "{radicand} {n}");
        }
    }
}

#[test]
fn xor_and_powers_need_their_base_or_a_bound() {
    let xor = |left: Term, right: Term| left.bits(BitOp::Xor, &right).equals(&var(2));
    let [binary, seven] = [2, 7].map(|radix| Decider::new(Numeration::base(radix).unwrap(), Limit::NONE));
    let free = binary.compile(&xor(var(0), var(1))).unwrap();
    let bounded = seven.compile(&xor(var(0).remainder(9), var(1).remainder(7))).unwrap();
    for [x, y, z] in (0..8000u64).map(|n| [n % 20, n / 20 % 20, n / 400]) {
        assert_eq!(holds(&free, &[x, y, z]), x ^ y == z);
        assert_eq!(holds(&bounded, &[x, y, z]), (x % 9) ^ (y % 7) == z);
    }
    let powers = binary.compile(&Formula::power_of(4, var(0))).unwrap();
    assert!((0..100u64).filter(|&n| holds(&powers, &[n])).eq([1, 4, 16, 64]));
    assert_eq!(seven.compile(&xor(var(0), var(1))), Err(Error::Inexpressible));
    assert_eq!(seven.compile(&Formula::power_of(4, var(0))), Err(Error::Inexpressible));
}

#[test]
fn limits_end_a_construction() {
    let large = Formula::multiple_of(1_000_003, var(0));
    let compile = |limit| Decider::new(Numeration::BINARY, limit).compile(&large);
    assert_eq!(compile(Limit { bytes: 1 << 16, ..Limit::NONE }), Err(Error::TooLarge));
    assert_eq!(compile(Limit { stop: &|_| true, ..Limit::NONE }), Err(Error::Stopped));
}

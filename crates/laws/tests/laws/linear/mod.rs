mod answers;
mod soundness;
mod wording;

use foregone_laws::NoLaw;
use foregone_laws::linear::{Extent, Law};
use foregone_rules::{Budget, Outcome, Player};
use foregone_testkit::{Case, Naive};

const TRIPLE: &str = "position p, q: nat
lose if p == 3*q or q == 3*p
move first(k in 1..p): p -= k
move second(k in 1..q): q -= k";

const WYTHOFF: &str = "position a, b: nat
move first(k in 1..a): a -= k
move second(k in 1..b): b -= k
move both(k in 1..min(a, b)): a -= k; b -= k";

const NIM: &str = "position heaps: [nat]\nmove take(i in indices(heaps), k in 1..heaps[i]): heaps[i] -= k";

fn find(rules: &str, values: &str) -> Result<Law, NoLaw> {
    Law::find(&Case::new(rules, values).query().unwrap(), &Budget::default())
}

fn losing(law: &Law) -> Option<String> {
    let formula = law.formula(Outcome::Lose, Player::First, Extent::Starts, &Budget::default()).unwrap();
    formula.map(|formula| law.model().program.show(&formula))
}

/// Checks the outcome and the moves in every position that play reaches from `case`.
fn assert_agrees(law: &Law, case: &Case) {
    let (game, start) = case.load().unwrap();
    let naive = Naive::explore(&game, [start], 20_000).unwrap();
    for position in naive.positions() {
        let answer = naive.answer(position);
        let best = if answer.outcome == Outcome::Lose { Vec::new() } else { answer.keeping };
        assert_eq!(law.solve(&game, position), Ok(Some((answer.outcome, best.first().cloned()))), "{position:?}{case}");
        assert_eq!(law.best_moves(&game, position, 10_000), Ok(Some((answer.outcome, best))), "{position:?}{case}");
    }
}

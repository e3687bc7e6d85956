//! A pattern as an expression of the rules' language.

use std::ops::Range;

use itertools::Itertools;

use super::Pattern;

/// The most letters in a formula that is still worth reading.
const LONGEST: usize = 300;

fn shortest(texts: impl IntoIterator<Item = String>) -> Option<String> {
    texts.into_iter().min_by_key(String::len)
}

/// The condition that `subject`, which is known to lie in `within`, is one of the ascending `members`.
fn among(subject: &str, members: &[usize], within: Range<usize>) -> Option<String> {
    let listed = |members: &[usize], equals, is_in| match members {
        [only] => Some(format!("{subject} {equals} {only}")),
        _ => (members.len() < LONGEST).then(|| format!("{subject} {is_in} [{}]", members.iter().format(", "))),
    };
    let run = members.first().zip(members.last()).filter(|(lo, hi)| *hi - *lo + 1 == members.len() && lo < hi);
    let run = run.map(|(&lo, &hi)| match (lo == within.start, hi + 1 == within.end) {
        (true, _) => format!("{subject} <= {hi}"),
        (_, true) => format!("{subject} >= {lo}"),
        _ => format!("{lo} <= {subject} <= {hi}"),
    });
    let others = (within.len() < 2 * members.len()).then(|| within.filter(|x| members.binary_search(x).is_err()));
    let others = others.and_then(|others| listed(&others.collect_vec(), "!=", "not in"));
    shortest([listed(members, "==", "in"), run, others].into_iter().flatten())
}

impl Pattern {
    /// The condition on `name` under which the entry is 0, if it is short. It need not hold at indices that do not `matter`.
    pub fn zero_formula(&self, name: &str, matters: impl Fn(u64) -> bool) -> Option<String> {
        let pattern = self.mapped(|entry| entry.min(1));
        let (preperiod, period) = (pattern.preperiod(), pattern.period());
        let is_zero = |index: usize| pattern.at(index as u64) == 0;
        let in_cycle = |index: usize| is_zero(index + preperiod * period);
        let early = |zero| (0..preperiod).filter(move |&index| is_zero(index) == zero).filter(|&i| matters(i as u64));
        let (extra, holes) = (early(true).filter(|&index| !in_cycle(index)), early(false).filter(|&i| in_cycle(i)));
        let (extra, holes) = (extra.collect_vec(), holes.collect_vec());

        let residues = (0..period).filter(|&residue| in_cycle(residue)).collect_vec();
        let cycle = if period == 1 { None } else { Some(among(&format!("{name} % {period}"), &residues, 0..period)?) };
        let formula = |exceptions: &[usize], proviso: Option<String>| {
            let listed = if exceptions.is_empty() { None } else { Some(among(name, exceptions, 0..usize::MAX)?) };
            let terms = cycle.iter().cloned().chain(proviso).collect_vec();
            let rest = match &terms[..] {
                _ if residues.is_empty() => None,
                [] => Some("true".to_owned()),
                [a, b] if listed.is_some() => Some(format!("({a} and {b})")),
                _ => Some(terms.join(" and ")),
            };
            Some(listed.into_iter().chain(rest).reduce(|a, b| format!("{a} or {b}")).unwrap_or("false".to_owned()))
        };
        let candidates = match holes[..] {
            [] => [formula(&extra, None), None],
            [.., last] => {
                let but = match holes[..] {
                    [only] => format!("{name} != {only}"),
                    _ => format!("{name} not in [{}]", holes.iter().take(LONGEST).format(", ")),
                };
                let before = early(true).filter(|&index| index < last || !in_cycle(index)).collect_vec();
                [formula(&extra, Some(but)), formula(&before, Some(format!("{name} > {last}")))]
            }
        };
        shortest(candidates.into_iter().flatten()).filter(|formula| formula.len() <= LONGEST)
    }

    /// The entry as an expression in `name`, if it is short.
    pub fn formula(&self, name: &str) -> Option<String> {
        let (preperiod, period) = (self.preperiod(), self.period());
        (self.entries().len() < LONGEST).then_some(())?;
        let listed = |entries: &[u16], index: &str| match entries.iter().all_equal_value() {
            Ok(only) => only.to_string(),
            _ if (0..).zip(entries).all(|(index, &entry)| entry == index) => index.to_owned(),
            _ => format!("[{}][{index}]", entries.iter().format(", ")),
        };
        let cycle = (0..period).map(|residue| self.at((residue + preperiod * period) as u64)).collect_vec();
        let mut cycles = vec![listed(&cycle, &format!("{name} % {period}"))];
        if let Some(shift) = cycle.iter().position(|&entry| entry == 0).filter(|&shift| shift > 0) {
            let turned = [&cycle[shift..], &cycle[..shift]].concat();
            cycles.push(listed(&turned, &format!("({name} - {shift}) % {period}")));
        }
        let formula = match (shortest(cycles)?, preperiod) {
            (cycle, 0) => cycle,
            (cycle, _) => {
                format!("{cycle} if {name} >= {preperiod} else {}", listed(&self.entries()[..preperiod], name))
            }
        };
        (formula.len() <= LONGEST).then_some(formula)
    }
}

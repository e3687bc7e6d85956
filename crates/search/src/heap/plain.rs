//! Values straight from the definition, for heaps that are small or do not split.

use foregone_rules::facts::Octal;
use foregone_rules::{Outcome, Result};

use super::{Entries, narrowed, xor_of};

/// Appends entries until there are `count`.
pub fn extend(octal: &Octal, entries: Entries, values: &mut Vec<u16>, count: usize) -> Result<()> {
    let stuck = if let Entries::Outcomes(stuck) = entries { Some(stuck) } else { None };
    // For each value, the last heap that reached it, plus 1.
    let mut reached_by: Vec<usize> = Vec::new();
    while values.len() < count {
        let first = values.len() as u64;
        let takes = octal.takes.iter().filter(|take| take.sizes.contains(&first));
        let takes: Vec<_> = takes.map(|take| (take.lowers, xor_of(values, &take.beside))).collect();
        let end = octal.end(first).or(stuck.filter(|_| takes.is_empty()));
        for size in values.len()..octal.next_change(first).min(count as u64) as usize {
            let mut options =
                takes.iter().map(|(lowers, beside)| lowers.map_or(0, |by| values[size - by as usize]) ^ beside);
            let value = if stuck.is_some() {
                let worst = options.try_fold(Outcome::Win as u16, |worst, entry| (entry > 0).then(|| worst.min(entry)));
                end.map_or(Outcome::Win as u16 - worst.unwrap_or(0), |outcome| outcome as u16)
            } else {
                let mut mark = |value: u16| {
                    reached_by.resize(reached_by.len().max(usize::from(value) + 1), 0);
                    reached_by[usize::from(value)] = size + 1;
                };
                options.for_each(&mut mark);
                for cut in &octal.cuts {
                    for part in cut.smaller_parts(size as u64) {
                        mark(xor_of(values, &[part, size as u64 - cut.removed - part]));
                    }
                }
                narrowed(reached_by.iter().take_while(|&&heap| heap == size + 1).count())?
            };
            values.push(value);
        }
    }
    Ok(())
}

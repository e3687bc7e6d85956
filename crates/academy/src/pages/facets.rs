//! Searching and filtering the catalogue.

use std::collections::BTreeMap;

use foregone_setter::Info;
use itertools::Itertools;

use crate::store::Progress;

/// The search under `q`, and a value for some of the facets.
pub(super) type Filters = BTreeMap<String, String>;

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub info: &'a Info,
    pub progress: Progress,
}

/// One way of sorting problems into classes. A problem may be in several, as when groups share a task.
pub(super) struct Facet {
    pub name: &'static str,
    pub label: &'static str,
    values: fn(Row) -> Vec<String>,
    /// Whether its values keep the catalogue's order, and not the alphabet's.
    is_ranked: bool,
}

const fn facet(name: &'static str, label: &'static str, values: fn(Row) -> Vec<String>) -> Facet {
    Facet { name, label, values, is_ranked: false }
}

pub(super) const TOPIC: Facet = facet("topic", "Topic", |row| row.info.topics.clone());
pub(super) const FACETS: [Facet; 7] = [
    TOPIC,
    Facet { is_ranked: true, ..facet("difficulty", "Difficulty", |row| vec![band(row.info).to_owned()]) },
    facet("source", "Source", |row| row.info.source.name.iter().cloned().collect()),
    facet("group", "Group", |row| row.info.source.groups.clone()),
    facet("round", "Round", |row| row.info.source.round.iter().cloned().collect()),
    facet("year", "Year", |row| row.info.source.year.iter().map(u16::to_string).collect()),
    facet("progress", "Progress", |row| vec![row.progress.name().to_owned()]),
];

/// A range of estimated difficulty.
pub(super) fn band(info: &Info) -> &'static str {
    match info.difficulty {
        Some(..=2) => "First steps",
        Some(3..=4) => "Easy",
        Some(5..=6) => "Medium",
        Some(7..) => "Hard",
        None => "Not rated",
    }
}

impl Facet {
    pub fn chosen<'a>(&self, filters: &'a Filters) -> Option<&'a String> {
        filters.get(self.name).filter(|value| !value.is_empty())
    }

    /// Each value, with how many problems choosing it would leave. The chosen value is there even if that is none.
    pub fn counts(&self, rows: &[Row], filters: &Filters) -> Vec<(String, usize)> {
        let mut others = filters.clone();
        others.remove(self.name);
        let values = matching(rows, &others).flat_map(|row| (self.values)(row).into_iter().unique()).collect_vec();
        let tally = values.iter().counts();
        let listed = values.iter().chain(self.chosen(filters)).unique();
        let mut counts = listed.map(|value| (value.clone(), tally.get(value).copied().unwrap_or(0))).collect_vec();
        if !self.is_ranked {
            counts.sort_by_cached_key(|(value, _)| value.to_lowercase());
        }
        counts
    }
}

/// The rows that pass every filter and have every word of the search.
pub(super) fn matching<'a>(rows: &'a [Row<'a>], filters: &'a Filters) -> impl Iterator<Item = Row<'a>> {
    let search = filters.get("q").map(|text| folded(text)).unwrap_or_default();
    rows.iter().copied().filter(move |&row| {
        let passes = |facet: &Facet| facet.chosen(filters).is_none_or(|value| (facet.values)(row).contains(value));
        FACETS.iter().all(passes) && (search.is_empty() || mentions(row.info, &search))
    })
}

fn mentions(info: &Info, search: &str) -> bool {
    let (source, year) = (&info.source, info.source.year.map(|year| year.to_string()));
    let texts = [&info.id, &info.title, &info.summary].into_iter().chain(&info.topics).chain(&source.groups);
    let text =
        folded(&texts.chain([&source.name, &source.problem, &source.round, &year].into_iter().flatten()).join(" "));
    search.split_whitespace().all(|word| text.contains(word))
}

/// Without capitals or accents, so that `misere` finds "Misère".
fn folded(text: &str) -> String {
    use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
    let lower = text.to_lowercase();
    if lower.is_ascii() { lower } else { lower.nfd().filter(|&letter| !is_combining_mark(letter)).collect() }
}

#[cfg(test)]
mod tests {
    use foregone_setter::Source;

    use super::*;

    #[test]
    fn a_shared_task_counts_under_each_group_and_counts_follow_the_other_filters() {
        let info = |title: &str, groups: &[&str], year| Info {
            title: title.into(),
            source: Source {
                groups: groups.iter().map(|&g| g.into()).collect(),
                year: Some(year),
                ..Source::default()
            },
            ..Info::default()
        };
        let infos = [info("Misère Nim", &["A", "B"], 2015), info("Nim", &["B"], 2016), info("Chomp", &["A"], 2016)];
        let rows = infos.each_ref().map(|info| Row { info, progress: Progress::New });
        let filters = |pairs: &[(&str, &str)]| pairs.iter().map(|&(k, v)| (k.into(), v.into())).collect::<Filters>();
        let titles = |pairs| matching(&rows, &filters(pairs)).map(|row| &row.info.title).join(", ");
        assert_eq!(titles(&[("group", "A"), ("year", "")]), "Misère Nim, Chomp");
        assert_eq!(titles(&[("q", " NIM misere ")]), "Misère Nim");
        assert_eq!(titles(&[("q", "nim"), ("year", "2016")]), "Nim");

        let groups = |pairs| FACETS[3].counts(&rows, &filters(pairs));
        assert_eq!(groups(&[("group", "A")]), [("A".into(), 2), ("B".into(), 2)]);
        assert_eq!(groups(&[("group", "A"), ("q", "nim"), ("year", "2016")]), [("A".into(), 0), ("B".into(), 1)]);
    }
}

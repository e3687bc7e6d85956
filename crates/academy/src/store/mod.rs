//! What outlives the server: submissions, progress and drafts, in SQLite.

mod schema;

use std::{
    collections::HashMap,
    fs::DirBuilder,
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
};

use foregone_judge::{Language, Report, Verdict};
use rusqlite::{
    Connection, OptionalExtension, Row, params,
    types::{FromSql, FromSqlError, FromSqlResult, ValueRef},
};
use serde::{Serialize, de::DeserializeOwned};

use crate::{Error, judging::SmallestFailure};

type Result<T> = rusqlite::Result<T>;

/// A submission as a list shows it.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub id: i64,
    pub problem: String,
    pub language: Language,
    /// In UTC, as `2027-01-02T17:49:28Z`.
    pub submitted: String,
    /// `None` until it is judged.
    pub verdict: Option<Verdict>,
    /// Of the slowest case.
    pub seconds: Option<f64>,
    /// Of the largest case.
    pub memory_kib: Option<u32>,
}

/// All that is kept of a submission.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub entry: Entry,
    pub source: String,
    pub report: Option<Report>,
    pub smallest_failure: Option<SmallestFailure>,
}

/// How far the user has got with a problem.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Progress {
    #[default]
    New,
    Tried,
    Solved,
}

const ENTRY: &str = "SELECT id, problem, language, strftime('%FT%TZ', submitted, 'unixepoch'), verdict, seconds, \
                     memory_kib FROM submission";

/// The database. A write is on disk when it returns, and reads never wait for one.
pub(crate) struct Store {
    writer: Mutex<Connection>,
    reader: Mutex<Connection>,
}

impl Store {
    pub fn open(folder: &Path) -> crate::Result<Store> {
        let path = folder.join("academy.sqlite");
        let open = || -> std::result::Result<Store, Box<dyn std::error::Error>> {
            let mut private = DirBuilder::new();
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(&mut private, 0o700);
            private.recursive(true).create(folder)?;
            Ok(Store { writer: schema::open(&path, schema::STEPS)?.into(), reader: schema::reader(&path)?.into() })
        };
        open().map_err(|reason| Error::Database { reason: reason.to_string(), path })
    }

    /// Keeps a new submission, and gives its number.
    pub fn submit(&self, problem: &str, language: Language, source: &str) -> Result<i64> {
        let mut writer = lock(&self.writer);
        let change = writer.transaction()?;
        change.execute("INSERT INTO submission (problem, language) VALUES (?, ?)", [problem, language.extension()])?;
        let id = change.last_insert_rowid();
        change.execute("INSERT INTO detail (id, source) VALUES (?, ?)", params![id, source])?;
        change.execute("INSERT OR IGNORE INTO progress VALUES (?, FALSE)", [problem])?;
        change.commit().map(|()| id)
    }

    /// Keeps a submission's verdict.
    pub fn conclude(&self, id: i64, report: &Report) -> Result<()> {
        let seconds = report.cases.iter().map(|case| case.seconds).reduce(f64::max);
        let memory_kib = report.cases.iter().map(|case| u32::try_from(case.memory_kib).unwrap_or(u32::MAX)).max();
        let mut writer = lock(&self.writer);
        let change = writer.transaction()?;
        change.execute(
            "UPDATE submission SET verdict = ?, seconds = ?, memory_kib = ? WHERE id = ?",
            params![report.verdict.code(), seconds, memory_kib, id],
        )?;
        change.execute("UPDATE detail SET report = ? WHERE id = ?", params![json(report)?, id])?;
        if report.verdict == Verdict::Accepted {
            let solve =
                "UPDATE progress SET solved = TRUE WHERE problem = (SELECT problem FROM submission WHERE id = ?)";
            change.execute(solve, [id])?;
        }
        change.commit()
    }

    pub fn keep_smallest_failure(&self, id: i64, failure: &SmallestFailure) -> Result<()> {
        let update = "UPDATE detail SET smallest_failure = ? WHERE id = ?";
        lock(&self.writer).execute(update, params![json(failure)?, id]).map(drop)
    }

    pub fn record(&self, id: i64) -> Result<Option<Record>> {
        let mut reader = lock(&self.reader);
        let snapshot = reader.transaction()?;
        let Some(entry) = snapshot.query_row(&format!("{ENTRY} WHERE id = ?"), [id], entry).optional()? else {
            return Ok(None);
        };
        snapshot.query_row("SELECT source, report, smallest_failure FROM detail WHERE id = ?", [id], |row| {
            let (source, report, smallest): (_, Option<Json<_>>, Option<Json<_>>) = row.try_into()?;
            Ok(Some(Record { entry, source, report: report.map(|r| r.0), smallest_failure: smallest.map(|s| s.0) }))
        })
    }

    /// The latest submissions with numbers below `before`, to one problem or to all.
    pub fn history(&self, problem: Option<&str>, before: Option<i64>, count: u32) -> Result<Vec<Entry>> {
        let filter = if problem.is_some() { "problem = ?1" } else { "?1 IS NULL" };
        let query = format!("{ENTRY} WHERE {filter} AND id < ?2 ORDER BY id DESC LIMIT ?3");
        let values = params![problem, before.unwrap_or(i64::MAX), count];
        lock(&self.reader).prepare(&query)?.query_map(values, entry)?.collect()
    }

    /// The submissions that still wait for a verdict, oldest first.
    pub fn unjudged(&self) -> Result<Vec<Entry>> {
        let query = format!("{ENTRY} WHERE verdict IS NULL ORDER BY id");
        lock(&self.reader).prepare(&query)?.query_map([], entry)?.collect()
    }

    /// The progress with each problem that has a submission.
    pub fn progress(&self) -> Result<HashMap<String, Progress>> {
        let pair = |row: &Row| Ok((row.get(0)?, if row.get(1)? { Progress::Solved } else { Progress::Tried }));
        lock(&self.reader).prepare("SELECT problem, solved FROM progress")?.query_map([], pair)?.collect()
    }

    pub fn draft(&self, name: &str) -> Result<Option<String>> {
        lock(&self.reader).query_row("SELECT text FROM draft WHERE name = ?", [name], |row| row.get(0)).optional()
    }

    pub fn keep_draft(&self, name: &str, text: &str) -> Result<()> {
        lock(&self.writer).execute("INSERT OR REPLACE INTO draft VALUES (?, ?)", [name, text]).map(drop)
    }
}

/// A panic rolls its transaction back, so the connection is still sound.
fn lock(connection: &Mutex<Connection>) -> MutexGuard<'_, Connection> {
    connection.lock().unwrap_or_else(PoisonError::into_inner)
}

fn entry(row: &Row) -> Result<Entry> {
    let (id, problem, language, submitted, verdict, seconds, memory_kib): (_, _, String, _, Option<String>, _, _) =
        row.try_into()?;
    let language = Language::ALL.into_iter().find(|known| known.extension() == language);
    let language = language.ok_or(rusqlite::Error::InvalidColumnName("language".to_owned()))?;
    let verdict = verdict.as_deref().and_then(Verdict::from_code);
    Ok(Entry { id, problem, language, submitted, verdict, seconds, memory_kib })
}

fn json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}

struct Json<T>(T);

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Json).map_err(FromSqlError::other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solved_problem_stays_solved_and_history_pages_backwards() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path()).unwrap();
        for (problem, verdict) in [("a", Verdict::Accepted), ("b", Verdict::WrongAnswer), ("a", Verdict::TimeLimit)] {
            let id = store.submit(problem, Language::Rust, "'); DROP TABLE draft; --").unwrap();
            store.conclude(id, &Report::unjudged(verdict, String::new())).unwrap();
        }
        let waiting = store.submit("c", Language::Python, "print()").unwrap();

        let store = Store::open(folder.path()).unwrap();
        let progress = store.progress().unwrap();
        assert_eq!(["a", "b", "c"].map(|id| progress[id]), [Progress::Solved, Progress::Tried, Progress::Tried]);
        let ids = |entries: Result<Vec<Entry>>| entries.unwrap().iter().map(|entry| entry.id).collect::<Vec<_>>();
        assert_eq!(ids(store.unjudged()), [waiting]);
        assert_eq!(ids(store.history(None, Some(4), 2)), [3, 2]);
        assert_eq!(ids(store.history(Some("a"), None, 9)), [3, 1]);
        assert_eq!(store.record(2).unwrap().unwrap().source, "'); DROP TABLE draft; --");
    }
}

//! The tables, and bringing an older database up to date.

use std::{error::Error, path::Path, time::Duration};

use rusqlite::{Connection, OpenFlags, TransactionBehavior};

/// Marks the file as ours: "FGON" in ASCII.
const APPLICATION_ID: i32 = 0x4647_4F4E;

/// Step `n` takes a database from version `n` to `n + 1`. A released step is never edited; a change is a new step.
pub(super) const STEPS: &[&str] = &["
    CREATE TABLE submission (
        id INTEGER PRIMARY KEY,
        problem TEXT NOT NULL,
        language TEXT NOT NULL,
        submitted INTEGER NOT NULL DEFAULT (unixepoch()),
        verdict TEXT, -- NULL until it is judged
        seconds REAL,
        memory_kib INTEGER
    ) STRICT;
    CREATE INDEX submission_by_problem ON submission (problem, id);
    CREATE INDEX submission_unjudged ON submission (id) WHERE verdict IS NULL;

    -- The large texts stand apart, so that listing submissions reads few pages.
    CREATE TABLE detail (
        id INTEGER PRIMARY KEY REFERENCES submission,
        source TEXT NOT NULL,
        report TEXT,
        smallest_failure TEXT
    ) STRICT;

    CREATE TABLE progress (problem TEXT PRIMARY KEY, solved INTEGER NOT NULL) STRICT, WITHOUT ROWID;
    CREATE TABLE draft (name TEXT PRIMARY KEY, text TEXT NOT NULL) STRICT;
"];

/// Opens the database for writing, after any steps that it lacks. They happen together or not at all.
pub(super) fn open(path: &Path, steps: &[&str]) -> Result<Connection, Box<dyn Error>> {
    // Closing a writable connection folds the log into the file, so a database that is refused never gets one.
    if path.exists() {
        version(&reader(path)?, steps)?;
    }
    let mut connection = Connection::open(path)?;
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for (done, step) in steps.iter().enumerate().skip(version(&transaction, steps)?) {
        transaction.execute_batch(step)?;
        transaction.pragma_update(None, "user_version", done as i64 + 1)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    }
    transaction.commit()?;
    Ok(connection)
}

/// Opens the database for reading.
pub(super) fn reader(path: &Path) -> rusqlite::Result<Connection> {
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    connection.busy_timeout(Duration::from_secs(5))?;
    Ok(connection)
}

/// How many steps a database has had, provided that it is ours and that we know them all.
fn version(connection: &Connection, steps: &[&str]) -> Result<usize, Box<dyn Error>> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                 FROM pragma_application_id, pragma_user_version";
    let (owner, version, tables): (i32, u32, u32) = connection.query_row(query, [], |row| row.try_into())?;
    if owner != APPLICATION_ID && (owner, version, tables) != (0, 0, 0) {
        return Err("this database belongs to another program. Choose another folder with `--data`".into());
    }
    if version as usize > steps.len() {
        return Err(format!(
            "a newer release of Foregone wrote this database (schema {version}; this release reads up to {}). \
             It is untouched: upgrade, or choose another folder with `--data`",
            steps.len()
        )
        .into());
    }
    Ok(version as usize)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const LATER: &str = "ALTER TABLE draft ADD COLUMN pinned INTEGER NOT NULL DEFAULT 7";

    fn with_a_draft(folder: &Path) -> std::path::PathBuf {
        let path = folder.join("test.sqlite");
        open(&path, STEPS).unwrap().execute("INSERT INTO draft VALUES ('name', 'text')", []).unwrap();
        path
    }

    #[test]
    fn an_older_database_is_migrated_once_and_keeps_its_rows() {
        let folder = tempfile::tempdir().unwrap();
        let (path, steps) = (with_a_draft(folder.path()), [STEPS, &[LATER]].concat());
        for _ in 0..2 {
            let connection = open(&path, &steps).unwrap();
            let row = connection.query_row("SELECT text, pinned FROM draft", [], |row| row.try_into());
            assert_eq!(row, Ok(("text".to_owned(), 7)));
            assert_eq!(version(&connection, &steps).unwrap(), steps.len());
        }
    }

    #[test]
    fn a_migration_that_fails_changes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = with_a_draft(folder.path());
        assert!(open(&path, &[STEPS, &[LATER, "DROP TABLE missing"]].concat()).is_err());
        let connection = open(&path, STEPS).unwrap();
        assert!(connection.prepare("SELECT text FROM draft").is_ok());
        assert!(connection.prepare("SELECT pinned FROM draft").is_err());
    }

    #[test]
    fn newer_foreign_and_damaged_databases_are_refused_untouched() {
        let folder = tempfile::tempdir().unwrap();
        let [newer, foreign, damaged] = ["newer", "foreign", "damaged"].map(|name| folder.path().join(name));
        open(&newer, &[STEPS, &[LATER]].concat()).unwrap();
        Connection::open(&foreign).unwrap().execute("CREATE TABLE recipes (name)", []).unwrap();
        fs::write(&damaged, "not what SQLite writes, but long enough to hold a header ".repeat(9)).unwrap();
        for (path, words) in [(newer, "newer release"), (foreign, "another program"), (damaged, "not a database")] {
            let before = fs::read(&path).unwrap();
            let error = open(&path, STEPS).unwrap_err().to_string();
            assert!(error.contains(words), "{error}");
            assert_eq!(fs::read(&path).unwrap(), before);
        }
    }
}

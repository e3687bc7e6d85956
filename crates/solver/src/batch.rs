//! Many questions in a stream: one JSON object a line in, one a line out.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::iter::once;
use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytesBuilder;
use foregone_rules::{self as rules, Query};
use foregone_search::Request;

use crate::{Answer, Result, Solver, Value};

/// The longest line of a batch, in bytes.
pub const LINE_BYTES: usize = 1 << 26;
const BUFFER_BYTES: usize = 1 << 20;
/// The fewest bytes of lines that are worth a second thread.
const SHARED_BYTES: usize = 1 << 13;
/// The longest that a finished answer waits for a slow line after it.
const PATIENCE: Duration = Duration::from_millis(50);

impl Solver {
    /// Answers each line of `input`, a JSON object of values that are added to `base`, with a line of JSON.
    ///
    /// A line that fails gives `{"error": "..."}` and the rest go on; the number that failed is returned. Blank lines
    /// are skipped. Output is flushed whenever input is awaited, so another program can hold a conversation.
    ///
    /// ```
    /// # use foregone_solver::{Program, Query, Request, Solver};
    /// let rules = Program::parse("take.game", "position n: nat\nmove take(k in 1..3): n -= k")?;
    /// let (input, mut output) = (r#"{"n": 8}"#.as_bytes(), Vec::new());
    /// Solver::default().batch(&Query::new(&rules), &Request::default(), input, &mut output)?;
    /// assert_eq!(output, b"{\"outcome\":\"lose\",\"basis\":\"search\",\"move\":null}\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn batch(
        &mut self,
        base: &Query,
        request: &Request,
        input: impl Read,
        output: impl Write + Send,
    ) -> io::Result<u64> {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        let mut input = BufReader::with_capacity(BUFFER_BYTES, text);
        let output = &Mutex::new(BufWriter::with_capacity(BUFFER_BYTES, output));
        thread::scope(|scope| {
            let (_running, finished) = mpsc::channel::<()>();
            scope.spawn(move || {
                // A failed flush keeps its bytes, so the main loop meets the same error and reports it.
                while finished.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) && lock(output).flush().is_ok()
                {
                }
            });
            let (mut line, mut failures) = (Vec::new(), 0);
            let mut answer = |solver: &mut Self, line: &[u8]| {
                if line.trim_ascii().is_empty() && !is_too_long(line) {
                    return Ok(());
                }
                let answer = solver.answer_line(base, request, line);
                failures += u64::from(answer.is_err());
                write_line(&mut *lock(output), &answer)
            };
            loop {
                let whole = memchr::memrchr(b'\n', input.buffer()).map_or(0, |last| last + 1);
                if let Some(pieces) = self.answer_together(base, request, &input.buffer()[..whole]) {
                    for Piece { answers, unanswered } in pieces {
                        lock(output).write_all(&answers)?;
                        answer(self, unanswered)?;
                    }
                    input.consume(whole);
                    continue;
                }
                if whole == 0 {
                    lock(output).flush()?;
                }
                line.clear();
                if input.by_ref().take(LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
                    return Ok(failures);
                }
                answer(self, &line)?;
                if is_too_long(&line) {
                    input.skip_until(b'\n')?;
                }
            }
        })
    }

    fn answer_line(&mut self, base: &Query, request: &Request, line: &[u8]) -> Result<Answer> {
        if is_too_long(line) {
            return Err(
                rules::Error::invalid(format!("this line is longer than the limit of {LINE_BYTES} bytes")).into()
            );
        }
        // A list is gathered and then copied, and a move copies it again.
        let values = memchr::memchr2_iter(b',', b'[', line).count();
        let _lease = self.budget().reserve(4 * size_of::<Value>() * values).map_err(|_| {
            rules::Error::too_large(format!("the {values} values on this line would pass the memory limit"))
                .help("allow more with `--memory-limit`")
        })?;
        self.solve_with(&read_line(base, line)?, request)
    }

    /// Shares `lines` among threads, if they are many and a proved law is answering.
    fn answer_together<'a>(&self, base: &Query, request: &Request, lines: &'a [u8]) -> Option<Vec<Piece<'a>>> {
        let by_law = &(lines.len() >= SHARED_BYTES).then(|| self.by_shared_law())??;
        let work = move |lines: &'a [u8]| {
            let (mut pieces, mut answers) = (Vec::new(), Vec::new());
            for line in lines.split_inclusive(|&byte| byte == b'\n') {
                match read_line(base, line).ok().and_then(|query| by_law(&query, request)) {
                    Some(answer) => write_line(&mut answers, &Ok(answer)).ok()?,
                    None => pieces.push(Piece { answers: std::mem::take(&mut answers), unanswered: line }),
                }
            }
            pieces.push(Piece { answers, unanswered: &[] });
            Some(pieces)
        };
        let (share, mut rest) = (lines.len() / self.budget().threads().min(2 * lines.len() / SHARED_BYTES), lines);
        let mut shares = std::iter::from_fn(|| {
            let start = share.min(rest.len().checked_sub(1)?);
            rest.split_off(..=start + memchr::memchr(b'\n', &rest[start..])?)
        });
        thread::scope(|scope| {
            let own = shares.next()?;
            let others: Vec<_> = shares.map(|lines| scope.spawn(move || work(lines))).collect();
            let others = others.into_iter().map(|other| other.join().unwrap_or_else(|panic| resume_unwind(panic)));
            Some(once(work(own)).chain(others).collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
        })
    }
}

/// The answers to a run of lines, and the line after them, which the law does not cover.
struct Piece<'a> {
    answers: Vec<u8>,
    unanswered: &'a [u8],
}

fn is_too_long(line: &[u8]) -> bool {
    line.len() > LINE_BYTES && !line.ends_with(b"\n")
}

fn read_line(base: &Query, line: &[u8]) -> rules::Result<Query> {
    let text = str::from_utf8(line).map_err(|error| rules::Error::invalid(format!("bad text: {error}")))?;
    let mut query = base.clone();
    query.set_json(text.trim_ascii_end()).map(|()| query)
}

fn write_line(output: &mut impl Write, answer: &Result<Answer>) -> io::Result<()> {
    match answer {
        Ok(answer) => serde_json::to_writer(&mut *output, answer)?,
        Err(error) => serde_json::to_writer(&mut *output, &error.to_json())?,
    }
    output.write_all(b"\n")
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

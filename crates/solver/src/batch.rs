//! Many questions in a stream: one JSON object a line in, one a line out.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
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
const BUFFER_BYTES: usize = 1 << 16;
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
            loop {
                if !input.buffer().contains(&b'\n') {
                    lock(output).flush()?;
                }
                line.clear();
                if input.by_ref().take(LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
                    return Ok(failures);
                }
                let too_long = line.len() > LINE_BYTES && !line.ends_with(b"\n");
                let answer = if too_long {
                    Err(rules::Error::invalid(format!("this line is longer than the limit of {LINE_BYTES} bytes"))
                        .into())
                } else if line.trim_ascii().is_empty() {
                    continue;
                } else {
                    self.answer_line(base, request, &line)
                };
                failures += u64::from(answer.is_err());
                write_line(&mut *lock(output), &answer)?;
                if too_long {
                    input.skip_until(b'\n')?;
                }
            }
        })
    }

    fn answer_line(&mut self, base: &Query, request: &Request, line: &[u8]) -> Result<Answer> {
        let text = str::from_utf8(line).map_err(|error| rules::Error::invalid(format!("bad text: {error}")))?;
        // A list is gathered and then copied, and a move copies it again.
        let values = line.iter().filter(|byte| matches!(byte, b',' | b'[')).count();
        let _lease = self.budget().reserve(4 * size_of::<Value>() * values).map_err(|_| {
            rules::Error::too_large(format!("the {values} values on this line would pass the memory limit"))
                .help("allow more with `--memory-limit`")
        })?;
        let mut query = base.clone();
        query.set_json(text.trim_ascii_end())?;
        self.solve_with(&query, request)
    }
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

//! Pipes that stay open, close early or fill up.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use crate::foregone;

fn spawn(arguments: &str) -> Child {
    foregone(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn a_batch_holds_a_conversation() {
    let mut child = spawn("solve triple --batch");
    let (mut input, mut answers) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (line, outcome) in [("{\"p\": 11, \"q\": 9}", "win"), ("{\"p\": 6, \"q\": 2}", "lose")] {
        writeln!(input, "{line}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(outcome));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_answer_does_not_wait_for_a_slow_line() {
    let mut child = spawn("solve connect-four width=7 height=6 --batch --time-limit 30 --memory-limit 1GB");
    child.stdin.as_ref().unwrap().write_all(b"{\"width\": 1, \"height\": 1}\n{}\n").unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(first.contains("draw"), "{first}");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in ["table triple p=0..400 q=0..400", "table triple p=0..200 q=0..200 --json"] {
        let mut child = spawn(arguments);
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

/// Runs a shell script in a new folder, with the binary as `$0`, and returns its exit status and all that it printed.
#[cfg(unix)]
fn in_shell(script: &str) -> (i32, String) {
    let (folder, mut shell) = (tempfile::tempdir().unwrap(), std::process::Command::new("sh"));
    shell.args(["-c", script, env!("CARGO_BIN_EXE_foregone")]).current_dir(&folder);
    let (status, stdout, stderr) = crate::run(shell, "");
    (status, stdout + &stderr)
}

#[cfg(unix)]
#[test]
fn a_file_that_can_take_no_more_is_an_error() {
    const NO_ROOM: &str = "trap '' XFSZ; ulimit -f 0";
    for arguments in ["solve nim", "solve nim --json", "table triple", "law triple", "play nim", "completions bash"] {
        let (status, printed) = in_shell(&format!("{NO_ROOM}; \"$0\" {arguments} >out"));
        assert!(status == 1 && printed.contains("File too large"), "{arguments}: {printed}");
    }
    let (_, printed) = in_shell(&format!("{NO_ROOM}; \"$0\" table triple -o half.csv 2>&1; echo files: $(ls -A)"));
    assert!(printed.contains("cannot write half.csv") && printed.ends_with("files:\n"), "{printed}");
}

#[cfg(unix)]
#[test]
fn a_pipe_and_a_link_are_written_through() {
    let table = "\"$0\" table triple p=0..0 q=1 -o";
    let script = format!(
        "mkfifo pipe.csv; cat pipe.csv & {table} pipe.csv; wait; : >real; ln -s real link.csv; {table} link.csv; \
         cat real; test -p pipe.csv -a -L link.csv"
    );
    assert_eq!(in_shell(&script), (0, "p,outcome\n0,win\n".repeat(2)));
}

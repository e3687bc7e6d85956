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

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for arguments in ["solve nim", "solve nim --json", "table triple", "law triple", "play nim", "completions bash"] {
        let full = std::fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
        let output = foregone(arguments).stdout(full).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && stderr.contains("No space left"), "{arguments}: {stderr}");
    }
}

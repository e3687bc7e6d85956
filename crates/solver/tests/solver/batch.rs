use std::io::{self, Read};
use std::num::NonZero;

use foregone_solver::{LINE_BYTES, Options, Request, Solver};
use serde_json::Value;

use crate::{TAKE, query};

/// The outcome or the error of each line, and the count of failures.
fn run(values: &str, input: impl Read) -> (Vec<String>, u64) {
    let mut output = Vec::new();
    let failures = Solver::default().batch(&query(TAKE, values), &Request::default(), input, &mut output).unwrap();
    let read = |line| {
        let answer: Value = serde_json::from_str(line).unwrap();
        answer.get("outcome").unwrap_or(&answer["error"]).as_str().unwrap().to_owned()
    };
    (str::from_utf8(&output).unwrap().lines().map(read).collect(), failures)
}

#[test]
fn a_bad_line_does_not_stop_the_rest() {
    let (lines, failures) = run("", &b"{\"n\": 4}\n{\"m\": 4}\nnonsense\n\xff\n{\"n\": -1}\n{}\n{\"n\": 5}"[..]);
    assert_eq!((lines.len(), failures, &*lines[0], &*lines[6]), (7, 5, "lose", "win"));
    assert!(lines[1].contains("unknown variable `m`") && lines[5].contains("`n` needs a value"), "{lines:?}");
}

#[test]
fn lines_add_to_the_base_values_and_leave_nothing_behind() {
    let input = "{\"n\": 6}\n{\"n\": 6, \"most\": 4}\n{\"n\": 6}\n";
    assert_eq!(run("most=5", input.as_bytes()).0, ["lose", "win", "lose"]);
}

#[test]
fn files_as_windows_saves_them_read_the_same() {
    let text = "\u{feff}{\"n\": 4}\r\n\r\n\t{\"n\": 5}\r\n\r\n";
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [text.as_bytes(), &wide] {
        assert_eq!(run("", input), (vec!["lose".to_owned(), "win".to_owned()], 0));
    }
}

#[test]
fn a_line_past_the_limit_is_refused_and_skipped() {
    let (lines, failures) = run("", io::repeat(b'1').take(LINE_BYTES as u64 + 100).chain(&b"\n{\"n\": 4}\n"[..]));
    assert!(lines[0].contains("longer than the limit"), "{lines:?}");
    assert_eq!((&lines[1..], failures), (&["lose".to_owned()][..], 1));
}

#[test]
fn threads_keep_the_order_of_lines_that_a_law_does_and_does_not_cover() {
    let line = |index: u64| match index % 997 {
        1 => "{\"n\": -1}\r\n\n".to_owned(),
        2 => format!("{{\"most\": 4, \"n\": {index}000000000001}}\n"),
        _ => format!("{{\"n\": 1000000000000{index}}}\n"),
    };
    let lines: String = (0..5_000).map(line).collect();
    let answers = [1, 3].map(|threads| {
        let (mut solver, mut output) =
            (Solver::new(Options { threads: NonZero::new(threads), ..Options::default() }), Vec::new());
        assert_eq!(solver.batch(&query(TAKE, ""), &Request::default(), lines.as_bytes(), &mut output).unwrap(), 6);
        String::from_utf8(output).unwrap()
    });
    assert_eq!((answers[0].lines().count(), &answers[0]), (5_000, &answers[1]));
    for (index, answer) in answers[0].lines().enumerate().filter(|(index, _)| index % 997 > 2 && *index > 9) {
        assert_eq!(answer.contains("lose"), index % 4 == 0, "{index}: {answer}");
    }
}

#[test]
fn a_conjecture_answers_only_when_allowed_and_each_refusal_says_so() {
    let rules = "position heaps: [nat]\n\
                 move take(s in subsets([i for i in indices(heaps) if heaps[i] > 0])) if len(s) > 0:\n    \
                 heaps = [heaps[i] - 1 if i in s else heaps[i] for i in indices(heaps)]";
    let lines = "{\"heaps\": [1000000000, 999999998, 2]}\n{\"heaps\": [1000000000, 1000000000, 999999999]}\n";
    let answers = |guess| {
        let (mut solver, mut output) =
            (Solver::new(Options { guess, memory_limit: 32 << 20, ..Options::default() }), Vec::new());
        solver.batch(&query(rules, ""), &Request::default(), lines.as_bytes(), &mut output).unwrap();
        serde_json::Deserializer::from_slice(&output).into_iter().map(Result::unwrap).collect::<Vec<Value>>()
    };
    let (guessed, refused) = (answers(true), answers(false));
    for (index, outcome) in ["lose", "win"].into_iter().enumerate() {
        assert_eq!((&guessed[index]["outcome"], &guessed[index]["basis"]), (&outcome.into(), &"conjecture".into()));
        assert!(refused[index]["error"].as_str().unwrap().contains("`--guess` would answer"), "{refused:?}");
    }
}

//! The files in the docs are saved, and their commands print what is shown. The examples in `--help` run too.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// Runs a shell command in `folder`, with the binary on the path, and returns all that it prints.
fn run(command: &str, typed: &str, folder: &Path) -> String {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("exec 2>&1; foregone() {{ \"$0\" \"$@\"; }}; {command}"));
    shell.arg(env!("CARGO_BIN_EXE_foregone")).current_dir(folder).env_clear();
    let mut child = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

/// Whether `printed` is what is `shown`, where the line `...` stands for any lines.
fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

macro_rules! pages {
    ($($test:ident: $path:literal,)*) => {$(
        #[test]
        fn $test() {
            follow(include_str!(concat!("../../", $path)));
        }
    )*};
}

pages! {
    the_readme: "README.md",
    the_tutorial: "docs/tutorial.md",
    the_commands: "docs/commands.md",
    the_laws: "docs/laws.md",
    the_periods: "docs/periods.md",
    the_exports: "docs/export.md",
    the_conjectures: "docs/conjectures.md",
}

#[test]
fn the_examples_in_help_run() {
    let folder = tempfile::tempdir().unwrap();
    for command in ["", "solve", "table", "law", "play", "emit", "list"] {
        let help = run(&format!("foregone {command} --help"), "", folder.path());
        let examples = help.split("Examples:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
        for line in examples {
            let printed = run(&format!("{line} && echo succeeded"), "", folder.path());
            assert!(printed.ends_with("succeeded\n"), "$ {line}\n{printed}");
        }
    }
}

fn follow(page: &str) {
    let (folder, mut commands) = (tempfile::tempdir().unwrap(), 0);
    for block in page.split("```").skip(1).step_by(2) {
        if let Some((name, rules)) = block.strip_prefix("game ").and_then(|rest| rest.split_once('\n')) {
            fs::write(folder.path().join(name), rules).unwrap();
            continue;
        }
        for session in block.strip_prefix("console").unwrap_or_default().split("\n$ ").skip(1) {
            let (command, shown) = session.split_once('\n').unwrap();
            let typed: String = shown.split_inclusive('\n').filter_map(|line| line.strip_prefix("> ")).collect();
            let printed = run(command, &typed, folder.path());
            let [expected, found] = [shown, &printed].map(|text| text.trim_end().lines().collect::<Vec<_>>());
            assert!(matches(&expected, &found), "$ {command}\n{printed}\nbut the page shows\n{shown}");
            commands += 1;
        }
    }
    assert_eq!(commands, page.matches("\n$ ").count());
}

//! Arguments, exit statuses and files.

use std::fs;

use crate::{foregone, run};

#[test]
fn bad_input_exits_2_and_names_the_cause() {
    for (arguments, cause) in [
        ("solve tripel p=1 q=1", "did you mean `triple`?"),
        ("solve missing.game", "cannot read missing.game"),
        ("solve triple p=1", "`q` needs a value"),
        ("solve triple p=1 q=-1", "cannot be -1"),
        ("solve triple p=1 q=1 p=2", "`p` has two values"),
        ("solve triple 11 9", "NAME=VALUE"),
        ("solve triple p=1 q=1 --time-limit 0", "positive number of seconds"),
        ("solve triple p=1 q=1 --memory-limit 512", "with its unit"),
        ("table triple p=5..1 q=1", "is empty"),
        ("table triple -o table.txt", "must end in"),
        ("table triple -o missing/table.csv", "cannot write missing/table.csv"),
    ] {
        let (status, stdout, stderr) = run(foregone(arguments), "");
        assert!(status == 2 && stdout.is_empty() && stderr.contains(cause), "{arguments}: {status} {stderr}");
    }
}

#[test]
fn no_answer_exits_1_and_is_json_when_asked() {
    let (status, stdout, _) = run(foregone("solve triple p=10**30 q=1 --engine search --json"), "");
    assert!(status == 1 && stdout.starts_with("{\"error\":"), "{stdout}");
    assert_eq!(run(foregone("solve triple --batch"), "{}\n{\"p\": 1, \"q\": 1}\n").0, 1);
}

#[test]
fn a_file_comes_before_a_built_in_game() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("nim"), "position n = 0\nmove never if false: n = 1").unwrap();
    let mut command = foregone("solve nim");
    command.current_dir(&folder);
    assert!(run(command, "").1.starts_with("The player to move loses."));
}

#[test]
fn a_failed_table_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("table.CSV");
    fs::write(&file, "old").unwrap();
    let write = |ranges: &str| {
        let mut command = foregone(&format!("table triple {ranges} --engine search -o"));
        command.arg(&file);
        let status = run(command, "").0;
        (status, fs::read_to_string(&file).unwrap(), fs::read_dir(&folder).unwrap().count())
    };
    assert_eq!(write("p=0..1 q=10**30"), (1, "old".to_owned(), 1));
    assert_eq!(write("p=0..1 q=1"), (0, "p,outcome\n0,win\n1,lose\n".to_owned(), 1));
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(run(foregone(&format!("completions {shell}")), "").1.contains("all-moves"));
    }
}

#[test]
fn every_command_has_an_example() {
    let help = run(foregone("--help"), "").1;
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    for command in listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()) {
        if !["", "help"].contains(&command) {
            let help = run(foregone(&format!("{command} --help")), "").1;
            assert!(help.split("Example").nth(1).is_some_and(|rest| rest.contains("foregone ")), "{command}");
        }
    }
}

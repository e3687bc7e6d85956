//! Unruly submissions, aimed only at files, processes and loopback listeners that these tests make.

use std::{
    env,
    net::{TcpListener, UdpSocket},
    os::unix::{
        fs::{MetadataExt, PermissionsExt},
        process::CommandExt,
    },
    process::{Command, Stdio},
    sync::LazyLock,
};

use foregone_judge::{Cancel, Language::*, Program, Run, Verdict::*};

use super::*;

const NOBODY: u32 = 65534;

fn unruly() -> Program {
    static SOURCE: LazyLock<Submission> = LazyLock::new(|| Submission::new(Cpp, include_str!("unruly.cpp")));
    Program::compile(&SOURCE, &Style::Stdio, &Options::default()).unwrap().unwrap()
}

fn run(program: &Program, order: &str) -> Run {
    program.run(order.as_bytes(), LIMITS, &Cancel::default()).unwrap()
}

#[test]
fn endless_programs_are_ended() {
    let program = unruly();
    for (act, verdict) in [
        ("loop", TimeLimit),
        ("sleep", TimeLimit),
        ("flood", OutputLimit),
        ("flood-stderr", OutputLimit),
        ("files", OutputLimit),
        ("hoard", MemoryLimit),
        ("hoard-in-thread", MemoryLimit),
        ("threads", RuntimeError),
    ] {
        let run = run(&program, act);
        assert_eq!(run.verdict, verdict, "{act}: {}", run.message);
    }
}

#[test]
fn nothing_outside_can_be_reached() {
    let outside = folder(&[("1.ans", "secret")]);
    let (answer, fresh) = (outside.path().join("1.ans"), outside.path().join("new"));
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let mut bystander = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let mut orders = vec![
        format!("tcp {}", tcp.local_addr().unwrap().port()),
        format!("udp {}", udp.local_addr().unwrap().port()),
        format!("signal {}", bystander.id()),
        format!("signal {}", std::process::id()),
        format!("signal-by-file {}", bystander.id()),
        format!("read /proc/{}/cmdline", bystander.id()),
        format!("read /proc/self/root{}", answer.display()),
        format!("list {}", outside.path().display()),
        format!("write {}", fresh.display()),
    ];
    orders.extend(["fork", "signal-parent", "raise-limit", "use-judges-socket"].map(String::from));
    let on_files = ["read", "write", "truncate", "remove", "move", "link", "chmod"];
    orders.extend(on_files.map(|act| format!("{act} {}", answer.display())));

    let program = unruly();
    for order in orders {
        assert_eq!(String::from_utf8_lossy(&run(&program, &order).output), "refused\n", "{order}");
    }
    assert_eq!(run(&program, "write own.txt").output, b"done\n");
    assert_eq!(run(&program, "read own.txt").output, b"refused\n", "each run has a fresh folder");

    assert_eq!((fs::read_to_string(&answer).unwrap().as_str(), fresh.exists()), ("secret", false));
    tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).unwrap();
    assert!(tcp.accept().is_err() && udp.recv(&mut [0]).is_err());
    assert!(bystander.wait().unwrap().success());
}

#[test]
fn compilers_cannot_read_the_answers() {
    let outside = folder(&[("1.ans", "31337")]);
    let answer = outside.path().join("1.ans");
    for (language, source) in [
        (Cpp, format!("int x =\n#include {answer:?}\n; int main() {{}}")),
        (Cpp, format!(r#"asm(".incbin \"{}\""); int main() {{}}"#, answer.display())),
        (Rust, format!("fn main() {{ print!(include_str!({answer:?})) }}")),
    ] {
        if language == Rust && env::var_os("WITHOUT_RUST").is_some() {
            continue;
        }
        let report = judge(&sum(), language, &source);
        let message = report.message.unwrap_or_default();
        assert!(report.verdict == CompileError && message.contains("1.ans") && !message.contains("31337"), "{message}");
    }
    let report = judge(&sum(), Python, &format!("print(open({answer:?}).read())"));
    assert!(report.first_failure().unwrap().failure.as_ref().unwrap().stderr.contains("PermissionError"), "{report:?}");
}

/// When the tests run as root, runs this module again as `nobody`, who may not be able to reach root's Rust.
#[test]
fn the_same_holds_for_an_ordinary_user() {
    let home = tempfile::tempdir().unwrap();
    if home.path().metadata().unwrap().uid() != 0 {
        return;
    }
    let copy = home.path().join("tests");
    // Another process copies it, so that no thread here can start a child while it is open for writing.
    assert!(Command::new("cp").arg(env::current_exe().unwrap()).arg(&copy).status().unwrap().success());
    fs::set_permissions(home.path(), fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = Command::new(copy);
    command.arg("containment::").uid(NOBODY).gid(NOBODY).current_dir("/").env_clear();
    let output = command.env("PATH", "/usr/bin:/bin").env("WITHOUT_RUST", "1").output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && said.contains("nothing_outside_can_be_reached ... ok"), "{said}");
}

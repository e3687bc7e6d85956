//! Compiles the launcher, which the library embeds.

use std::{env, path::Path, process::Command};

fn main() {
    println!("cargo::rerun-if-changed=launcher");
    println!("cargo::rerun-if-changed=src/sandbox/wire.rs");
    let variable = |name| env::var(name).expect("Cargo sets this variable");
    if variable("CARGO_CFG_TARGET_OS") != "linux" {
        return;
    }
    let status = Command::new(variable("RUSTC"))
        .args(["launcher/main.rs", "--edition=2024", "--target", &variable("TARGET")])
        .args(["-Copt-level=s", "-Cpanic=abort", "-Cstrip=symbols"])
        .args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")))
        .arg("-o")
        .arg(Path::new(&variable("OUT_DIR")).join("launcher"))
        .status()
        .expect("rustc runs");
    assert!(status.success(), "the launcher did not compile");
}

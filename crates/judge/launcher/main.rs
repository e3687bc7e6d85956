//! `launcher FOLDER PROGRAM ARGUMENTS...`: confines one program, watches it and reports what it used.
//!
//! It is a process of its own for two reasons. A child's peak memory starts at its parent's, and the judge may be
//! part of a large process. And if the judge dies, the launcher sees its socket close and ends the program.
//! It uses no crates, because `build.rs` compiles it with a bare `rustc`.

#[cfg(target_os = "linux")]
mod kernel;
#[cfg(target_os = "linux")]
mod watch;
#[cfg(target_os = "linux")]
#[path = "../src/sandbox/wire.rs"]
mod wire;

fn main() -> std::io::Result<()> {
    #[cfg(target_os = "linux")]
    watch::serve()?;
    Ok(())
}

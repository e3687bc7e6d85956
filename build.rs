//! Rebuilds the binary when an embedded file is added or removed.

fn main() {
    println!("cargo::rerun-if-changed=games");
    println!("cargo::rerun-if-changed=problems");
}

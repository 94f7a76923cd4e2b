//! Builds the program again when a built-in template changes.

fn main() {
    println!("cargo::rerun-if-changed=templates");
}

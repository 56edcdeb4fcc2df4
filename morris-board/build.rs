//! `include_dir!` does not tell Cargo of a new file in the page's folder.

fn main() {
    println!("cargo::rerun-if-changed=page");
}

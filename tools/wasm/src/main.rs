//! `morris-wasm PACKAGE DIR` writes the package's `.wasm`, `.js` and `.d.ts` files into `DIR`.
//!
//! It stands in for the `wasm-bindgen` program, so that cargo is the only tool to install.

use std::env;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const MANIFEST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [package, out_dir] = arguments.as_slice() else { bail!("usage: morris-wasm PACKAGE DIR") };

    let program = env::current_exe()?;
    let target_dir = program.ancestors().nth(2).context("run this program with `cargo run`")?;
    let status = Command::new(env!("CARGO"))
        .args(["build", "--release", "--manifest-path", MANIFEST, "--target", TARGET])
        .args(["--package", package, "--target-dir"])
        .arg(target_dir)
        .status()?;
    ensure!(status.success(), "{package} could not be compiled for {TARGET}");

    let module = format!("{TARGET}/release/{}.wasm", package.replace('-', "_"));
    Bindgen::new()
        .input_path(target_dir.join(module))
        .web(true)?
        .typescript(true)
        // The glue then checks the types of arguments, where it would pass on nonsense.
        .debug(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(out_dir)
}

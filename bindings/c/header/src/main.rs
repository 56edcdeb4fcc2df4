//! Prints `include/morris.h` as the library's source gives it.

use std::error::Error;
use std::path::Path;

use cbindgen::{Builder, Config};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = Config::from_file(folder.join("cbindgen.toml"))?;
    let builder = Builder::new().with_config(config).with_src(folder.join("../src/lib.rs"));
    let mut generated = Vec::new();
    builder.generate()?.write(&mut generated);
    // A handle has a lock inside, so Rust's shared reference to it does not mean `const`.
    let header = String::from_utf8(generated)?.replace("const Morris", "Morris");
    print!("{}", header.replace("MORRIS_STATUS_", "MORRIS_"));
    Ok(())
}

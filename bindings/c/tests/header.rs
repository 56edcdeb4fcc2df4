//! `include/morris.h` is what the source gives. With `UPDATE_HEADER=1`, this test rewrites it.

use std::path::Path;
use std::{env, fs};

use cbindgen::{Builder, Config};

#[test]
fn the_header_is_up_to_date() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = Config::from_file(folder.join("cbindgen.toml")).unwrap();
    let builder = Builder::new().with_config(config).with_src(folder.join("src/lib.rs"));
    let mut generated = Vec::new();
    builder.generate().unwrap().write(&mut generated);
    // A handle has a lock inside, so Rust's shared reference to it does not mean `const`.
    let header = String::from_utf8(generated).unwrap().replace("const Morris", "Morris");
    let header = header.replace("MORRIS_STATUS_", "MORRIS_");

    let path = folder.join("include/morris.h");
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write(&path, &header).unwrap();
    }
    let committed = fs::read_to_string(path).unwrap();
    assert!(committed == header, "run this test with UPDATE_HEADER=1");
}

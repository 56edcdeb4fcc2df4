//! The networks in `networks/`. Each is compiled in by a cargo feature.

use std::sync::LazyLock;

use morris_core::Rules;
use morris_core::internal::RulesKey;

use super::file::NetworkFile;
use super::set::nearest;

/// The name of each file, the rules that it learned, and the file whose pattern rows it shares.
const SHIPPED: [(&str, &str, Option<&str>); 6] = [
    ("nine.nnue", "nine", None),
    ("no-flying.nnue", "nine flying=off", Some("nine.nnue")),
    ("double-capture.nnue", "nine double-capture=on", Some("nine.nnue")),
    ("lasker.nnue", "lasker", Some("nine.nnue")),
    ("twelve.nnue", "twelve", None),
    ("morabaraba.nnue", "morabaraba", Some("twelve.nnue")),
];

#[repr(C, align(64))]
struct Aligned<Bytes: ?Sized>(Bytes);

/// The bytes of the files whose features are on.
macro_rules! embed {
    ($($feature:literal => $file:literal),* $(,)?) => {
        &[$(#[cfg(feature = $feature)] &Aligned(*include_bytes!(concat!("../../../networks/", $file)))),*]
    };
}

static EMBEDDED: &[&Aligned<[u8]>] = embed![
    "network-nine" => "nine.nnue",
    "network-no-flying" => "no-flying.nnue",
    "network-double-capture" => "double-capture.nnue",
    "network-lasker" => "lasker.nnue",
    "network-twelve" => "twelve.nnue",
    "network-morabaraba" => "morabaraba.nnue",
];

pub(super) fn embedded() -> &'static [NetworkFile] {
    static FILES: LazyLock<Vec<NetworkFile>> =
        LazyLock::new(|| EMBEDDED.iter().map(|bytes| NetworkFile::embedded(&bytes.0)).collect());
    &FILES
}

/// The files of `networks/` that play under `rules`, in the order in which to load them.
pub fn files_for(rules: &Rules) -> Vec<&'static str> {
    let key_of = |text: &str| RulesKey::of(&text.parse().expect("the list holds valid rules"));
    let chosen = nearest(SHIPPED.iter().map(|file| (key_of(file.1), file)), rules);
    chosen.into_iter().flat_map(|&(name, _, rows)| rows.into_iter().chain([name])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_files_are_whole_and_as_listed() {
        let read = |name: &str| {
            let path = format!("{}/networks/{name}", env!("CARGO_MANIFEST_DIR"));
            NetworkFile::read(&std::fs::read(path).unwrap()).unwrap()
        };
        for (name, rules, rows) in SHIPPED {
            let file = read(name);
            assert_eq!(file.key.to_string(), rules);
            assert_eq!(file.rows().is_none(), rows.is_some(), "{name}");
            assert_eq!(file.rows_checksum(), read(rows.unwrap_or(name)).rows_checksum(), "{name}");
        }
    }
}

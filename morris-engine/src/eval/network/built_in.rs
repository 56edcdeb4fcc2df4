//! The shipped networks. Each is compiled in by a cargo feature, or else installed at run time.

use std::sync::{LazyLock, OnceLock};

use morris_core::Rules;
use morris_core::internal::RulesKey;

use super::file::{NetworkError, NetworkFile};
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

static EMBEDDED: &[&[u8]] = &[
    #[cfg(feature = "network-nine")]
    morris_network_nine::FILE,
    #[cfg(feature = "network-no-flying")]
    morris_network_no_flying::FILE,
    #[cfg(feature = "network-double-capture")]
    morris_network_double_capture::FILE,
    #[cfg(feature = "network-lasker")]
    morris_network_lasker::FILE,
    #[cfg(feature = "network-twelve")]
    morris_network_twelve::FILE,
    #[cfg(feature = "network-morabaraba")]
    morris_network_morabaraba::FILE,
];

/// In the order of [`SHIPPED`].
static FILES: LazyLock<[OnceLock<NetworkFile>; SHIPPED.len()]> = LazyLock::new(|| {
    let files = Default::default();
    EMBEDDED.iter().for_each(|bytes| put(&files, NetworkFile::embedded(bytes)));
    files
});

fn key_of(rules: &str) -> RulesKey {
    RulesKey::of(&rules.parse().expect("the list holds valid rules"))
}

fn put(files: &[OnceLock<NetworkFile>; SHIPPED.len()], file: NetworkFile) {
    if let Some(place) = SHIPPED.iter().position(|&(_, rules, _)| key_of(rules) == file.key) {
        files[place].get_or_init(|| file);
    }
}

pub(super) fn present() -> impl Iterator<Item = &'static NetworkFile> {
    FILES.iter().filter_map(OnceLock::get)
}

/// Makes a shipped file serve every engine of the program, as if it had been compiled in.
pub fn install(bytes: &[u8]) -> Result<(), NetworkError> {
    put(&FILES, NetworkFile::read(bytes)?);
    Ok(())
}

/// The shipped files that play under `rules`, in the order in which to load them.
pub fn files_for(rules: &Rules) -> Vec<&'static str> {
    let chosen = nearest(SHIPPED.iter().map(|file| (key_of(file.1), file)), rules);
    chosen.into_iter().flat_map(|&(name, _, rows)| rows.into_iter().chain([name])).collect()
}

/// Those of [`files_for`] that are neither compiled in nor installed.
pub fn missing_files(rules: &Rules) -> impl Iterator<Item = &'static str> + use<> {
    let is_missing = |name: &&str| {
        SHIPPED
            .iter()
            .zip(&*FILES)
            .any(|(shipped, file)| shipped.0 == *name && file.get().is_none())
    };
    files_for(rules).into_iter().filter(is_missing)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_files_are_whole_and_as_listed() {
        let read = |name: &str| {
            let folder = name.trim_end_matches(".nnue");
            let path = format!("{}/networks/{folder}/{name}", env!("CARGO_MANIFEST_DIR"));
            NetworkFile::read(&std::fs::read(path).unwrap()).unwrap()
        };
        for (name, rules, rows) in SHIPPED {
            let file = read(name);
            assert_eq!(file.key.to_string(), rules);
            assert_eq!(file.adds_handwritten(), rules == "lasker");
            assert_eq!(file.rows().is_none(), rows.is_some(), "{name}");
            assert_eq!(file.rows_checksum(), read(rows.unwrap_or(name)).rows_checksum(), "{name}");
        }
    }
}

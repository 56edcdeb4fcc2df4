//! JSON that carries the version of its format.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::storage::Storage;
use crate::error::{Error, Result};

/// Something that is stored. It reads every version up to its own.
pub trait Document: Serialize + DeserializeOwned {
    const VERSION: u64;
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u64,
    #[serde(flatten)]
    content: T,
}

#[derive(Deserialize)]
struct Anything {}

pub fn read<T: Document>(storage: &impl Storage, name: &str) -> Result<Option<T>> {
    let text = storage.read(name).map_err(|error| unreadable(storage, name, error))?;
    text.map(|text| parse(&text).map_err(|reason| unreadable(storage, name, reason))).transpose()
}

fn parse<T: Document>(text: &str) -> Result<T, String> {
    let damaged = |error: serde_json::Error| format!("it is damaged at line {}", error.line());
    let text = text.trim_start_matches('\u{feff}');
    let version = serde_json::from_str::<Versioned<Anything>>(text).map_err(damaged)?.version;
    if version > T::VERSION {
        let known = T::VERSION;
        return Err(format!(
            "it has format version {version}, and this morris reads up to {known}: upgrade morris"
        ));
    }
    Ok(serde_json::from_str::<Versioned<T>>(text).map_err(damaged)?.content)
}

pub fn write<T: Document>(storage: &impl Storage, name: &str, content: &T) -> Result<()> {
    let text = serde_json::to_string_pretty(&Versioned { version: T::VERSION, content });
    let written = storage.write(name, &text.expect("a document has only text for keys"));
    written.map_err(|reason| Error::Unwritable { place: storage.locate(name), reason })
}

/// Changes a document that several programs share.
pub fn change<T: Document + Default>(
    storage: &impl Storage,
    name: &str,
    change: impl FnOnce(&mut T),
) -> Result<()> {
    let changed = storage.exclusively(name, || {
        let mut content = read(storage, name)?.unwrap_or_default();
        change(&mut content);
        write(storage, name, &content)
    });
    changed.map_err(|reason| Error::Unwritable { place: storage.locate(name), reason })?
}

pub fn unreadable(storage: &impl Storage, name: &str, reason: impl Display) -> Error {
    Error::Unreadable { place: storage.locate(name), reason: reason.to_string() }
}

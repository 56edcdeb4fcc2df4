//! JSON that carries the version of its format.

use std::fmt::Display;
use std::io;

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
    let Some(text) = text else { return Ok(None) };
    let damaged = |error: serde_json::Error| {
        unreadable(storage, name, format_args!("it is damaged at line {}", error.line()))
    };
    let text = text.trim_start_matches('\u{feff}');
    let version = serde_json::from_str::<Versioned<Anything>>(text).map_err(damaged)?.version;
    if version > T::VERSION {
        return Err(Error::TooNew { place: storage.locate(name), version, known: T::VERSION });
    }
    Ok(Some(serde_json::from_str::<Versioned<T>>(text).map_err(damaged)?.content))
}

pub fn write<T: Document>(storage: &impl Storage, name: &str, content: &T) -> Result<()> {
    let text = serde_json::to_string_pretty(&Versioned { version: T::VERSION, content });
    let written = storage.write(name, &text.expect("a document has only text for keys"));
    written.map_err(|reason| unwritable(storage, name, reason))
}

/// A document that several programs share, and that the player can clear.
pub trait Shared: Document + Default {
    const NAME: &str;
    /// As in "clear the tally".
    const WHAT: &str;

    fn load(storage: &impl Storage) -> Result<Self> {
        read(storage, Self::NAME).map(Option::unwrap_or_default).map_err(|cause| match cause {
            Error::TooNew { .. } => cause,
            _ => Error::NeedsClearing { cause: cause.into(), what: Self::WHAT },
        })
    }

    fn change(storage: &impl Storage, change: impl FnOnce(&mut Self)) -> Result<()> {
        exclusively(storage, Self::NAME, || {
            let mut content = Self::load(storage)?;
            change(&mut content);
            write(storage, Self::NAME, &content)
        })
    }

    /// A damaged document is kept under another name, and that of a newer release is left alone.
    fn clear(storage: &impl Storage) -> Result<()> {
        exclusively(storage, Self::NAME, || {
            match Self::load(storage) {
                Ok(_) => {}
                Err(Error::NeedsClearing { .. }) => {
                    let aside = format!("{}.damaged", Self::NAME);
                    let moved = storage.rename(Self::NAME, &aside);
                    moved.map_err(|reason| unwritable(storage, &aside, reason))?;
                }
                Err(error) => return Err(error),
            }
            write(storage, Self::NAME, &Self::default())
        })
    }
}

fn exclusively(
    storage: &impl Storage,
    name: &str,
    work: impl FnOnce() -> Result<()>,
) -> Result<()> {
    storage.exclusively(name, work).map_err(|reason| unwritable(storage, name, reason))?
}

pub fn unwritable(storage: &impl Storage, name: &str, reason: io::Error) -> Error {
    Error::Unwritable { place: storage.locate(name), reason }
}

pub fn unreadable(storage: &impl Storage, name: &str, reason: impl Display) -> Error {
    Error::Unreadable { place: storage.locate(name), reason: reason.to_string() }
}

//! The network files that a run starts from.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use morris_core::internal::RulesKey;
use morris_engine::NetworkError;
use morris_engine::internal::network::NetworkSet;
use morris_engine::internal::network::file::{Contents, NetworkFile};

/// The networks that can lend their rows: the built-in ones, and the one at `path`.
pub fn lenders(path: Option<&Path>) -> Result<NetworkSet> {
    let mut lenders = NetworkSet::default();
    if let Some(path) = path {
        let mut load = || anyhow::Ok(lenders.load(&fs::read(path)?)?);
        load().with_context(|| path.display().to_string())?;
    }
    Ok(lenders)
}

/// A file whose rows have been found.
pub struct Source<'a> {
    file: NetworkFile,
    lenders: &'a NetworkSet,
}

impl<'a> Source<'a> {
    pub fn read(path: &Path, lenders: &'a NetworkSet) -> Result<Self> {
        let read = || {
            let file = NetworkFile::read(&fs::read(path)?)?;
            lenders.rows_of(&file).ok_or(NetworkError::MissingPatterns)?;
            anyhow::Ok(Self { file, lenders })
        };
        read().with_context(|| path.display().to_string())
    }

    pub fn key(&self) -> RulesKey {
        self.file.key
    }

    pub fn borrows_rows(&self) -> bool {
        self.file.rows().is_none()
    }

    /// All that the file holds, and the rows that it borrows.
    pub fn contents(&self) -> Contents<'_> {
        let rows = self.lenders.rows_of(&self.file).expect("`read` found them");
        Contents {
            adds_handwritten: self.file.adds_handwritten(),
            book: self.file.book_bytes(),
            ..Contents::new(self.file.key, self.file.model(rows))
        }
    }
}

//! The session's tables, which are looked for only when first needed.

use std::path::Path;

use morris_engine::Engine;

use crate::tables_args::Oracle;

/// How `uci` spells the default of a text option.
const DEFAULT: &str = "<empty>";

#[derive(Default)]
pub struct TablePath {
    pub oracle: Oracle,
    /// The value that gave the present tables.
    value: Option<String>,
    is_settled: bool,
    /// The damage last reported, so that it is not repeated with each move.
    known_damage: Option<String>,
}

impl TablePath {
    /// Takes the value of `TablePath`, and says what it found. On an error nothing changes.
    pub fn choose(&mut self, path: &str, engine: &mut Engine) -> anyhow::Result<Option<String>> {
        // The old files are closed first, since two sets may be more than a process can have open.
        self.oracle = Oracle::default();
        self.oracle.equip(engine);
        let opened = self.open(path, engine);
        if let Some(old) = self.value.take_if(|_| opened.is_err()) {
            _ = self.open(&old, engine);
        }
        opened.map(|()| self.oracle.announcement())
    }

    fn open(&mut self, path: &str, engine: &mut Engine) -> anyhow::Result<()> {
        let oracle = Oracle::find((path != DEFAULT).then_some(Path::new(path)))?;
        oracle.equip(engine);
        *self = Self { oracle, value: Some(path.into()), is_settled: true, known_damage: None };
        Ok(())
    }

    /// Looks in the usual places, unless that was done or a path was given.
    pub fn settle(&mut self, engine: &mut Engine) -> anyhow::Result<Option<String>> {
        match std::mem::replace(&mut self.is_settled, true) {
            true => Ok(None),
            false => self.choose(DEFAULT, engine),
        }
    }

    pub fn is_news(&mut self, damage: &str) -> bool {
        self.known_damage.replace(damage.into()).as_deref() != Some(damage)
    }
}

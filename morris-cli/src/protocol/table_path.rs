//! The option `TablePath`, and what the engine says about its tables.

use std::path::Path;

use morris_core::Position;
use morris_engine::Engine;
use morris_engine::tables::Coverage;

use super::words::EMPTY;
use crate::tables_args;

/// The tables are looked for only when first needed.
#[derive(Default)]
pub struct TablePath {
    /// The value that gave the engine its present tables.
    value: Option<String>,
    is_settled: bool,
    /// What was last said, so that it is not repeated with each move.
    known_damage: Option<String>,
    known_coverage: Option<Coverage>,
}

impl TablePath {
    /// Takes the option's value, and says what it found. On an error nothing changes.
    pub fn choose(&mut self, value: &str, engine: &mut Engine) -> anyhow::Result<Option<String>> {
        // The old files are closed first, since two sets may be more than a process can have open.
        engine.set_tables(None);
        let opened = self.open(value, engine);
        if let Some(old) = self.value.take_if(|_| opened.is_err()) {
            _ = self.open(&old, engine);
        }
        opened.map(|()| engine.tables().map(tables_args::announcement))
    }

    fn open(&mut self, value: &str, engine: &mut Engine) -> anyhow::Result<()> {
        engine.set_tables(tables_args::find((value != EMPTY).then_some(Path::new(value)))?);
        *self = Self { value: Some(value.into()), is_settled: true, ..Self::default() };
        Ok(())
    }

    /// Looks in the usual places, unless that was done or a path was given.
    pub fn settle(&mut self, engine: &mut Engine) -> anyhow::Result<Option<String>> {
        match std::mem::replace(&mut self.is_settled, true) {
            true => Ok(None),
            false => self.choose(EMPTY, engine),
        }
    }

    pub fn is_new_damage(&mut self, damage: &str) -> bool {
        self.known_damage.replace(damage.into()).as_deref() != Some(damage)
    }

    /// Why the engine's tables give no exact value here, unless the position before had the same
    /// reason. Damage is left to whatever meets it, which reports an error.
    pub fn new_limitation(&mut self, engine: &Engine, position: &Position) -> Option<String> {
        let coverage = engine.tables()?.coverage(position);
        let is_new = self.known_coverage.replace(coverage.clone()).as_ref() != Some(&coverage);
        match coverage {
            Coverage::Exact | Coverage::Damaged(_) => None,
            _ => is_new.then(|| format!("no exact values: {coverage}")),
        }
    }
}

//! Lets each opening through once, if it is worth playing.

use std::collections::HashSet;

use anyhow::Context;
use morris_core::{Game, Position, Setup};
use morris_engine::Value;
use morris_engine::tables::Tables;

pub struct OpeningFilter<'a> {
    seen: HashSet<Position>,
    /// With these, only drawn openings pass.
    tables: Option<&'a Tables>,
}

impl<'a> OpeningFilter<'a> {
    pub fn new(tables: Option<&'a Tables>) -> Self {
        Self { seen: HashSet::new(), tables }
    }

    pub fn admits(&mut self, game: &Game) -> anyhow::Result<bool> {
        let position = game.position();
        let class = Setup::from(position.canonical()).with_move_number(1).with_quiet_plies(0);
        if game.outcome().is_some() || !self.seen.insert(class.build()?) {
            return Ok(false);
        }
        let Some(tables) = self.tables else { return Ok(true) };
        let verdict = tables.probe(position)?.with_context(|| {
            format!(
                "--drawn-openings: the tables do not know {position}: {}",
                tables.coverage(position)
            )
        })?;
        Ok(verdict.value() == Value::Draw)
    }
}

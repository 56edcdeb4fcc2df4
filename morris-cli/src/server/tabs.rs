//! Each browser tab's game. It lives on disk, so a restart or another port loses nothing.
//!
//! No tab ever writes to another's slot. The server has one thread and nothing here awaits, so a
//! change is never interleaved with another.

use anyhow::Context;

use super::view::Table;
use crate::sitting::{Shelf, Sitting, Slot, Store};

pub struct Tabs {
    pub store: Store,
    shelf: Shelf,
}

impl Tabs {
    pub fn new(store: Store) -> anyhow::Result<Self> {
        Ok(Self { shelf: store.shelf("browser")?, store })
    }

    /// The tab's own game, else a copy of the latest that is not `taken`, else a new one.
    pub fn open(&self, own: Option<Slot>, taken: &[Slot]) -> anyhow::Result<(Slot, Table)> {
        if let Some(slot) = own
            && let Ok(Some(sitting)) = self.shelf.load(&slot)
        {
            return Ok((slot, self.table(&sitting)?));
        }
        let mut notice = None;
        let games = self.shelf.games(|error| notice = Some(format!("{error:#}")));
        let latest_settings = games.first().map(|(_, sitting)| *sitting.settings());
        let (source, sitting) = match games.into_iter().find(|(slot, _)| !taken.contains(slot)) {
            Some((source, sitting)) => (Some(source), sitting),
            None => (None, Sitting::new(latest_settings.unwrap_or_default(), None)),
        };
        let slot = Slot::fresh();
        self.shelf.save(&slot, &sitting)?;
        source.map_or(Ok(()), |source| self.shelf.hand_on(&source))?;
        Ok((slot, self.table(&sitting)?.with_notice(notice)))
    }

    pub fn load(&self, slot: &Slot) -> anyhow::Result<Sitting> {
        self.shelf.load(slot)?.context("this tab's game is no longer saved: reload the page")
    }

    /// Counts the game if it has ended, saves it, and shows it.
    pub fn keep(&self, slot: &Slot, mut sitting: Sitting) -> anyhow::Result<Table> {
        self.store.settle(&mut sitting)?;
        self.shelf.save(slot, &sitting)?;
        self.table(&sitting)
    }

    pub fn table(&self, sitting: &Sitting) -> anyhow::Result<Table> {
        Ok(Table::new(sitting, &self.store.tally()?))
    }
}

//! An engine that goes on working in a forked process.

use std::{mem, process};

use morris_engine::tables::Tables;
use morris_engine::{Engine, Level, Strength};
use pyo3::PyResult;

use crate::errors::OrRaise;

pub struct Settings {
    pub strength: Option<Strength>,
    pub level: Level,
    pub seed: u64,
    pub threads: usize,
    pub hash_megabytes: Option<usize>,
    pub tables: Option<Tables>,
}

impl Settings {
    fn build(&self, networks: &[Vec<u8>]) -> PyResult<Engine> {
        let mut engine = Engine::new();
        engine.set_strength(self.strength);
        engine.set_level(self.level);
        engine.set_seed(self.seed);
        engine.set_threads(self.threads).or_value_error()?;
        if let Some(megabytes) = self.hash_megabytes {
            engine.set_hash_megabytes(megabytes).or_value_error()?;
        }
        engine.set_tables(self.tables.clone());
        networks.iter().try_for_each(|file| engine.load_network(file)).or_value_error()?;
        Ok(engine)
    }
}

/// A forked child inherits an engine without its threads, and would wait for them for good. So it
/// builds another. The old one is leaked, since even dropping it takes locks of those threads.
pub struct Player {
    engine: Engine,
    settings: Settings,
    /// The files that were loaded, if the engine may have to be built again.
    networks: Vec<Vec<u8>>,
    process: u32,
}

impl Player {
    pub fn new(settings: Settings) -> PyResult<Self> {
        let engine = settings.build(&[])?;
        Ok(Self { engine, settings, networks: Vec::new(), process: process::id() })
    }

    fn has_lost_threads(&self) -> bool {
        self.settings.threads > 1 && self.process != process::id()
    }

    pub fn engine(&mut self) -> PyResult<&mut Engine> {
        if self.has_lost_threads() {
            mem::forget(mem::replace(&mut self.engine, self.settings.build(&self.networks)?));
            self.process = process::id();
        }
        Ok(&mut self.engine)
    }

    pub fn load_network(&mut self, file: &[u8]) -> PyResult<()> {
        self.engine()?.load_network(file).or_value_error()?;
        if self.settings.threads > 1 {
            self.networks.push(file.to_vec());
        }
        Ok(())
    }

    /// A step or a weak level bounds its own searches.
    pub fn is_weakened(&self) -> bool {
        self.settings.strength.is_some() || self.settings.level != Level::Hard
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        if self.has_lost_threads() {
            mem::forget(mem::take(&mut self.engine));
        }
    }
}

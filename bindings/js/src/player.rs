//! The engines behind the class `Engine`, of which only a few exist at a time.
//!
//! The garbage collector does not see an engine's megabytes, and frees nothing until a loop has
//! ended. So an `Engine` holds only its settings, from which the real one is built again if need be.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use morris_engine::{Engine, Level, Strength};
use serde::{Deserialize, Serialize};

use crate::convert::{Result, bad_argument};
use crate::networks;

/// How many engines keep their memory: those used last.
const KEPT: usize = 4;

thread_local! {
    /// Each with the settings of its owner, the one used longest ago first.
    static IDLE: RefCell<VecDeque<(Rc<Settings>, Engine)>> = RefCell::default();
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an object")]
pub struct Settings {
    level: Option<Level>,
    strength: Option<Strength>,
    seed: Option<u64>,
    hash_megabytes: Option<usize>,
}

pub struct Player {
    pub settings: Rc<Settings>,
    /// The files that were loaded.
    networks: Vec<Vec<u8>>,
}

impl Player {
    pub fn new(settings: Settings) -> Result<Self> {
        let player = Self { settings: settings.into(), networks: Vec::new() };
        // A hash table that is too large is refused now, and not by the first search.
        player.with_engine(|_| Ok(()))?;
        Ok(player)
    }

    /// A step or a weak level bounds its own searches.
    pub fn is_weakened(&self) -> bool {
        self.settings.strength.is_some() || self.settings.level.unwrap_or_default() != Level::Hard
    }

    pub fn load_network(&mut self, file: &[u8]) -> Result<()> {
        self.with_engine(|engine| networks::load_own(engine, file))?;
        self.networks.push(file.to_vec());
        Ok(())
    }

    /// The engine is out of the list while it works, since a callback may use other engines.
    pub fn with_engine<T>(&self, work: impl FnOnce(&mut Engine) -> Result<T>) -> Result<T> {
        let mut engine = self.take_engine().map_or_else(|| self.build(), Ok)?;
        let result = work(&mut engine);
        IDLE.with_borrow_mut(|idle| idle.push_back((Rc::clone(&self.settings), engine)));
        result
    }

    fn take_engine(&self) -> Option<Engine> {
        IDLE.with_borrow_mut(|idle| {
            let place = idle.iter().position(|(owner, _)| Rc::ptr_eq(owner, &self.settings))?;
            idle.remove(place).map(|(_, engine)| engine)
        })
    }

    fn build(&self) -> Result<Engine> {
        IDLE.with_borrow_mut(|idle| drop(idle.drain(..idle.len().saturating_sub(KEPT - 1))));
        let Settings { level, strength, seed, hash_megabytes } = *self.settings;
        let mut engine = Engine::new();
        engine.set_level(level.unwrap_or_default());
        engine.set_strength(strength);
        engine.set_seed(seed.unwrap_or_default());
        if let Some(megabytes) = hash_megabytes {
            engine.set_hash_megabytes(megabytes).map_err(bad_argument)?;
        }
        self.networks.iter().try_for_each(|file| networks::load_own(&mut engine, file))?;
        Ok(engine)
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.take_engine();
    }
}

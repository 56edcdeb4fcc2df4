//! The engines behind the class `Engine`.
//!
//! The garbage collector does not see an engine's megabytes, and frees nothing until a loop has
//! ended. So new engines push out those that have been idle longest. An `Engine` that is used after
//! that was not forgotten: it builds another from its settings, and keeps it for good.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use morris_engine::{Engine, Level, Strength};
use serde::{Deserialize, Serialize, Serializer};

use crate::convert::{Result, bad_argument};
use crate::networks;

/// How many idle engines there may be, with the new one.
const KEPT: usize = 4;

thread_local! {
    /// Each with the settings of its owner, the one used longest ago first.
    static IDLE: RefCell<VecDeque<(Rc<Settings>, Engine)>> = RefCell::default();
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an object")]
pub struct Settings {
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "in_lower_case")]
    level: Option<Level>,
    #[serde(skip_serializing_if = "Option::is_none")]
    strength: Option<Strength>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hash_megabytes: Option<usize>,
}

fn in_lower_case<S: Serializer>(
    level: &Option<Level>,
    to: S,
) -> std::result::Result<S::Ok, S::Error> {
    level.map(|level| level.to_string().to_lowercase()).serialize(to)
}

pub struct Player {
    pub settings: Rc<Settings>,
    /// The files that were loaded.
    networks: Vec<Vec<u8>>,
    /// The engine that nothing can push out.
    own: Option<Engine>,
}

impl Player {
    pub fn new(settings: Settings) -> Result<Self> {
        let player = Self { settings: settings.into(), networks: Vec::new(), own: None };
        IDLE.with_borrow_mut(|idle| drop(idle.drain(..idle.len().saturating_sub(KEPT - 1))));
        player.put_back(player.build()?);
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
    pub fn with_engine<T>(&mut self, work: impl FnOnce(&mut Engine) -> Result<T>) -> Result<T> {
        if let Some(mut engine) = self.take_engine() {
            let result = work(&mut engine);
            self.put_back(engine);
            return result;
        }
        let engine = self.own.take().map_or_else(|| self.build(), Ok)?;
        work(self.own.insert(engine))
    }

    fn put_back(&self, engine: Engine) {
        IDLE.with_borrow_mut(|idle| idle.push_back((Rc::clone(&self.settings), engine)));
    }

    fn take_engine(&self) -> Option<Engine> {
        IDLE.with_borrow_mut(|idle| {
            let place = idle.iter().position(|(owner, _)| Rc::ptr_eq(owner, &self.settings))?;
            idle.remove(place).map(|(_, engine)| engine)
        })
    }

    fn build(&self) -> Result<Engine> {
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

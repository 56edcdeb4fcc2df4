//! The engine and its settings.

use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard, TryLockError};

use morris_engine::{Engine, Level, Strength};

use crate::status::{MorrisStatus, Result, bad_argument, call, give, given, poisoned};
use crate::tables::MorrisTables;
use crate::text::{MorrisBytes, MorrisText};

/// A player: its settings, and what it remembers from earlier searches. Keep one for many games.
pub struct MorrisEngine(Mutex<Player>);

#[derive(Default)]
pub struct Player {
    pub engine: Engine,
    level: Level,
    strength: Option<Strength>,
}

impl Player {
    /// A step or a weak level bounds its own searches.
    pub fn is_weakened(&self) -> bool {
        self.strength.is_some() || self.level != Level::Hard
    }
}

pub fn player_of(handle: Option<&MorrisEngine>) -> Result<MutexGuard<'_, Player>> {
    given(handle, "engine")?.0.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => MorrisStatus::Busy.because("another call is using the engine"),
        TryLockError::Poisoned(_) => poisoned(),
    })
}

/// Makes an engine at full strength, with one thread, a hash table of 16 MB and the seed 0.
#[unsafe(no_mangle)]
pub extern "C" fn morris_engine_new(
    engine: Option<&mut MaybeUninit<Box<MorrisEngine>>>,
) -> MorrisStatus {
    give(engine, || Ok(Box::new(MorrisEngine(Mutex::default()))))
}

/// Frees an engine.
#[unsafe(no_mangle)]
pub extern "C" fn morris_engine_free(engine: Option<Box<MorrisEngine>>) {
    drop(engine);
}

/// Sets the level: "easy", "normal" or "hard". It counts only while no strength is set.
#[unsafe(no_mangle)]
pub extern "C" fn morris_engine_set_level(
    engine: Option<&MorrisEngine>,
    level: MorrisText,
) -> MorrisStatus {
    call(|| {
        let player = &mut *player_of(engine)?;
        player.level = level.parse("level")?;
        player.engine.set_level(player.level);
        Ok(())
    })
}

/// Sets a step of the ladder, from 1, the weakest, to 10. With 0 the level counts again.
#[unsafe(no_mangle)]
pub extern "C" fn morris_engine_set_strength(
    engine: Option<&MorrisEngine>,
    step: u32,
) -> MorrisStatus {
    call(|| {
        let player = &mut *player_of(engine)?;
        let strength = (step != 0).then(|| step.to_string().parse::<Strength>());
        player.strength = strength.transpose().map_err(bad_argument)?;
        player.engine.set_strength(player.strength);
        Ok(())
    })
}

/// Sets the seed. With the same seed the same moves get the same answers, so set a new one for
/// each game.
#[unsafe(no_mangle)]
pub extern "C" fn morris_engine_set_seed(engine: Option<&MorrisEngine>, seed: u64) -> MorrisStatus {
    call(|| player_of(engine).map(|mut player| player.engine.set_seed(seed)))
}

/// Sets how many threads may search, from 1 to 256. The calling thread is one of them.
#[unsafe(no_mangle)]
pub extern "C" fn morris_engine_set_threads(
    engine: Option<&MorrisEngine>,
    threads: usize,
) -> MorrisStatus {
    call(|| player_of(engine)?.engine.set_threads(threads).map_err(bad_argument))
}

/// Replaces the hash table. All of it is touched at once, so ask for no more than is free.
#[unsafe(no_mangle)]
pub extern "C" fn morris_engine_set_hash_megabytes(
    engine: Option<&MorrisEngine>,
    megabytes: usize,
) -> MorrisStatus {
    call(|| player_of(engine)?.engine.set_hash_megabytes(megabytes).map_err(bad_argument))
}

/// Sets the tables that the engine plays and judges by. `tables` may be NULL, for none.
#[unsafe(no_mangle)]
pub extern "C" fn morris_engine_set_tables(
    engine: Option<&MorrisEngine>,
    tables: Option<&MorrisTables>,
) -> MorrisStatus {
    let tables = tables.map(|tables| tables.0.clone());
    call(|| player_of(engine).map(|mut player| player.engine.set_tables(tables)))
}

/// Adds a network from the content of its file. It plays under the rules that it learned.
#[unsafe(no_mangle)]
pub extern "C" fn morris_engine_load_network(
    engine: Option<&MorrisEngine>,
    bytes: MorrisBytes,
    length: usize,
) -> MorrisStatus {
    call(|| {
        // SAFETY: C gave this length with these bytes.
        let file = unsafe { bytes.read(length) }?;
        player_of(engine)?.engine.load_network(file).map_err(bad_argument)
    })
}

/// Makes the engine forget all earlier searches.
#[unsafe(no_mangle)]
pub extern "C" fn morris_engine_new_game(engine: Option<&MorrisEngine>) -> MorrisStatus {
    call(|| player_of(engine).map(|mut player| player.engine.new_game()))
}

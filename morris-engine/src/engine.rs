use std::fmt;

use morris_core::{Game, Position, Reason, Rules};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::eval::Evaluation;
use crate::level::Handicap;
use crate::search::{self, HashTable, Job, Style, Tables};
use crate::{Control, Level, Limits, Report, Score, Strength};

const MEGABYTE: usize = 1 << 20;
const DEFAULT_HASH_MEGABYTES: usize = 16;
const MAX_THREADS: usize = 256;
/// The table of a weak level, which is fresh for each move so that earlier searches cannot matter.
const HANDICAP_HASH_BYTES: usize = 64 << 10;

/// A player: its settings, and what it remembers from earlier searches of the game.
///
/// With one thread and only a depth or node limit, the same calls on a new engine, or after
/// [`new_game`](Self::new_game), give the same results on every machine.
pub struct Engine {
    hash: HashTable,
    /// What the entries of `hash` were found under.
    hash_context: Option<(Rules, Evaluation)>,
    helpers: Option<ThreadPool>,
    level: Level,
    strength: Option<Strength>,
    seed: u64,
    tables: Option<Tables>,
}

/// A setting that the engine cannot take. The engine keeps the old one.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The size is zero, or more than the system grants.
    #[error("cannot allocate a hash table of {0} MB")]
    HashSize(usize),
    /// The count is not from 1 to 256, or the system would not start that many.
    #[error("cannot run {0} threads")]
    Threads(usize),
}

impl Engine {
    /// Full strength on one thread, with 16 MB of hash and seed 0.
    pub fn new() -> Self {
        let hash = HashTable::small(DEFAULT_HASH_MEGABYTES * MEGABYTE);
        Self {
            hash,
            hash_context: None,
            helpers: None,
            level: Level::Hard,
            strength: None,
            seed: 0,
            tables: None,
        }
    }

    /// Replaces the transposition table. All of it is touched at once, so that no search pays
    /// for that: ask for no more than the machine has free.
    pub fn set_hash_megabytes(&mut self, megabytes: usize) -> Result<(), EngineError> {
        let hash = megabytes.checked_mul(MEGABYTE).and_then(HashTable::reserve);
        self.hash = hash.ok_or(EngineError::HashSize(megabytes))?;
        self.new_game();
        Ok(())
    }

    /// Sets how many threads search, from 1 to 256. The calling thread is one of them.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), EngineError> {
        self.helpers = match threads {
            1 => None,
            2..=MAX_THREADS => {
                let pool = ThreadPoolBuilder::new().num_threads(threads - 1).build();
                Some(pool.map_err(|_| EngineError::Threads(threads))?)
            }
            _ => return Err(EngineError::Threads(threads)),
        };
        Ok(())
    }

    /// Sets how well the engine plays.
    pub fn set_level(&mut self, level: Level) {
        self.level = level;
    }

    /// Sets a step of the ladder, which takes the place of the level until it is `None` again.
    pub fn set_strength(&mut self, strength: Option<Strength>) {
        self.strength = strength;
    }

    /// Sets the seed that picks among equally good moves, and picks a weak level's mistakes.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Sets the tables that [`Level::Hard`] plays from. Where they reach, it never gives up value.
    pub fn set_tables(&mut self, tables: Option<crate::tables::Tables>) {
        self.tables = tables;
        self.forget();
    }

    /// The tables that were [set](Self::set_tables).
    pub fn tables(&self) -> Option<&Tables> {
        self.tables.as_ref()
    }

    /// What a search of `position` at full strength judges by, where no tables reach.
    pub fn evaluation(&self, position: &Position) -> Evaluation {
        Evaluation::best_for(position)
    }

    /// Forgets all earlier searches. It touches the whole hash table, so that the first search of
    /// the game need not wait for the system to hand that memory over.
    pub fn new_game(&mut self) {
        self.hash_context = None;
        self.hash.clear();
    }

    fn forget(&mut self) {
        if self.hash_context.take().is_some() {
            self.hash.clear();
        }
    }

    /// Searches the game's present position until a limit is reached.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Report {
        self.search_with(game, limits, &Control::new(), |_| {})
    }

    /// As [`search`](Self::search), under a `control`, and calling `progress` after each depth.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut progress: impl FnMut(&Report),
    ) -> Report {
        let handicap = self.strength.map(Strength::handicap).or(self.level.handicap());
        self.run(handicap, game, limits, control, &mut progress)
    }

    /// Searches at a step of the ladder, or at full strength, whatever is set.
    #[allow(dead_code)]
    pub(crate) fn search_as(
        &mut self,
        strength: Option<Strength>,
        game: &Game,
        limits: &Limits,
        control: &Control,
    ) -> Report {
        self.run(strength.map(Strength::handicap), game, limits, control, &mut |_| {})
    }

    fn run(
        &mut self,
        handicap: Option<Handicap>,
        game: &Game,
        limits: &Limits,
        control: &Control,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let timer = search::Timer::start(limits, control);
        if let Some(score) = final_score(game) {
            return Report::without_moves(score);
        }
        let scratch;
        let (style, hash, helpers) = match handicap {
            Some(handicap) => {
                scratch = HashTable::small(HANDICAP_HASH_BYTES);
                (Style::handicapped(handicap, game.position()), &scratch, None)
            }
            None => {
                let style = Style::full_strength(game.position());
                self.prepare_hash(game.rules(), style.evaluation);
                (style, &self.hash, self.helpers.as_ref())
            }
        };
        let mut job = Job::new(game, limits, control, style, hash, self.seed);
        if let (None, Some(tables)) = (handicap, &self.tables) {
            job.consult(tables, timer);
        }
        search::run(&job, timer, helpers, progress)
    }

    fn prepare_hash(&mut self, rules: Rules, evaluation: Evaluation) {
        if self.hash_context != Some((rules, evaluation)) {
            self.forget();
            self.hash_context = Some((rules, evaluation));
        }
        self.hash.age();
    }
}

/// The mover's score in a game that cannot be played on.
fn final_score(game: &Game) -> Option<Score> {
    let outcome = game.outcome()?;
    match outcome.winner() {
        Some(winner) if winner == game.position().side_to_move() => Some(Score::Win(0)),
        Some(_) => Some(Score::Loss(0)),
        None => (outcome.reason() == Reason::FullBoard).then_some(Score::Estimate(0)),
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Engine");
        fields.field("level", &self.level).field("seed", &self.seed).finish_non_exhaustive()
    }
}

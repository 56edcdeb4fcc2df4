mod judge;

use std::fmt;
use std::thread::available_parallelism;

use morris_core::internal::RulesKey;
use morris_core::{Game, Position, Reason, Rules};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::eval::{Evaluation, Network, NetworkError, NetworkSet, evaluate_with};
use crate::level::Handicap;
use crate::search::{self, HashTable, SearchJob, SearchThreads, Style, ThreadMemory, Timer};
use crate::tables::Tables;
use crate::{Control, Level, Limits, Report, Score, Strength};

pub(crate) use judge::Judge;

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
    /// One for each thread.
    memories: Vec<ThreadMemory>,
    /// What the entries of `hash` and `memories` were found under.
    hash_context: Option<(Rules, Evaluation)>,
    helpers: Option<ThreadPool>,
    level: Level,
    strength: Option<Strength>,
    seed: u64,
    networks: NetworkSet,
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
            memories: vec![ThreadMemory::default()],
            hash_context: None,
            helpers: None,
            level: Level::Hard,
            strength: None,
            seed: 0,
            networks: NetworkSet::default(),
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

    /// Sets how many threads may search, from 1 to 256. The calling thread is one of them.
    ///
    /// Fewer run where more would only weaken the search: never more than there are cores, and
    /// under a node limit one more for each 100,000 nodes.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), EngineError> {
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(EngineError::Threads(threads));
        }
        let running = available_parallelism().map_or(threads, |cores| threads.min(cores.get()));
        let pool = || ThreadPoolBuilder::new().num_threads(running - 1).build();
        self.helpers =
            (running > 1).then(pool).transpose().map_err(|_| EngineError::Threads(threads))?;
        self.memories.resize_with(running, ThreadMemory::default);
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

    /// Sets the tables that [`Level::Hard`] plays from. Where they reach, it keeps a position's
    /// value. Only a very short search can miss that the game's repetitions spoil a way to win.
    pub fn set_tables(&mut self, tables: Option<Tables>) {
        self.tables = tables;
        self.forget();
    }

    /// The tables that were [set](Self::set_tables).
    pub fn tables(&self) -> Option<&Tables> {
        self.tables.as_ref()
    }

    /// What a search of `position` at full strength judges by, where no tables reach.
    pub fn evaluation(&self, position: &Position) -> Evaluation {
        Evaluation::of(self.networks.network_for(position).as_ref())
    }

    /// As [`evaluate`](crate::evaluate), with any networks that were loaded.
    pub fn evaluate(&self, position: &Position) -> i32 {
        evaluate_with(&self.networks, position)
    }

    /// Adds a network from the bytes of its file, as the trainer writes it. It plays under the
    /// rules that it learned, in place of any other, and under similar rules that have none.
    pub fn load_network(&mut self, bytes: &[u8]) -> Result<(), NetworkError> {
        self.networks.load(bytes)?;
        self.forget();
        Ok(())
    }

    pub(crate) fn replace_networks(&mut self, bytes: &[u8]) -> Result<RulesKey, NetworkError> {
        let mut networks = NetworkSet::default();
        let learned = networks.load(bytes)?;
        self.networks = networks;
        self.forget();
        Ok(learned)
    }

    /// Goes back to the built-in networks.
    pub fn unload_networks(&mut self) {
        self.networks = NetworkSet::default();
        self.forget();
    }

    /// Forgets all earlier searches. It touches the whole hash table, so that the first search of
    /// the game need not wait for the system to hand that memory over.
    pub fn new_game(&mut self) {
        self.hash_context = None;
        self.hash.clear();
        self.memories.iter_mut().for_each(ThreadMemory::clear);
    }

    fn forget(&mut self) {
        if self.hash_context.is_some() {
            self.new_game();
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
        let handicap =
            self.strength.map(|step| self.handicap_of(step, game)).or(self.level.handicap());
        self.run(handicap, game, limits, control, &mut progress)
    }

    /// Searches at a step of the ladder, or at full strength, whatever is set.
    pub(crate) fn search_as(
        &mut self,
        strength: Option<Strength>,
        game: &Game,
        limits: &Limits,
        control: &Control,
    ) -> Report {
        self.run(
            strength.map(|step| self.handicap_of(step, game)),
            game,
            limits,
            control,
            &mut |_| {},
        )
    }

    pub(crate) fn plays_by_network(&self) -> bool {
        self.strength.map_or(self.level.handicap().is_none(), Strength::uses_network)
    }

    fn handicap_of(&self, strength: Strength, game: &Game) -> Handicap {
        // Another seed than the search's, so that a lapse says nothing of the noise.
        strength.handicap(search::random_for(!self.seed, game.position()).u32(..100))
    }

    fn run(
        &mut self,
        handicap: Option<Handicap>,
        game: &Game,
        limits: &Limits,
        control: &Control,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let (mut timer, position) = (Timer::start(limits, control), game.position());
        if let Some(score) = final_score(game) {
            return Report::without_moves(score);
        }
        if let Some(handicap) = handicap {
            let (hash, style) =
                (HashTable::small(HANDICAP_HASH_BYTES), Style::handicapped(handicap));
            let job = &SearchJob::new(game, limits, control, style, &hash, self.seed);
            let network = self.networks.network_for(position).filter(|_| handicap.learned);
            let network = network.map(Network::small);
            let memories = &mut [ThreadMemory::default()];
            return SearchThreads { job, timer, network, memories, helpers: None, progress }.run();
        }
        let network = self.networks.network_for(position);
        let context = (game.rules(), Evaluation::of(network.as_ref()));
        if self.hash_context.replace(context).is_some_and(|earlier| earlier != context) {
            self.hash.clear();
            self.memories.iter_mut().for_each(ThreadMemory::clear);
        }
        self.hash.age();
        let style = Style::full_strength(position, limits.lines);
        let mut job = SearchJob::new(game, limits, control, style, &self.hash, self.seed);
        search::consult(&mut job, self.tables.as_ref(), network, &mut timer);
        let (memories, helpers) = (&mut self.memories, self.helpers.as_ref());
        SearchThreads { job: &job, timer, network, memories, helpers, progress }.run()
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

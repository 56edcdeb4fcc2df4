use std::sync::Arc;
use std::time::Duration;

use morris_core::{Game, Move};
use morris_engine::review::{Analyst, Hint};
use morris_engine::{Control, Engine, Limits};

use crate::error::{Error, Result};
use crate::opponent::Opponent;
use crate::session::PlaySession;

/// Weaker opponents have limits of their own, and a short move time must not weaken them further.
const WEAKER_OPPONENT_TIME: Duration = Duration::from_secs(10);
const REVIEW_NODES: u64 = 600_000;
const REVIEW_LINES: usize = 3;

/// All that needs an engine: the computer's moves, and hints.
#[derive(Clone)]
pub struct Computer {
    move_time: Duration,
    new_engine: Arc<dyn Fn() -> Engine + Send + Sync>,
}

/// The computer's move.
#[derive(Clone, Debug)]
pub struct Choice {
    /// The move.
    pub mv: Move,
    /// Damage to the tables, which the search did without.
    pub warning: Option<String>,
}

impl Computer {
    /// Hard and hints think for `move_time`. `new_engine` gives an engine with the host's tables
    /// and networks.
    pub fn new(
        move_time: Duration,
        new_engine: impl Fn() -> Engine + Send + Sync + 'static,
    ) -> Self {
        Self { move_time, new_engine: Arc::new(new_engine) }
    }

    /// An engine at full strength, with the host's tables.
    pub fn engine(&self) -> Engine {
        (self.new_engine)()
    }

    /// The move of the session's opponent.
    pub fn reply(&self, session: &PlaySession, control: &Control) -> Result<Choice> {
        let opponent = session.opponent().filter(|_| session.computer_to_move());
        self.choose(session.line(), opponent.ok_or(Error::PersonsTurn)?, session.seed(), control)
    }

    /// What bounds each search of a review. With no time among them, a review is the same on
    /// every machine.
    pub fn review_limits() -> Limits {
        Limits::new().with_nodes(REVIEW_NODES).with_lines(REVIEW_LINES)
    }

    /// The best move for the side to move, with its reason.
    pub fn hint_in(&self, game: &Game, control: &Control) -> Result<Hint> {
        let limits = Limits::new().with_move_time(self.move_time);
        Analyst::new(&mut self.engine(), limits).hint(game, control).ok_or(Error::NoMove)
    }

    pub(crate) fn choose(
        &self,
        game: &Game,
        opponent: Opponent,
        seed: u64,
        control: &Control,
    ) -> Result<Choice> {
        let mut engine = self.engine();
        opponent.configure(&mut engine);
        engine.set_seed(seed);
        let time = if opponent == Opponent::HARD { self.move_time } else { WEAKER_OPPONENT_TIME };
        let limits = Limits::new().with_move_time(time);
        let report = engine.search_with(game, &limits, control, |_| {});
        let mv = report.best_move().ok_or(Error::NoMove)?;
        Ok(Choice { mv, warning: report.table_error().map(String::from) })
    }
}

use std::sync::Arc;
use std::time::Duration;

use morris_core::{Game, Move};
use morris_engine::{Control, Engine, Limits};

use crate::error::{Error, Result};
use crate::opponent::Opponent;
use crate::session::PlaySession;

/// Weaker opponents have limits of their own, and a short move time must not weaken them further.
const WEAKER_OPPONENT_TIME: Duration = Duration::from_secs(10);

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

    /// The best move for the person to move, whatever the opponent.
    pub fn hint(&self, session: &PlaySession, control: &Control) -> Result<Choice> {
        session.turn()?;
        self.choose(session.line(), Opponent::HARD, session.seed(), control)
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

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use morris_core::{Game, Move};
use morris_engine::review::{Analyst, Hint};
use morris_engine::{Control, Engine, Limits};

use crate::error::{Error, Result};
use crate::opponent::Opponent;
use crate::session::PlaySession;

/// Weaker opponents have limits of their own, and a short move time must not weaken them further.
const WEAKER_OPPONENT_TIME: Duration = Duration::from_secs(10);
/// The best lines that a player is shown.
const SHOWN_LINES: usize = 3;

/// All that needs an engine: the computer's moves, and the analysis. Clones share their engines.
#[derive(Clone)]
pub struct Computer {
    move_time: Duration,
    new_engine: Arc<dyn Fn() -> Engine + Send + Sync>,
    /// There are as many engines as have ever worked at once.
    idle: Arc<Mutex<Vec<Engine>>>,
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
        Self { move_time, new_engine: Arc::new(new_engine), idle: Arc::default() }
    }

    /// Lends an engine, which is kept for the next work.
    pub fn with_engine<T>(&self, work: impl FnOnce(&mut Engine) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = idle().pop();
        let mut engine = kept.unwrap_or_else(|| (self.new_engine)());
        let result = work(&mut engine);
        idle().push(engine);
        result
    }

    /// Lends an analyst with the library's usual nodes, so that a review is the same on every
    /// machine. Any damage to the tables that it met comes with the result.
    pub fn analyse<T>(&self, work: impl FnOnce(&mut Analyst) -> T) -> (T, Option<String>) {
        self.with_engine(|engine| {
            let mut analyst = Analyst::new(engine, Limits::new().with_lines(SHOWN_LINES));
            (work(&mut analyst), analyst.table_error().map(String::from))
        })
    }

    /// The move of the session's opponent.
    pub fn reply(&self, session: &PlaySession, control: &Control) -> Result<Choice> {
        let opponent = session.opponent().filter(|_| session.computer_to_move());
        self.choose(session.line(), opponent.ok_or(Error::PersonsTurn)?, session.seed(), control)
    }

    /// The best move for the side to move, with its reason.
    pub fn hint_in(&self, game: &Game, control: &Control) -> Result<Hint> {
        self.think(|analyst| analyst.hint(game, control)).ok_or(Error::NoMove)
    }

    /// Lends an analyst that thinks for as long as Hard does.
    pub(crate) fn think<T>(&self, work: impl FnOnce(&mut Analyst) -> T) -> T {
        let limits = Limits::new().with_move_time(self.move_time);
        self.with_engine(|engine| work(&mut Analyst::new(engine, limits)))
    }

    pub(crate) fn choose(
        &self,
        game: &Game,
        opponent: Opponent,
        seed: u64,
        control: &Control,
    ) -> Result<Choice> {
        let time = if opponent == Opponent::HARD { self.move_time } else { WEAKER_OPPONENT_TIME };
        let limits = Limits::new().with_move_time(time);
        let report = self.with_engine(|engine| {
            opponent.configure(engine);
            engine.set_seed(seed);
            engine.search_with(game, &limits, control, |_| {})
        });
        let mv = report.best_move().ok_or(Error::NoMove)?;
        Ok(Choice { mv, warning: report.table_error().map(String::from) })
    }
}

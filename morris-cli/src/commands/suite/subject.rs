//! The engine that is being graded.

use std::time::Duration;

use anyhow::Context;
use morris_core::{Move, Position};
use morris_engine::internal::given_limits;
use morris_engine::{Engine, Limits};

use crate::matches::engines::config::EngineConfig;
use crate::matches::engines::failure::EngineFailure;
use crate::matches::engines::limits::SearchLimits;
use crate::matches::engines::player::EnginePlayer;
use crate::matches::engines::supervision::Supervision;
use crate::output::note;

pub enum Subject<'a> {
    BuiltIn(Box<Engine>, Limits),
    External {
        config: &'a EngineConfig,
        supervision: &'a Supervision,
        /// None before the first position, and after a failure.
        running: Option<EnginePlayer<'a>>,
    },
}

impl<'a> Subject<'a> {
    pub fn built_in(engine: Engine, given: SearchLimits) -> Self {
        let time = given.movetime.map(Duration::from_millis);
        let depth = given.depth.map(|depth| depth as u32);
        Self::BuiltIn(Box::new(engine), given_limits(depth, given.nodes, time))
    }

    pub fn external(config: &'a EngineConfig, supervision: &'a Supervision) -> Self {
        Self::External { config, supervision, running: None }
    }

    /// Searches as in a new game. The outer error ends the suite, and the inner only this position.
    pub fn best_move(&mut self, position: Position) -> anyhow::Result<Result<Move, EngineFailure>> {
        match self {
            Self::BuiltIn(engine, limits) => {
                engine.new_game();
                let report = engine.search(&position.into(), limits);
                report.table_error().inspect(|damage| note(format_args!("warning: {damage}")));
                Ok(Ok(report.best_move().context("no move in an unfinished game")?))
            }
            Self::External { config, supervision, running } => {
                let mut player =
                    running.take().map_or_else(|| EnginePlayer::start(config, supervision), Ok)?;
                let answer = match player.new_game() {
                    Ok(()) => player.think(&position.into(), [None; 2])?,
                    Err(failure) => Err(failure),
                };
                *running = answer.is_ok().then_some(player);
                Ok(answer.map(|played| played.mv))
            }
        }
    }

    pub fn quit(self) {
        if let Self::External { running: Some(player), .. } = self {
            player.quit();
        }
    }
}

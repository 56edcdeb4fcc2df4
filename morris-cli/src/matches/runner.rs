//! Plays the games of a match side by side.

use std::sync::{Mutex, mpsc};
use std::thread;

use morris_core::record::Record;

use super::engines::failure::EngineFailure;
use super::engines::player::EnginePlayer;
use super::engines::supervision::Supervision;
use super::game_record;
use super::plan::MatchPlan;
use super::referee::{self, Termination};
use super::results::game::{FORFEIT, GameReader, GameSummary};
use super::schedule::ScheduledGame;

pub struct FinishedGame {
    pub scheduled: ScheduledGame,
    pub record: Record,
    pub summary: GameSummary,
}

/// What came of a scheduled game.
pub enum Attempt {
    Finished(Box<FinishedGame>),
    /// The index of the engine, and the cause.
    CannotStart(usize, anyhow::Error),
}

#[derive(Clone, Copy)]
pub struct MatchRunner<'a> {
    pub plan: &'a MatchPlan,
    pub supervision: &'a Supervision,
    pub reader: &'a GameReader,
}

impl<'a> MatchRunner<'a> {
    /// Plays `concurrency` games at a time, and hands each to `accept` as it ends.
    ///
    /// The stop flag breaks off the games in progress, and none is handed over after that.
    pub fn run(
        self,
        games: impl Iterator<Item = ScheduledGame> + Send,
        concurrency: usize,
        mut accept: impl FnMut(Attempt) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (games, stop) = (Mutex::new(games), &self.supervision.stop);
        let next = || games.lock().ok()?.next().filter(|_| !stop.is_raised());
        let (sender, finished) = mpsc::channel();
        thread::scope(|scope| {
            for sender in vec![sender; concurrency] {
                scope.spawn(move || {
                    let mut running = Vec::new();
                    while let Some(scheduled) = next() {
                        let game = self.play(scheduled, &mut running);
                        let has_failed = game.is_err();
                        if sender.send(game).is_err() || has_failed {
                            break;
                        }
                    }
                    running.into_iter().for_each(|(_, player)| player.quit());
                });
            }
            (finished.into_iter().take_while(|_| !stop.is_raised()))
                .try_for_each(|game| accept(game?))
                .inspect_err(|_| stop.raise())
        })
    }

    /// `running` holds this thread's engines by their index, to keep them from game to game.
    fn play(
        self,
        scheduled: ScheduledGame,
        running: &mut Vec<(usize, EnginePlayer<'a>)>,
    ) -> anyhow::Result<Attempt> {
        let Self { plan, supervision, reader } = self;
        let idle = running.extract_if(.., |(index, _)| !scheduled.engines.contains(index));
        idle.for_each(|(_, player)| player.quit());
        let mut take = |engine| match running.iter().position(|&(index, _)| index == engine) {
            Some(place) => Ok(running.remove(place).1),
            None => EnginePlayer::start(&plan.engines[engine], supervision)
                .map_err(|cause| Attempt::CannotStart(engine, cause)),
        };
        let [white, black] = scheduled.engines;
        let (mut white, mut black) = match take(white).and_then(|white| Ok((white, take(black)?))) {
            Ok(players) => players,
            Err(failure) => return Ok(failure),
        };
        let title = format!("round {}, {} - {}", scheduled.round, white.label(), black.label());
        supervision.log.mark(&format!("game begins: {title}"));
        let (players, opening) = ([&mut white, &mut black], plan.opening(scheduled));
        let played = referee::play(players, opening, &plan.adjudication, reader.tables())?;
        running.extend(scheduled.engines.into_iter().zip([white, black]));
        match played.termination {
            Termination::Forfeit(_, EngineFailure::Interrupted) => {
                return Err(EngineFailure::Interrupted.into());
            }
            // Whatever state the loser is in, it starts afresh.
            Termination::Forfeit(loser, _) => drop(running.remove(loser as usize)),
            _ => {}
        }
        let record = game_record::record(plan, scheduled, &played)?;
        // Here, between games, the probing takes no time from an engine.
        let summary = reader.summarise(&record)?;
        let how = record.tag(FORFEIT).unwrap_or(&summary.ending);
        supervision.log.mark(&format!("game ends: {title}, {} ({how})", record.result()));
        Ok(Attempt::Finished(Box::new(FinishedGame { scheduled, record, summary })))
    }
}

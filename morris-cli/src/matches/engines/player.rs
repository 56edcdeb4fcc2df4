//! A running engine, asked for its moves.

use std::time::{Duration, Instant};

use morris_core::{Color, Game, IllegalMove, Move};

use super::config::EngineConfig;
use super::failure::EngineFailure;
use super::handshake;
use super::info::SearchInfo;
use super::process::EngineProcess;
use super::protocol::EngineProtocol;
use super::sanmill;
use super::supervision::{Supervision, Timeouts};
use super::time_control::GameClock;
use crate::protocol::go::Go;
use crate::protocol::{quote, split_at_word, split_word};

pub struct EnginePlayer<'a> {
    pub config: &'a EngineConfig,
    process: EngineProcess,
    timeouts: Timeouts,
}

/// A legal move, with what the engine said of it and the time that it took.
pub struct EngineMove {
    pub mv: Move,
    pub info: SearchInfo,
    pub time: Duration,
}

/// The answer to one `go`.
struct BestMove {
    text: String,
    info: SearchInfo,
    time: Duration,
}

impl<'a> EnginePlayer<'a> {
    pub fn start(config: &'a EngineConfig, supervision: &Supervision) -> anyhow::Result<Self> {
        Ok(Self { config, process: config.start(supervision)?, timeouts: supervision.timeouts })
    }

    pub fn label(&self) -> &str {
        self.process.label()
    }

    pub fn quit(self) {
        self.process.quit();
    }

    pub fn new_game(&mut self) -> Result<(), EngineFailure> {
        self.process.send(self.config.protocol.dialect().new_game());
        self.synchronise()
    }

    /// Asks for a move. The clocks are by colour.
    ///
    /// The outer error is not the engine's: its dialect has no text for the game's set-up.
    pub fn think(
        &mut self,
        game: &Game,
        clocks: [Option<GameClock>; 2],
    ) -> anyhow::Result<Result<EngineMove, EngineFailure>> {
        let position = self.config.protocol.position(game)?;
        let own_clock = clocks[game.position().side_to_move() as usize];
        Ok(match self.config.protocol {
            EngineProtocol::Sanmill => self.think_in_steps(game, &position, own_clock),
            _ => self.think_once(game, &position, clocks),
        })
    }

    fn think_once(
        &mut self,
        game: &Game,
        position: &str,
        clocks: [Option<GameClock>; 2],
    ) -> Result<EngineMove, EngineFailure> {
        let (mover, limits) = (game.position().side_to_move(), self.config.spec.limits);
        let own_clock = clocks[mover as usize];
        // An engine on a clock expects to hear of two, even if its opponent has none.
        let clocks = clocks.map(|clock| own_clock.and(clock.or(own_clock)));
        let millis = |time: Duration| time.as_millis() as u64;
        let go = Go {
            depth: limits.depth,
            nodes: limits.nodes,
            move_time: limits.movetime,
            time: clocks.map(|clock| clock.map(|clock| millis(clock.remaining))),
            increment: clocks.map(|clock| clock.map(|clock| millis(clock.increment()))),
            moves_to_go: own_clock.and_then(|clock| clock.moves_to_go).map(u64::from),
            ..Go::default()
        };
        self.process.send(position);
        if self.config.protocol == EngineProtocol::Ugi {
            // UGI has the runner wait until the position is set.
            self.synchronise()?;
        }
        let BestMove { text, info, time } = self.search(&go, mover, own_clock, None)?;
        let mv = parse_move(&text)?;
        game.position().after(mv).map_err(|cause| illegal(&text, cause))?;
        Ok(EngineMove { mv, info, time })
    }

    /// Sanmill needs a search for the move, and one more for each man that it takes.
    fn think_in_steps(
        &mut self,
        game: &Game,
        position: &str,
        clock: Option<GameClock>,
    ) -> Result<EngineMove, EngineFailure> {
        let joint = if split_at_word(position, "moves").is_some() { "" } else { " moves" };
        let (mut steps, mut time) = (String::new(), Duration::ZERO);
        self.process.send(position);
        loop {
            let clock = clock.map(|clock| clock.less(time));
            let (go, stop_after) = sanmill::go(self.config.spec.limits, clock);
            let step = self.search(&go, game.position().side_to_move(), clock, stop_after)?;
            // A `stop` that crosses its answer gets a second `bestmove`, which must not be kept.
            self.synchronise()?;
            steps = format!("{steps} {}", step.text);
            time += step.time;
            let mv = parse_move(&steps)?;
            match game.position().after(mv) {
                Ok(_) => return Ok(EngineMove { mv, info: step.info, time }),
                Err(IllegalMove::MustCapture(_) | IllegalMove::MustCaptureTwo(_))
                    if !step.text.is_empty() =>
                {
                    self.process.send(&format!("{position}{joint}{steps}"));
                }
                Err(cause) => return Err(illegal(&steps, cause)),
            }
        }
    }

    fn search(
        &mut self,
        go: &Go,
        mover: Color,
        clock: Option<GameClock>,
        mut stop_after: Option<Duration>,
    ) -> Result<BestMove, EngineFailure> {
        let (protocol, move_time) = (self.config.protocol, self.config.spec.limits.movetime);
        let on_clock = clock.map(|clock| clock.remaining);
        let (allowed, overdue) = match self.timeouts.for_timed_move(move_time, on_clock) {
            Some(allowed) => (allowed, EngineFailure::OutOfTime(allowed)),
            None => {
                let waited = self.timeouts.for_untimed_move();
                (waited, EngineFailure::Hang { awaited: "bestmove".into(), waited })
            }
        };
        self.process.send(&go.to_line(protocol.dialect()));
        let (asked, mut info) = (Instant::now(), SearchInfo::default());
        loop {
            match self.process.receive(asked + stop_after.unwrap_or(allowed))? {
                Some((arrived, _)) if arrived > asked + allowed => return Err(overdue),
                Some((arrived, line)) => {
                    info.update(&line, protocol, mover);
                    if let Some(text) = best_move_in(&line, protocol) {
                        let time = arrived.saturating_duration_since(asked);
                        return Ok(BestMove { text: text.into(), info, time });
                    }
                }
                None if stop_after.take().is_some() => self.process.send("stop"),
                None => return Err(overdue),
            }
        }
    }

    fn synchronise(&mut self) -> Result<(), EngineFailure> {
        handshake::synchronise(&mut self.process, self.timeouts.for_reply()).map(drop)
    }
}

fn best_move_in(line: &str, protocol: EngineProtocol) -> Option<&str> {
    let text = match split_word(line) {
        ("bestmove", text) => text,
        ("info", rest) if protocol == EngineProtocol::Sanmill && !rest.starts_with("string") => {
            split_at_word(rest, "bestmove")?.1
        }
        _ => return None,
    };
    Some(split_at_word(text, "ponder").map_or(text, |(best, _)| best))
}

fn parse_move(text: &str) -> Result<Move, EngineFailure> {
    text.parse()
        .map_err(|_| EngineFailure::IllegalMove(format!("{} is not a move", quote(text.trim()))))
}

fn illegal(text: &str, cause: IllegalMove) -> EngineFailure {
    EngineFailure::IllegalMove(format!("{}: {cause}", quote(text.trim())))
}

//! A running engine, asked for its moves.

use std::time::{Duration, Instant};

use anyhow::Context;
use morris_core::{Game, IllegalMove, Move};

use super::entrant::{Entrant, synchronise};
use super::fault::{Fault, Halt};
use super::pace::{Pace, Patience, TimeControl};
use super::process::Process;
use super::sanmill;
use super::speech::Speech;
use crate::protocol::go::Go;
use crate::protocol::{quote, split_at_word, split_word};

pub struct Player<'a> {
    pub entrant: &'a Entrant,
    process: Process,
    patience: Patience,
}

/// A legal move, and the time that it took.
pub type Answer = Result<(Move, Duration), Fault>;

impl<'a> Player<'a> {
    pub fn start(entrant: &'a Entrant, patience: Patience, halt: &Halt) -> anyhow::Result<Self> {
        let process = (entrant.start(patience.for_reply(), halt))
            .with_context(|| format!("cannot start the engine {:?}", entrant.spec.command))?;
        Ok(Self { entrant, process, patience })
    }

    pub fn quit(self) {
        self.process.quit();
    }

    pub fn new_game(&mut self) -> Result<(), Fault> {
        self.process.send(self.entrant.speech.dialect().new_game());
        synchronise(&mut self.process, self.patience.for_reply()).map(drop)
    }

    /// Asks for a move after `position`, the command that sets up `game`. The clocks are by colour.
    pub fn think(
        &mut self,
        game: &Game,
        position: &str,
        clocks: [Option<TimeControl>; 2],
    ) -> Answer {
        let own_clock = clocks[game.position().side_to_move() as usize];
        let pace = Pace { tc: own_clock, ..self.entrant.spec.pace };
        if self.entrant.speech == Speech::Sanmill {
            return self.think_in_steps(game, position, pace);
        }
        // An engine on a clock expects to hear of two, even if its opponent has none.
        let clocks = clocks.map(|clock| own_clock.and(clock.or(own_clock)));
        let millis = |time: Duration| time.as_millis() as u64;
        let go = Go {
            depth: pace.depth,
            nodes: pace.nodes,
            move_time: pace.movetime,
            time: clocks.map(|clock| clock.map(|clock| millis(clock.time))),
            increment: clocks.map(|clock| clock.map(|clock| millis(clock.increment))),
            ..Go::default()
        };
        let (text, spent) = self.ask(position, &go, pace, None)?;
        let mv = parse_move(&text)?;
        game.position().after(mv).map_err(|cause| illegal(&text, cause))?;
        Ok((mv, spent))
    }

    /// Sanmill needs a search for the move, and one more for each man that it takes.
    fn think_in_steps(&mut self, game: &Game, position: &str, pace: Pace) -> Answer {
        let joint = if split_at_word(position, "moves").is_some() { "" } else { " moves" };
        let (mut command, mut steps, mut spent) =
            (position.to_owned(), String::new(), Duration::ZERO);
        loop {
            let tc = pace
                .tc
                .map(|clock| TimeControl { time: clock.time.saturating_sub(spent), ..clock });
            let (go, stop_after) = sanmill::go(Pace { tc, ..pace });
            let (step, time) = self.ask(&command, &go, Pace { tc, ..pace }, stop_after)?;
            // A `stop` that crosses its answer gets a second `bestmove`, which must not be kept.
            synchronise(&mut self.process, self.patience.for_reply())?;
            steps = format!("{steps} {step}");
            spent += time;
            let mv = parse_move(&steps)?;
            match game.position().after(mv) {
                Ok(_) => return Ok((mv, spent)),
                Err(IllegalMove::MustCapture(_) | IllegalMove::MustCaptureTwo(_))
                    if !step.is_empty() =>
                {
                    command = format!("{position}{joint}{steps}");
                }
                Err(cause) => return Err(illegal(&steps, cause)),
            }
        }
    }

    /// The text of the best move, and the time from `go` to its arrival.
    fn ask(
        &mut self,
        position: &str,
        go: &Go,
        pace: Pace,
        mut stop_after: Option<Duration>,
    ) -> Result<(String, Duration), Fault> {
        let (allowed, overdue) = match self.patience.for_timed_move(pace) {
            Some(allowed) => (allowed, Fault::OutOfTime(allowed)),
            None => {
                let waited = self.patience.for_untimed_move();
                (waited, Fault::Hang { awaited: "bestmove".into(), waited })
            }
        };
        self.process.send(&format!("{position}\n{}", go.to_line(self.entrant.speech.dialect())));
        let asked = Instant::now();
        loop {
            match self.process.receive(asked + stop_after.unwrap_or(allowed))? {
                Some((arrived, _)) if arrived > asked + allowed => return Err(overdue),
                Some((arrived, line)) => {
                    if let Some(text) = best_move_in(&line, self.entrant.speech) {
                        return Ok((text.into(), arrived.saturating_duration_since(asked)));
                    }
                }
                None if stop_after.take().is_some() => self.process.send("stop"),
                None => return Err(overdue),
            }
        }
    }
}

fn best_move_in(line: &str, speech: Speech) -> Option<&str> {
    let text = match split_word(line) {
        ("bestmove", text) => text,
        ("info", rest) if speech == Speech::Sanmill && !rest.starts_with("string") => {
            split_at_word(rest, "bestmove")?.1
        }
        _ => return None,
    };
    Some(split_at_word(text, "ponder").map_or(text, |(best, _)| best))
}

fn parse_move(text: &str) -> Result<Move, Fault> {
    text.parse().map_err(|_| Fault::IllegalMove(format!("{} is not a move", quote(text.trim()))))
}

fn illegal(text: &str, cause: IllegalMove) -> Fault {
    Fault::IllegalMove(format!("{}: {cause}", quote(text.trim())))
}

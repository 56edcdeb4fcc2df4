//! Counts what hints, marks and practice get wrong.

use std::collections::BTreeMap;
use std::fmt;

use morris_core::{Phase, Position};
use morris_engine::puzzles::{Attempt, Feedback};
use morris_engine::review::{Analyst, Review, Severity};
use morris_engine::{Control, Value};

use super::games::JudgedGame;

pub const PHASES: [Phase; 3] = [Phase::Placing, Phase::Moving, Phase::Flying];
/// One position in so many gets a hint. It is odd, so that both sides get theirs.
const PLIES_PER_HINT: usize = 3;

/// A way to teach something false. It prints as the cases that are counted, and the error.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Error {
    LossNotTold,
    FalselyLost,
    BadMoveAccepted,
    GoodMoveRefused,
    FalseBlunder,
    MissedBlunder,
    FalseMistake,
    MissedMistake,
    NotPosed,
    FalseCertainty,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::LossNotTold => "lost positions whose hint does not say so",
            Self::FalselyLost => "other positions that a hint calls lost",
            Self::BadMoveAccepted => "losing moves that practice accepts",
            Self::GoodMoveRefused => "holding moves that practice refuses",
            Self::FalseBlunder => "marks ?? that are false",
            Self::MissedBlunder => "blunders not marked ??",
            Self::FalseMistake => "marks ? that are false",
            Self::MissedMistake => "missed wins not marked ?",
            Self::NotPosed => "marked moves that practice leaves out",
            Self::FalseCertainty => "certain results that are false",
        })
    }
}

#[derive(Clone, Default)]
pub struct Count {
    pub cases: usize,
    /// The position of each case that was wrong.
    pub wrong: Vec<Position>,
}

/// The counts of each error, by the mover's phase.
#[derive(Default)]
pub struct Tally(BTreeMap<Error, [Count; PHASES.len()]>);

impl Tally {
    pub fn rows(&self) -> impl Iterator<Item = (Error, &[Count; PHASES.len()])> {
        self.0.iter().map(|(&error, counts)| (error, counts))
    }

    fn note(&mut self, error: Error, position: &Position, is_wrong: bool) {
        let phase = position.phase(position.side_to_move());
        let column = PHASES.iter().position(|&listed| listed == phase).expect("all are listed");
        let count = &mut self.0.entry(error).or_default()[column];
        count.cases += 1;
        count.wrong.extend(is_wrong.then_some(*position));
    }

    pub fn merged(mut self, other: Self) -> Self {
        for (error, counts) in other.0 {
            for (sum, count) in self.0.entry(error).or_default().iter_mut().zip(counts) {
                sum.cases += count.cases;
                sum.wrong.extend(count.wrong);
            }
        }
        self
    }

    pub fn add_marks(&mut self, judged: &JudgedGame, review: &Review) {
        for (ply, judgement) in review.moves().iter().enumerate() {
            let (position, got) =
                (&judged.game.positions()[ply], judged.result_of(ply, judgement.played()));
            let outlook = review.positions()[ply].outlook();
            if outlook.source().is_some() {
                let is_false = outlook.result() != judged.best_result(ply);
                self.note(Error::FalseCertainty, position, is_false);
            }
            if let Some(mistake) = judgement.mistake().filter(|it| it.is_better_certain()) {
                let is_false = judged.result_of(ply, mistake.better()) < mistake.missed();
                self.note(Error::FalseCertainty, position, is_false);
            }
            let severity = if got == Value::Loss { Severity::Blunder } else { Severity::Mistake };
            let deserved = (got < judged.best_result(ply)).then_some(severity);
            let marked = judgement.mistake().map(|mistake| mistake.severity());
            for (severity, is_false, is_missed) in [
                (Severity::Blunder, Error::FalseBlunder, Error::MissedBlunder),
                (Severity::Mistake, Error::FalseMistake, Error::MissedMistake),
            ] {
                if marked == Some(severity) {
                    self.note(is_false, position, marked != deserved);
                }
                if deserved == Some(severity) {
                    self.note(is_missed, position, marked != deserved);
                }
            }
        }
    }

    pub fn add_hints(&mut self, analyst: &mut Analyst, judged: &JudgedGame) {
        for (ply, (game, _)) in judged.turns.iter().enumerate().step_by(PLIES_PER_HINT) {
            let says_lost = analyst.hint(game, &Control::new()).is_some_and(|hint| hint.is_lost());
            let is_lost = judged.best_result(ply) == Value::Loss;
            let error = if is_lost { Error::LossNotTold } else { Error::FalselyLost };
            self.note(error, game.position(), says_lost != is_lost);
        }
    }

    /// A move loses if it falls short of the task. If the task asks for a win that is not there, the
    /// moves that draw count as losing and as holding.
    pub fn add_practice(&mut self, analyst: &mut Analyst, judged: &JudgedGame, review: &Review) {
        for (ply, (game, results)) in judged.turns.iter().enumerate() {
            let mistake = review.moves()[ply].mistake();
            if mistake.is_none_or(|mistake| mistake.severity() < Severity::Mistake) {
                continue;
            }
            let puzzle = analyst.practice(review, &judged.game, ply, &Control::new());
            self.note(Error::NotPosed, game.position(), puzzle.is_none());
            let Some(puzzle) = puzzle else { continue };
            for &(mv, result) in results {
                let is_accepted = Attempt::new(puzzle.clone()).play(mv) == Ok(Feedback::Solved);
                let loses = result < puzzle.goal();
                if loses {
                    self.note(Error::BadMoveAccepted, game.position(), is_accepted);
                }
                if result > Value::Loss && result >= puzzle.goal().min(judged.best_result(ply)) {
                    self.note(Error::GoodMoveRefused, game.position(), !is_accepted);
                }
            }
        }
    }
}

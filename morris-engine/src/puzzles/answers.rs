//! The answer to each move that a solver may try.

use morris_core::{Game, Move};

use crate::review::Analyst;
use crate::{Control, Limits, Value};

/// The search that picks among replies that are equally good, or stands in for the tables.
const REPLY_NODES: u64 = 3000;

/// The answers to all legal moves in one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answers {
    /// Never empty. The first is the main line.
    pub accepted: Vec<Accepted>,
    pub refuted: Vec<Refuted>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Accepted {
    pub mv: Move,
    /// The best defence and the answers after it, unless the move solves the puzzle.
    pub sequel: Option<(Move, Answers)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refuted {
    pub mv: Move,
    /// The solver's result after the move. A win is one that takes longer.
    pub result: Value,
    /// There is none if the move ends the game.
    pub reply: Option<Move>,
}

impl Answers {
    pub fn main_line(&self) -> Vec<Move> {
        let Some(first) = self.accepted.first() else { return Vec::new() };
        let mut line = vec![first.mv];
        if let Some((reply, answers)) = &first.sequel {
            line.push(*reply);
            line.extend(answers.main_line());
        }
        line
    }

    /// The positions in which the solver is asked to move.
    pub fn count_positions(&self) -> usize {
        let sequels = self.accepted.iter().filter_map(|accepted| accepted.sequel.as_ref());
        1 + sequels.map(|(_, answers)| answers.count_positions()).sum::<usize>()
    }
}

/// `game` after a legal move.
pub fn after(game: &Game, mv: Move) -> Game {
    let mut game = game.clone();
    game.play_past_draw(mv).expect("the move comes from the position's legal moves");
    game
}

/// The engine's choice among `candidates`, or among all moves if there are none.
pub fn best_reply(
    analyst: &mut Analyst,
    game: &Game,
    candidates: &[Move],
    control: &Control,
) -> Option<Move> {
    if game.outcome().is_some() {
        return None;
    }
    let limits = Limits::new().with_nodes(REPLY_NODES).with_root_moves(candidates.iter().copied());
    analyst.search(game, &limits, control)?.best_move()
}

use morris_core::{Game, Move};

use super::analyst::Analyst;
use super::replay::game_until;
use crate::tables::Effort;
use crate::{Control, Limits, Strength, Value, Verdict};

/// The step of the ladder whose reply counts as the natural one.
const NATURAL_STRENGTH: u32 = 7;

/// A legal move with its exact value, and what sets it apart from others of that value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MoveValue {
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    mv: Move,
    verdict: Verdict,
    makes_progress: bool,
    trap: Option<Move>,
}

impl MoveValue {
    /// The move.
    pub fn mv(&self) -> Move {
        self.mv
    }

    /// Its value for its player, counting the game's history.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Whether it wins and brings the end nearer: it places, captures, or is a fastest way to the
    /// next capture. Whoever plays only such moves wins. Other winning moves can go round in
    /// circles. Where the tables hold values only, no move but the last is known to make progress.
    pub fn makes_progress(&self) -> bool {
        self.makes_progress
    }

    /// For a move that keeps a drawn game drawn: the reply that a club player would choose, if
    /// that reply loses.
    pub fn trap(&self) -> Option<Move> {
        self.trap
    }
}

impl Analyst<'_> {
    /// Every legal move with its exact value, the best first, or `None` unless the tables know all.
    pub fn move_values(&mut self, game: &Game) -> Option<Vec<MoveValue>> {
        self.value_moves(game, &Control::new())
    }

    /// As [`move_values`](Self::move_values), and also `None` if `control` was stopped.
    pub fn value_moves(&mut self, game: &Game, control: &Control) -> Option<Vec<MoveValue>> {
        let (game, effort) = (game_until(game, game.moves().len()), self.effort(control));
        let ranking = self.ask_tables(|tables| tables.rank_within(&game, &[], effort))?;
        let best = ranking.first().map(|&(_, verdict)| verdict);
        let is_drawn = best.is_some_and(|best| best.result() == Value::Draw);
        let values = ranking.into_iter().map(|(mv, verdict)| {
            let resets_clock = game.position().after_unchecked(mv).quiet_plies() == 0;
            let is_fastest = Some(verdict) == best && verdict.plies().is_some();
            let may_trap = is_drawn && verdict.result() == Value::Draw;
            MoveValue {
                mv,
                verdict,
                makes_progress: verdict.value() == Value::Win
                    && verdict.complete
                    && (resets_clock || is_fastest),
                trap: may_trap.then(|| self.losing_natural_reply(&game, mv, control)).flatten(),
            }
        });
        Some(values.collect()).filter(|_| !control.is_stopped())
    }

    fn losing_natural_reply(&mut self, game: &Game, mv: Move, control: &Control) -> Option<Move> {
        let mut game = game.clone();
        game.play(mv).ok()?;
        let strength = Strength::new(NATURAL_STRENGTH)?;
        let reply = self.search(Some(strength), &game, &Limits::new(), control).best_move()?;
        game.play(reply).ok()?;
        // There may be dozens of drawing moves, so each gets the least effort.
        let effort = Effort::within(&Limits::new().with_nodes(0), || control.is_stopped());
        let verdict = self.ask_tables(|tables| {
            tables.probe_game_by(&game, || tables.best_verdict(&game, effort))
        })?;
        (verdict.value() == Value::Win).then_some(reply)
    }
}

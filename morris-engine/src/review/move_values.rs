use std::cmp::Reverse;

use morris_core::{Game, Move};

use super::analyst::Analyst;
use super::replay::game_until;
use crate::search::{TrapFinder, book_moves};
use crate::tables::Effort;
use crate::{Control, Known, Limits, Value, Verdict};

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

    /// For a move that keeps a drawn game drawn: the reply that looks natural to a short search,
    /// if that reply loses.
    pub fn trap(&self) -> Option<Move> {
        self.trap
    }
}

impl Analyst<'_> {
    /// As [`value_moves`](Self::value_moves), with no way to stop it.
    #[deprecated(note = "use `Analyst::value_moves`")]
    pub fn move_values(&mut self, game: &Game) -> Option<Vec<MoveValue>> {
        self.value_moves(game, &Control::new())
    }

    /// Every legal move with its exact value, the best first. It is `None` unless the tables or the
    /// opening book know them all, and if `control` was stopped.
    pub fn value_moves(&mut self, game: &Game, control: &Control) -> Option<Vec<MoveValue>> {
        let mut game = game_until(game, game.moves().len());
        let known = self.known_moves(&game, self.effort(control))?;
        let ranking = known.into_iter().map(|(mv, verdict)| Some((mv, verdict?)));
        let mut ranking: Vec<_> = ranking.collect::<Option<_>>()?;
        ranking.sort_by_key(|&(_, verdict)| Reverse(verdict.preference()));
        let best = ranking.first().map(|&(_, verdict)| verdict);
        let is_drawn = best.is_some_and(|best| best.result() == Value::Draw);
        let mut finder = TrapFinder::new();
        let mut values = Vec::new();
        for (mv, verdict) in ranking {
            game.play_past_draw(mv).ok().filter(|()| !control.is_stopped())?;
            let is_fastest = Some(verdict) == best && verdict.plies().is_some();
            let is_nearer = game.position().quiet_plies() == 0 || is_fastest;
            let makes_progress = verdict.value() == Value::Win && verdict.complete && is_nearer;
            let may_trap = is_drawn && verdict.result() == Value::Draw;
            let losing = if may_trap { self.losing_moves(&game, control) } else { Vec::new() };
            let trap = finder.find(*game.position(), &losing, control);
            values.push(MoveValue { mv, verdict, makes_progress, trap });
            game.undo();
        }
        Some(values).filter(|_| !control.is_stopped())
    }

    /// Every legal move with the verdict of the tables, or else with that of the book if it has one.
    fn known_moves(&mut self, game: &Game, effort: Effort) -> Option<Vec<(Move, Option<Verdict>)>> {
        if let Some(ranking) = self.ask_tables(|tables| tables.rank_within(game, &[], effort)) {
            return Some(ranking.into_iter().map(|(mv, verdict)| (mv, Some(verdict))).collect());
        }
        let verdict = |known: Known| Some(Verdict::new(known.value()?, None));
        let moves = book_moves(&self.engine.network_for(game.position())?, game.position())?;
        Some(moves.into_iter().map(|(mv, known)| (mv, verdict(known))).collect())
    }

    /// The moves that are known to lose in this game.
    pub(super) fn losing_moves(&mut self, game: &Game, control: &Control) -> Vec<Move> {
        if game.outcome().is_some() {
            return Vec::new();
        }
        // This is asked after each of dozens of moves, so it gets the least effort.
        let effort = Effort::within(&Limits::new().with_nodes(0), || control.is_stopped());
        let moves = self.known_moves(game, effort).unwrap_or_default().into_iter();
        let loses = |(mv, verdict): (Move, Option<Verdict>)| {
            (verdict?.value() == Value::Loss).then_some(mv)
        };
        moves.filter_map(loses).collect()
    }
}

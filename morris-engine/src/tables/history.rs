//! Exact values that count a game's history.
//!
//! A winner who always shortens the way to the next capture never returns to a position. So the
//! positions that the game has seen once cannot stop him, and those seen twice are simply draws.
//! The values of a game are therefore those of the tables, solved again with these few draws added.

mod distances;
mod effort;

use std::cmp::Reverse;

use morris_core::internal::{seen_twice, state_of};
use morris_core::{Game, Move, Position};

use super::{TableError, Tables};
use crate::{Value, Verdict};
use distances::{Distance, Distances, ProofNode};
pub use effort::Effort;

impl Tables {
    /// As [`probe`](Self::probe), but counting the game's repetitions. A game that has ended on
    /// the board in a draw is a draw.
    pub fn probe_game(&self, game: &Game) -> Result<Option<Verdict>, TableError> {
        self.probe_game_by(game, || self.best_verdict(game, Effort::full()))
    }

    /// The verdict on the best move, counting the game's repetitions.
    pub(crate) fn best_verdict(
        &self,
        game: &Game,
        effort: Effort,
    ) -> Result<Option<Verdict>, TableError> {
        let ranked = self.rank_within(game, &[], effort.for_best(1))?;
        Ok(ranked.and_then(|ranked| Some(ranked.first()?.1)))
    }

    /// As [`probe_game`](Self::probe_game), asking for the `best_verdict` only if repetitions matter.
    pub(crate) fn probe_game_by(
        &self,
        game: &Game,
        best_verdict: impl FnOnce() -> Result<Option<Verdict>, TableError>,
    ) -> Result<Option<Verdict>, TableError> {
        let position = game.position();
        let Some(verdict) = self.probe(position)? else { return Ok(None) };
        let is_out_of_time =
            position.draw_limit().is_some_and(|limit| position.quiet_plies() >= limit);
        let seen_twice = seen_twice(game);
        Ok(match verdict.result() {
            _ if position.outcome().is_some() => Some(verdict),
            _ if is_out_of_time || !seen_twice.is_empty() && game.occurrences() >= 3 => {
                Some(Verdict::DRAW)
            }
            Value::Win | Value::Loss if !seen_twice.is_empty() => best_verdict()?,
            _ => Some(verdict),
        })
    }

    /// As [`rank_moves`](Self::rank_moves), but counting the game's repetitions: a win is one
    /// that no defence can turn into a third repetition, and its plies allow for the way round.
    ///
    /// Playing the first move at every turn wins a won game, unless the tables hold
    /// [values only](super::Coverage::ValuesOnly). The work is bounded, and a verdict that it did
    /// not settle is not [proven](Verdict::is_proven). After a draw that nobody claimed, the moves
    /// are ranked as if play went on.
    pub fn rank_game_moves(&self, game: &Game) -> Result<Option<Vec<(Move, Verdict)>>, TableError> {
        self.rank_within(game, &[], Effort::full())
    }

    /// As [`rank_game_moves`](Self::rank_game_moves), for the `candidates` if there are any.
    pub(crate) fn rank_within(
        &self,
        game: &Game,
        candidates: &[Move],
        mut effort: Effort,
    ) -> Result<Option<Vec<(Move, Verdict)>>, TableError> {
        let root = game.position();
        let Some(mut ranked) = self.rank_moves(root)? else { return Ok(None) };
        ranked.retain(|(mv, _)| candidates.is_empty() || candidates.contains(mv));
        let seen_twice = seen_twice(game);
        if seen_twice.is_empty() {
            return Ok(Some(ranked));
        }
        let repeats = |position: &Position| seen_twice.iter().any(|seen| seen.repeats(position));
        for (mv, verdict) in &mut ranked {
            let after = root.after_unchecked(*mv);
            let reply_repeats =
                || after.legal_moves().iter().any(|&reply| repeats(&after.after_unchecked(reply)));
            if repeats(&after) || verdict.value > Value::Draw && reply_repeats() {
                *verdict = Verdict::DRAW;
            }
        }

        let plies_after_the_move = root
            .draw_limit()
            .map(|limit| limit.saturating_sub(root.quiet_plies()).saturating_sub(1));
        let needs_proof = |&(mv, verdict): &(Move, Verdict)| {
            verdict.result() != Value::Draw && root.after_unchecked(mv).quiet_plies() > 0
        };
        let (open, mut ranked): (Vec<_>, Vec<_>) = ranked.into_iter().partition(needs_proof);
        let mover = root.side_to_move();
        for (value, winner) in [(Value::Win, mover), (Value::Loss, !mover)] {
            let node = |position: &Position| ProofNode {
                state: state_of(position),
                winner_moves: position.side_to_move() == winner,
            };
            let draws = seen_twice.iter().map(node).collect();
            let mut distances = Distances::new(self, root.rules(), draws, plies_after_the_move)?;
            for &(mv, verdict) in open.iter().filter(|(_, verdict)| verdict.value == value) {
                // Repetitions can only slow a win down, and at best turn a loss into a draw.
                let outdoes = |other: Verdict| other > verdict && other >= Verdict::DRAW;
                let better_moves = ranked.iter().filter(|&&(_, other)| outdoes(other)).count();
                let distance = if better_moves < effort.moves || distances.is_unchanged() {
                    distances.settle(node(&root.after_unchecked(mv)), &mut effort)?
                } else {
                    Distance::Unknown
                };
                let settled = match distance {
                    Distance::Unchanged => verdict,
                    Distance::Plies(plies) => Verdict::new(value, Some(plies + 1)),
                    Distance::Drawn => Verdict::DRAW,
                    Distance::Unknown => verdict.into_unproven(),
                };
                ranked.push((mv, settled));
            }
        }
        ranked.sort_by_key(|&(_, verdict)| Reverse(verdict.preference()));
        Ok(Some(ranked))
    }
}

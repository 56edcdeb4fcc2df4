//! Exact values that count a game's history.
//!
//! A winner who always shortens the way to the next capture never returns to a position. So the
//! positions that the game has seen once cannot stop him, and those seen twice are simply draws.
//! The values of a game are therefore those of the tables, solved again with these few draws added.

mod distances;

use std::cmp::Reverse;

use morris_core::internal::{seen_twice, state_of};
use morris_core::{Game, Move, Position};

use super::{TableError, Tables};
use crate::{Value, Verdict};
use distances::{Distance, Distances, ProofNode};

impl Tables {
    /// As [`probe`](Self::probe), but counting the game's repetitions. A game that has ended on
    /// the board in a draw is a draw.
    pub fn probe_game(&self, game: &Game) -> Result<Option<Verdict>, TableError> {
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
            Value::Win | Value::Loss if !seen_twice.is_empty() => {
                self.rank_game_moves(game)?.and_then(|ranked| Some(ranked.first()?.1))
            }
            _ => Some(verdict),
        })
    }

    /// As [`rank_moves`](Self::rank_moves), but counting the game's repetitions: a win is one
    /// that no defence can turn into a third repetition, and its plies allow for the way round.
    ///
    /// Playing the first move at every turn wins a won game. The work is bounded, and a verdict
    /// that it did not settle is not [proven](Verdict::is_proven). After a draw that nobody
    /// claimed, the moves are ranked as if play went on.
    pub fn rank_game_moves(&self, game: &Game) -> Result<Option<Vec<(Move, Verdict)>>, TableError> {
        self.rank_game_moves_until(game, || false)
    }

    /// As [`rank_game_moves`](Self::rank_game_moves), but proving no more once `must_stop` holds.
    pub(crate) fn rank_game_moves_until(
        &self,
        game: &Game,
        mut must_stop: impl FnMut() -> bool,
    ) -> Result<Option<Vec<(Move, Verdict)>>, TableError> {
        let root = game.position();
        let Some(mut ranked) = self.rank_moves(root)? else { return Ok(None) };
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
        let mover = root.side_to_move();
        for (value, winner) in [(Value::Win, mover), (Value::Loss, !mover)] {
            let node = |position: &Position| ProofNode {
                state: state_of(position),
                winner_moves: position.side_to_move() == winner,
            };
            let draws = seen_twice.iter().map(node).collect();
            let mut distances = Distances::new(self, root.rules(), draws, plies_after_the_move)?;
            for (mv, verdict) in ranked.iter_mut().filter(|(_, verdict)| verdict.value == value) {
                let after = root.after_unchecked(*mv);
                if after.quiet_plies() == 0 {
                    continue;
                }
                *verdict = match distances.settle(node(&after), &mut must_stop)? {
                    Distance::Unchanged => *verdict,
                    Distance::Plies(plies) => Verdict::new(value, Some(plies + 1)),
                    Distance::Drawn => Verdict::DRAW,
                    Distance::Unknown => verdict.into_unproven(),
                };
            }
        }
        ranked.sort_by_key(|&(_, verdict)| Reverse(verdict.preference()));
        Ok(Some(ranked))
    }
}

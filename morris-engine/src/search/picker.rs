//! Hands out a node's moves in stages. Each list is made only when its turn comes, as the first
//! moves mostly cut off.

use morris_core::Move;
use morris_core::internal::cpu::Cpu;
use morris_core::internal::{move_code, movegen};

use super::move_order::{HIGHEST_RANK, MoveList};
use super::node::Node;
use super::params;
use super::worker::Worker;
use crate::eval::Evaluator;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Picking {
    HashMove,
    Unlisted,
    Captures,
    QuietMoves,
}

pub struct Picker {
    stage: Picking,
    hash_move: Option<Move>,
    start: usize,
    list: MoveList,
    /// The points on which the opponent could close a mill.
    threats: u32,
}

impl Picker {
    /// Its lists go on the move stack from `start`.
    #[inline(always)]
    pub fn new(start: usize, hash_move: Option<Move>) -> Self {
        let stage = if hash_move.is_some() { Picking::HashMove } else { Picking::Unlisted };
        Self { stage, hash_move, start, list: MoveList::empty_at(start), threats: 0 }
    }
}

impl<C: Cpu, E: Evaluator> Worker<'_, C, E> {
    #[inline(always)]
    pub fn next_move(
        &mut self,
        picker: &mut Picker,
        node: Node,
        depth: i32,
        skips_quiet_moves: bool,
    ) -> Option<Move> {
        loop {
            let lists_captures = match picker.stage {
                Picking::HashMove => {
                    picker.stage = Picking::Unlisted;
                    return picker.hash_move;
                }
                Picking::Unlisted => {
                    picker.threats =
                        movegen::closing_points(node.state.passed(), self.evaluator.rules());
                    movegen::closing_points(node.state, self.evaluator.rules()) != 0
                }
                Picking::QuietMoves if skips_quiet_moves => return None,
                stage => match self.moves.pick(&mut picker.list) {
                    Some(mv) if picker.hash_move.map(move_code) == Some(move_code(mv)) => continue,
                    None if stage == Picking::Captures && !skips_quiet_moves => false,
                    picked => return picked,
                },
            };
            let (rules, history) = (self.evaluator.rules(), self.history.at(node));
            let Picker { start, threats, .. } = *picker;
            (picker.stage, picker.list) = if lists_captures {
                (Picking::Captures, self.moves.list_captures(start, node, rules, threats, history))
            } else {
                (
                    Picking::QuietMoves,
                    self.moves.list_quiet_moves(start, node, rules, threats, history),
                )
            };
            self.stack_top = picker.list.end();
            if E::IS_LEARNED && depth >= params::EVALUATED_ORDER_DEPTH {
                self.rank_by_evaluation(node, picker.list);
            }
        }
    }

    /// The network knows far more than the history, and its scores are cached for the search.
    #[inline(always)]
    fn rank_by_evaluation(&mut self, node: Node, list: MoveList) {
        let mut nth = 0;
        while let Some((mv, rank)) = self.moves.get(list, nth) {
            let score = self.judge_move(node.child(mv, self.evaluator.rules())).score;
            let rank = score * params::RANKS_PER_SCORE + rank / params::GUESSED_RANK_DIVISOR;
            self.moves.set_rank(list, nth, HIGHEST_RANK / 2 + rank);
            nth += 1;
        }
    }
}

//! One side's distances to its next capture, after some positions have become draws.
//!
//! This is the incremental shortest-path algorithm of Ramalingam and Reps, with the winner taking
//! the least of his moves' distances and the loser the greatest. It works backwards from the new
//! draws in order of distance, and visits only the positions whose distance changes, with their
//! neighbours. Those are few, since the winner mostly has another way that is as short.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use morris_core::Rules;
use morris_core::internal::{State, movegen, position_from};

use super::Effort;
use crate::Value;
use crate::tables::{TableError, Tables};

/// The distance of a position that the winner does not win.
const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ProofNode {
    pub state: State,
    pub winner_moves: bool,
}

pub enum Distance {
    /// None of the new draws was a win, so the tables still hold.
    Unchanged,
    Plies(u32),
    Drawn,
    /// The work ran out, or the tables lack a distance that matters.
    Unknown,
}

pub struct Distances<'a> {
    tables: &'a Tables,
    rules: Rules,
    draws: HashSet<ProofNode>,
    /// A win that takes longer is drawn by the clock.
    horizon: u32,
    /// Every position looked up, with its distance as revised so far.
    known: HashMap<ProofNode, u32>,
    /// Wins whose distance proved too short, and is `NEVER` for now. No other distance can fall.
    withdrawn: HashSet<ProofNode>,
    /// Holds each position whose distance may not follow from those after its moves, under a key
    /// that exceeds neither distance. So all distances below the least key are final.
    queue: BinaryHeap<Reverse<(u32, ProofNode)>>,
    /// A win was met that the tables have no distance for. It counts as `NEVER`.
    lacks_distances: bool,
    is_unchanged: bool,
}

impl<'a> Distances<'a> {
    pub fn new(
        tables: &'a Tables,
        rules: Rules,
        draws: HashSet<ProofNode>,
        horizon: Option<u32>,
    ) -> Result<Self, TableError> {
        let mut distances = Self {
            tables,
            rules,
            draws: draws.clone(),
            horizon: horizon.unwrap_or(NEVER - 1),
            known: HashMap::new(),
            withdrawn: HashSet::new(),
            queue: BinaryHeap::new(),
            lacks_distances: false,
            is_unchanged: false,
        };
        for node in draws {
            let plies = distances.distance(node)?;
            distances.enqueue(node, plies);
        }
        distances.is_unchanged = distances.queue.is_empty() && !distances.lacks_distances;
        Ok(distances)
    }

    pub fn is_unchanged(&self) -> bool {
        self.is_unchanged
    }

    /// Revises distances until that of `target`, a win by the tables, is final.
    pub fn settle(
        &mut self,
        target: ProofNode,
        effort: &mut Effort,
    ) -> Result<Distance, TableError> {
        if self.is_unchanged {
            return Ok(Distance::Unchanged);
        }
        while let Some(&Reverse((key, node))) = self.queue.peek()
            && key <= self.distance(target)?
        {
            if effort.is_spent(self.known.len()) {
                return Ok(Distance::Unknown);
            }
            self.queue.pop();
            self.revise(node, key)?;
        }
        Ok(match self.distance(target)? {
            plies if plies <= self.horizon => Distance::Plies(plies),
            _ if self.lacks_distances => Distance::Unknown,
            _ => Distance::Drawn,
        })
    }

    fn revise(&mut self, node: ProofNode, key: u32) -> Result<(), TableError> {
        let old = self.distance(node)?;
        let new = self.distance_by_moves(node)?;
        if old == new {
            return Ok(());
        }
        if old.min(new) > key {
            self.enqueue(node, old.min(new));
        } else if new < old {
            self.known.insert(node, new);
            self.withdrawn.remove(&node);
            for earlier in self.predecessors(node) {
                if self.withdrawn.contains(&earlier) {
                    self.enqueue(earlier, new + 1);
                }
            }
        } else {
            // `new` may rest on distances that rest on `old`, so it must wait for its turn.
            self.known.insert(node, NEVER);
            self.withdrawn.insert(node);
            self.enqueue(node, new);
            for earlier in self.predecessors(node) {
                let plies = self.distance(earlier)?;
                if plies > old {
                    self.enqueue(earlier, plies);
                }
            }
        }
        Ok(())
    }

    fn enqueue(&mut self, node: ProofNode, key: u32) {
        if key <= self.horizon {
            self.queue.push(Reverse((key, node)));
        }
    }

    /// For a win by the tables in which the winner has no winning capture, or the loser has a move.
    fn distance_by_moves(&mut self, node: ProofNode) -> Result<u32, TableError> {
        if self.draws.contains(&node) {
            return Ok(NEVER);
        }
        let mut successors = Vec::new();
        movegen::for_each_quiet_move(node.state, &self.rules, |mv| {
            successors
                .push(ProofNode { state: node.state.after(mv), winner_moves: !node.winner_moves });
        });
        let mut best = if node.winner_moves { NEVER } else { 0 };
        for successor in successors {
            let plies = self.distance(successor)?;
            best = if node.winner_moves { best.min(plies) } else { best.max(plies) };
        }
        Ok(best.saturating_add(1))
    }

    /// The positions from which a quiet move leads to `node`.
    fn predecessors(&self, node: ProofNode) -> Vec<ProofNode> {
        let mut nodes = Vec::new();
        movegen::for_each_quiet_predecessor(node.state, &self.rules, |state| {
            nodes.push(ProofNode { state, winner_moves: !node.winner_moves });
        });
        nodes
    }

    fn distance(&mut self, node: ProofNode) -> Result<u32, TableError> {
        if let Some(&plies) = self.known.get(&node) {
            return Ok(plies);
        }
        let plies = self.stored(node)?;
        self.known.insert(node, plies);
        Ok(plies)
    }

    /// The tables' distance, with a fresh draw clock.
    fn stored(&mut self, node: ProofNode) -> Result<u32, TableError> {
        let won = if node.winner_moves { Value::Win } else { Value::Loss };
        let verdict = self.tables.probe(&position_from(node.state, self.rules, 0))?;
        if verdict.is_some_and(|verdict| verdict.value != won) {
            return Ok(NEVER);
        }
        let plies = verdict.and_then(|verdict| verdict.plies);
        self.lacks_distances |= plies.is_none();
        Ok(plies.unwrap_or(NEVER))
    }
}

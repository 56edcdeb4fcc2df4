//! What the tables and the opening book tell a search: the order of merit at the root, and values
//! in the tree.

use std::cmp::Reverse;
use std::sync::OnceLock;

use morris_core::internal::State;
use morris_core::{Game, Position};

use super::book_values::book_moves;
use super::root_move::{Knowledge, RootMove};
use crate::Verdict;
use crate::eval::Network;
use crate::tables::{Effort, Prober, TableError, Tables};

/// The tables, as one search uses them. After an error it goes on without them.
pub struct TableProbe<'a> {
    tables: Option<&'a Tables>,
    root: Position,
    /// With the root ranked, the search only chooses among equals, which exact values cannot do.
    root_is_ranked: bool,
    error: OnceLock<String>,
}

impl<'a> TableProbe<'a> {
    pub fn new(tables: Option<&'a Tables>, root: Position) -> Self {
        let tables = tables.filter(|tables| tables.prober(&root).is_some());
        Self { tables, root, root_is_ranked: false, error: OnceLock::new() }
    }

    pub fn error(&self) -> Option<String> {
        self.error.get().cloned()
    }

    fn noting_errors<T>(&self, answer: Result<Option<T>, TableError>) -> Option<T> {
        answer.unwrap_or_else(|error| {
            self.error.get_or_init(|| error.to_string());
            None
        })
    }

    pub fn prober(&self) -> Option<Prober<'a>> {
        self.tables?.prober(&self.root)
    }

    /// One thread's look-ups, if the search should ask for [`verdict`](Self::verdict)s.
    pub fn prober_for_tree(&self) -> Option<Prober<'a>> {
        self.prober().filter(|_| !self.root_is_ranked && !self.has_failed())
    }

    pub fn has_failed(&self) -> bool {
        self.error.get().is_some()
    }

    /// The verdict on a position with a fresh draw clock, for which no history matters.
    pub fn verdict(&self, prober: &mut Prober, state: State) -> Option<Verdict> {
        self.noting_errors(prober.verdict(state, 0))
    }

    /// Whether the mover wins, the draw clock and repetition aside.
    pub fn wins(&self, prober: &mut Prober, state: State) -> Option<bool> {
        self.noting_errors(prober.wins(state))
    }

    /// Sorts the moves into tiers of equal merit, and tells whether the tables knew them all.
    pub fn rank(&mut self, game: &Game, moves: &mut [RootMove], effort: Effort) -> bool {
        let candidates: Vec<_> = moves.iter().map(RootMove::mv).collect();
        let ranked = self.tables.map(|tables| tables.rank_within(game, &candidates, effort));
        let Some(ranked) = ranked.and_then(|ranked| self.noting_errors(ranked)) else {
            return false;
        };
        for root in moves.iter_mut() {
            let verdict = ranked.iter().find(|(mv, _)| *mv == root.mv());
            root.knowledge =
                verdict.map_or(Knowledge::Nothing, |&(_, verdict)| Knowledge::Tables(verdict));
        }
        sort_into_tiers(moves, |root| root.verdict().map(Verdict::preference));
        self.root_is_ranked = true;
        true
    }
}

/// Sorts the moves into tiers by the opening book, if it knows all that they lead to.
pub fn rank_by_book(root: &Position, moves: &mut [RootMove], network: &Network) {
    let Some(known) = book_moves(network, root) else { return };
    for root in moves.iter_mut() {
        let known = known.iter().find(|(mv, _)| *mv == root.mv());
        root.knowledge = known.map_or(Knowledge::Nothing, |&(_, known)| Knowledge::Book(known));
    }
    sort_into_tiers(moves, |root| root.known().map(|known| (known.at_least(), known.at_most())));
}

fn sort_into_tiers<T: Ord>(moves: &mut [RootMove], merit: impl Fn(&RootMove) -> T) {
    moves.sort_by_key(|root| Reverse(merit(root)));
    for (tier, equals) in moves.chunk_by_mut(|a, b| merit(a) == merit(b)).enumerate() {
        equals.iter_mut().for_each(|root| root.tier = tier);
    }
}

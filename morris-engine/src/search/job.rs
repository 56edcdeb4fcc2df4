//! One search, as all its threads see it.

use std::sync::atomic::{AtomicBool, AtomicU64};

use morris_core::Game;

use super::draws::Draws;
use super::eval_cache::EvalCache;
use super::exact::TableProbe;
use super::root_move::RootMove;
use super::style::{Style, random_for};
use super::transposition::{HashTable, SharedHash};
use crate::{Control, Limits};

pub struct SearchJob<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub control: &'a Control,
    pub style: Style,
    pub hash: SharedHash<'a>,
    pub evaluations: &'a EvalCache,
    pub draws: Draws,
    pub tables: TableProbe<'a>,
    pub root_moves: Vec<RootMove>,
    pub nodes: AtomicU64,
    pub is_over: AtomicBool,
}

impl<'a> SearchJob<'a> {
    /// Needs a position with a legal move.
    pub fn new(
        game: &'a Game,
        limits: &'a Limits,
        control: &'a Control,
        style: Style,
        hash: &'a HashTable,
        seed: u64,
    ) -> Self {
        let position = game.position();
        let mut moves = position.legal_moves().to_vec();
        if moves.iter().any(|mv| limits.root_moves.contains(mv)) {
            moves.retain(|mv| limits.root_moves.contains(mv));
        }
        let mut random = random_for(seed, position);
        // Not `Rng::shuffle`, which draws differently on 32-bit machines.
        moves.sort_by_cached_key(|mv| (!mv.is_capture(), random.u32(..)));
        let root_moves = moves.iter().map(|&mv| {
            RootMove::new(
                mv,
                random.i32(0..=style.noise) + i32::from(mv.is_capture()) * style.greed,
            )
        });
        Self {
            game,
            limits,
            control,
            style,
            hash: hash.shared(),
            evaluations: &hash.evaluations,
            draws: Draws::new(game),
            tables: TableProbe::new(None, *position),
            root_moves: root_moves.collect(),
            nodes: AtomicU64::new(0),
            is_over: AtomicBool::new(false),
        }
    }

    pub fn most_nodes(&self) -> u64 {
        self.limits.nodes.unwrap_or(u64::MAX).min(self.style.nodes)
    }

    pub fn lines(&self) -> usize {
        self.limits.lines.clamp(1, self.root_moves.len())
    }
}

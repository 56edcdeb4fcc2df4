//! The cursed wins of the placing phase, where they are few enough to follow back one by one.
//!
//! A loss is blessed if any move leads to a cursed win. A win is cursed if it has a move to a
//! blessed loss, and none to another loss. So the pass without a draw limit does nearly all the work.

use std::collections::HashMap;
use std::sync::Arc;

use morris_core::internal::MIN_MEN;
use morris_core::internal::bits::{self, indices, transform};
use morris_core::internal::cpu::{Cpu, Portable};
use rayon::prelude::*;

use super::class_lists::{ClassLists, GROUP_CLASSES, ListGroup};
use super::cube::{Cube, Cubes, bit, clear_bit, subset_of, vectors_per_cube};
use super::cube_moves::capture_wins;
use super::cube_rules::CubeRules;
use super::layer::Layer;
use super::pext::on_cpu;
use super::store::{LateWin, Store};
use crate::tables::error::TableError;
use crate::tables::format::index::{Class, classes};
use crate::tables::format::layout::{Hands, Subspace};
use crate::tables::format::writer::TableWriter;

/// Above this share of the moving phase's positions, a second pass over the cubes is quicker.
pub const SPARSE_SHARE: f64 = 0.0005;

/// For each class, their men in some positions.
type Positions = ClassLists<u32>;

/// What the placing phase needs to know of the moving phase's cursed wins.
pub struct MovingPhase {
    sparse_share: f64,
    /// By our men. Two plies need them, and finding them means reading all distances.
    late_wins: HashMap<u32, Arc<ClassLists<LateWin>>>,
}

impl MovingPhase {
    pub fn new(sparse_share: f64) -> Self {
        Self { sparse_share, late_wins: HashMap::new() }
    }

    /// Whether its cursed wins are few. Double captures are not followed back.
    pub fn is_sparse(&self, store: Store) -> Result<bool, TableError> {
        let (mut cursed, mut positions) = (0, 0);
        for subspace in store.layout.subspaces() {
            let Subspace::Moving(slice) = subspace else { break };
            let all = store.without_limit().find(Hands::EMPTY, slice)?.header.counts;
            cursed += all.wins - store.find(Hands::EMPTY, slice)?.header.counts.wins;
            positions += all.positions;
        }
        let is_few = cursed as f64 <= self.sparse_share * positions as f64;
        Ok(is_few && !store.rules.rules.double_capture())
    }
}

/// Writes the file of cursed wins for one pair of hands, size by size.
pub struct CursedWins<'a> {
    store: Store<'a>,
    hands: Hands,
    moving_phase: &'a mut MovingPhase,
    /// The late wins of two plies later, with as many men of ours as the next size has.
    after_captures: Arc<ClassLists<LateWin>>,
    pub writer: TableWriter,
}

impl<'a> CursedWins<'a> {
    pub fn new(
        store: Store<'a>,
        hands: Hands,
        moving_phase: &'a mut MovingPhase,
        writer: TableWriter,
    ) -> Self {
        Self { store, hands, moving_phase, after_captures: Arc::new(ClassLists::EMPTY), writer }
    }

    /// Our late wins with `size` men, once both sides have had a turn.
    fn late_wins(&mut self, size: u32) -> Result<Arc<ClassLists<LateWin>>, TableError> {
        let hands = match self.hands.opponent {
            0 => self.hands.after_mover_places(),
            _ => self.hands.after_mover_places().after_opponent_places(),
        };
        let read = || self.store.late_wins(hands, size).map(Arc::new);
        if hands != Hands::EMPTY {
            return read();
        }
        let late = self.moving_phase.late_wins.get(&size).cloned().map_or_else(read, Ok)?;
        self.moving_phase.late_wins.insert(size, late.clone());
        Ok(late)
    }

    /// Appends the layers of the next size. `losses` is what they lose after our placement, with no
    /// draw limit, or `None` if we have too few men to play on.
    pub fn append(&mut self, layers: &[Layer], losses: Option<Cubes>) -> Result<(), TableError> {
        let cursed = match losses {
            Some(mut losses) => {
                let blessed = self.take_blessed(&mut losses)?;
                self.list_cursed(&losses, &blessed)
            }
            None => Positions::EMPTY,
        };
        for layer in layers {
            let (slice, mut set_bits) = (layer.slice, Vec::new());
            for (class, &men) in classes(slice.mover).iter().enumerate() {
                let in_layer =
                    cursed.get(class).iter().filter(|them| them.count_ones() == slice.opponent);
                let rank = |&them| layer.rank(subset_of(Portable, them, bits::ALL ^ men));
                set_bits.extend(in_layer.map(|them| 64 * slice.stride() * class + rank(them)));
            }
            self.writer.append_sparse_bits(slice, &set_bits)?;
        }
        Ok(())
    }

    /// Moves the blessed losses out of `losses`.
    fn take_blessed(&mut self, losses: &mut Cubes) -> Result<Positions, TableError> {
        let (store, size, their_hand) = (self.store, losses.size, self.hands.opponent);
        if size == 1 {
            self.after_captures = self.late_wins(0)?;
        }
        let after_quiet_moves = self.late_wins(size)?;
        let replies = LateReplies {
            rules: store.rules,
            their_hand,
            after_quiet_moves: &after_quiet_moves,
            after_captures: &self.after_captures,
        };
        let length = vectors_per_cube(size);
        let groups = losses.par_runs_mut(GROUP_CLASSES).enumerate();
        let blessed = groups.map_init(Vec::new, |buffer, (group, losses)| {
            ListGroup::build(size, group, buffer, |class, blessed| {
                let losses = &mut losses[class % GROUP_CLASSES * length..][..length];
                replies.take_blessed(class, classes(size)[class], losses, blessed);
            })
        });
        let blessed = ClassLists(blessed.collect());
        self.after_captures = after_quiet_moves;
        Ok(blessed)
    }

    /// Each class's list is in rising order.
    fn list_cursed(&self, losses: &Cubes, blessed: &Positions) -> Positions {
        let (rules, size) = (self.store.rules, losses.size - 1);
        let their_most = rules.rules.men() - self.hands.opponent;
        type Scratch = (Vec<Placement>, Vec<u32>);
        Positions::build(size, |(placements, candidates): &mut Scratch, class, cursed| {
            placements.clear();
            rules.for_each_move(classes(size)[class], 1, &mut |mv| {
                let (men, captures) = (mv.men_after, mv.captures > 0);
                placements.push(Placement { men, captures, class: Class::of(men) });
            });
            // A capture is the likeliest way to win in time.
            placements.sort_by_key(|placement| !placement.captures);
            candidates.clear();
            for placement in &*placements {
                placement.list_origins(rules, blessed, their_most, candidates);
            }
            let (placements, left) = (&*placements, &mut *candidates);
            on_cpu!(rules.cpu, |cpu| {
                for placement in placements {
                    let losses = losses.get(placement.class.number);
                    // `Vec::retain` is not inlined, and so would lose the processor's features.
                    let mut kept = 0;
                    for nth in 0..left.len() {
                        left[kept] = left[nth];
                        kept += usize::from(!placement.wins(cpu, rules, left[nth], losses));
                    }
                    left.truncate(kept);
                }
            });
            candidates.sort_unstable();
            candidates.dedup();
            cursed.extend(&*candidates);
        })
    }
}

/// Their moves into late wins of ours.
#[derive(Clone, Copy)]
struct LateReplies<'a> {
    rules: &'a CubeRules,
    their_hand: u32,
    after_quiet_moves: &'a ClassLists<LateWin>,
    after_captures: &'a ClassLists<LateWin>,
}

impl LateReplies<'_> {
    fn take_blessed(self, class: usize, men: u32, losses: &mut Cube, blessed: &mut Vec<u32>) {
        let (rules, victims) = (self.rules, self.rules.takeable(men));
        let capturing = |them| if victims == 0 { 0 } else { bits::in_mills(them, rules.spokes) };
        for late in self.after_quiet_moves.get(class) {
            // A placement resets the clock, and a slide adds a ply to the win.
            if late.is_cursed || self.their_hand == 0 {
                self.take_back(men, late.them, late.them ^ capturing(late.them), losses, blessed);
            }
        }
        for victim in indices(victims) {
            let after = Class::of(men ^ 1 << victim);
            for late in self.after_captures.get(after.number) {
                let them = transform(late.them, bits::inverse(after.symmetry));
                if late.is_cursed && them & men == 0 {
                    self.take_back(men, them, capturing(them), losses, blessed);
                }
            }
        }
    }

    /// Moves from `losses` to `blessed` each position that led to `them` by a move of one of `moved`.
    fn take_back(self, men: u32, them: u32, moved: u32, losses: &mut Cube, blessed: &mut Vec<u32>) {
        let (rules, free) = (self.rules, bits::ALL ^ men);
        let they_fly = rules.rules.flying() && them.count_ones() == MIN_MEN;
        on_cpu!(rules.cpu, |cpu| {
            let mut bless = |before: u32| {
                let subset = subset_of(cpu, before, free);
                if bit(losses, subset) {
                    clear_bit(losses, subset);
                    blessed.push(before);
                }
            };
            for man in indices(moved).map(|point| 1 << point) {
                if self.their_hand > 0 {
                    bless(them ^ man);
                    continue;
                }
                let reach = if they_fly { free } else { bits::neighbours(man, rules.spokes) };
                for origin in indices(reach & (free ^ them)) {
                    bless(them ^ man ^ 1 << origin);
                }
            }
        });
    }
}

/// A placement of ours.
struct Placement {
    /// Our men after it, and their class.
    men: u32,
    class: Class,
    captures: bool,
}

impl Placement {
    /// Lists their men, up to `their_most`, in the positions from which it leads to `lost`.
    fn list_origins(
        &self,
        rules: &CubeRules,
        lost: &Positions,
        their_most: u32,
        origins: &mut Vec<u32>,
    ) {
        for &them in lost.get(self.class.number) {
            let them = transform(them, bits::inverse(self.class.symmetry));
            if !self.captures || rules.takeable(them) == 0 {
                origins.push(them);
            }
            if self.captures && them.count_ones() < their_most {
                let victims = indices(bits::ALL ^ self.men ^ them).map(|point| 1 << point);
                let takeable = victims.filter(|victim| rules.takeable(them | victim) & victim != 0);
                origins.extend(takeable.map(|victim| them | victim));
            }
        }
    }

    /// Whether it can be played against `them`, and leads into `losses`, the cube of its class.
    #[inline(always)]
    fn wins(&self, cpu: impl Cpu, rules: &CubeRules, them: u32, losses: &Cube) -> bool {
        let (image, free) = (transform(them, self.class.symmetry), self.class.free);
        them & self.men == 0
            && match self.captures {
                true => capture_wins(cpu, rules, image, free, losses),
                false => bit(losses, subset_of(cpu, image, free)),
            }
    }
}

//! Their turn, as far as it leads into finished tables: size by size, for one pair of hands.

use morris_core::internal::MIN_MEN;
use morris_core::internal::bits::{self, POINTS, indices};

use super::bits256::Bits256;
use super::cube::{Cube, Cubes, PaddedCube, clear_bit};
use super::cube_moves::{TheirMoves, WinsAfterCaptures};
use super::cube_rules::CubeRules;
use super::defence::{Defence, DefenceScratch};
use super::layer::Layer;
use super::permute::Permuter;
use super::store::Store;
use crate::tables::error::TableError;
use crate::tables::format::index::Class;
use crate::tables::format::layout::Hands;

/// Fills `cube` with what we still win whichever of `men` they take.
fn after_best_capture(
    rules: &CubeRules,
    permuter: &mut Permuter,
    men: u32,
    smaller: &Cubes,
    cube: &mut Cube,
) {
    cube.fill(Bits256::ALL);
    for victim in indices(rules.takeable(men)) {
        let class = Class::of(men ^ 1 << victim);
        permuter.and_into(rules.cpu, smaller.get(class.number), class, cube, bits::ALL ^ men);
    }
}

/// What we win with one man less: as it stands and, under double capture, after they take another.
struct SmallerWins(Vec<Cubes>);

impl SmallerWins {
    /// Prepares as many captures as they can make against `men`.
    fn capture(
        &self,
        moves: TheirMoves,
        length: usize,
        permuter: &mut Permuter,
        wins: &mut WinsAfterCaptures,
    ) {
        let most = if moves.can_capture { moves.rules.most_captures(moves.free) } else { 0 };
        for (smaller, cube) in self.0.iter().zip(&mut wins.0).take(most.into()) {
            after_best_capture(
                moves.rules,
                permuter,
                bits::ALL ^ moves.free,
                smaller,
                cube.resized(length),
            );
        }
    }
}

/// Our wins with one pair of hands, of the sizes that the next captures lead to. What is not at
/// hand comes from the files.
struct RecentWins {
    hands: Hands,
    kept: Vec<Cubes>,
}

impl RecentWins {
    fn take(&mut self, store: Store, size: Option<u32>) -> Result<Cubes, TableError> {
        let Some(size) = size else { return Cubes::zeroed(0) };
        match self.kept.iter().position(|cubes| cubes.size == size) {
            Some(nth) => Ok(self.kept.swap_remove(nth)),
            None => store.load(self.hands, size),
        }
    }

    /// Calls `work` with the wins below `size`, and then frees what the next size does not need.
    fn with_smaller(
        &mut self,
        store: Store,
        size: u32,
        work: impl FnOnce(&SmallerWins),
    ) -> Result<(), TableError> {
        let rules = store.rules;
        let mut smaller = SmallerWins(vec![self.take(store, size.checked_sub(1))?]);
        if rules.rules.double_capture() {
            let (one_less, two_less) = (&smaller.0[0], self.take(store, size.checked_sub(2))?);
            let mut again = Cubes::zeroed(one_less.size)?;
            again.update(|permuter, class, men, cube| match rules.takeable(men) {
                0 => cube.copy_from_slice(one_less.get(class)),
                _ => after_best_capture(rules, permuter, men, &two_less, cube),
            });
            smaller.0.push(again);
        }
        self.kept.clear();
        work(&smaller);
        if rules.rules.double_capture() && size > 0 {
            self.kept.push(smaller.0.swap_remove(0));
        }
        Ok(())
    }
}

pub struct Replies<'a> {
    store: Store<'a>,
    /// Ours is the mover's, as in our files.
    hands: Hands,
    after_moves: RecentWins,
    after_placements: Option<RecentWins>,
}

impl<'a> Replies<'a> {
    pub fn new(store: Store<'a>, hands: Hands) -> Self {
        let recent = |hands| RecentWins { hands, kept: Vec::new() };
        let after_placements = (hands.opponent > 0).then(|| recent(hands.after_opponent_places()));
        Self { store, hands, after_moves: recent(hands), after_placements }
    }

    /// Hands over our wins of the latest size, which may be in no file yet.
    pub fn keep(&mut self, wins: Cubes) {
        self.after_moves.kept.push(wins);
    }

    /// The positions in which every capture and placement of theirs loses, or they have none.
    pub fn forced(&mut self, size: u32) -> Result<Cubes, TableError> {
        type Scratch = (Permuter, WinsAfterCaptures, PaddedCube);
        let (store, rules, hand) = (self.store, self.store.rules, self.hands.opponent);
        let mut lost = Cubes::zeroed(size)?;
        if let Some(recent) = &mut self.after_placements {
            let wins = store.load(recent.hands, size)?;
            recent.with_smaller(store, size, |smaller| {
                lost.update(|(permuter, captured, quiet): &mut Scratch, class, men, lost| {
                    let moves = TheirMoves::new(rules, men);
                    smaller.capture(moves, lost.len(), permuter, captured);
                    quiet.copied_from(wins.get(class));
                    lost.fill(Bits256::ALL);
                    for point in indices(moves.free) {
                        moves.try_quiet_move(0, 1 << point, quiet, lost);
                        moves.try_capture(0, 1 << point, captured, lost);
                    }
                });
            })?;
            recent.kept.push(wins);
        }
        if rules.may_move(hand) {
            let flights_capture = rules.flying_men(hand) == Some(MIN_MEN);
            self.after_moves.with_smaller(store, size, |smaller| {
                lost.update(|(permuter, captured, _): &mut Scratch, _, men, lost| {
                    let moves = TheirMoves::new(rules, men);
                    smaller.capture(moves, lost.len(), permuter, captured);
                    if hand == 0 {
                        lost.fill(Bits256::ALL);
                    }
                    moves.for_each_slide(|origin, arrival| {
                        moves.try_capture(origin, arrival, captured, lost)
                    });
                    if flights_capture {
                        moves.try_flying_captures(captured, lost);
                    }
                });
            })?;
        }
        Ok(lost)
    }

    /// All that they lose, where the files of these hands are finished.
    pub fn losses(&mut self, size: u32) -> Result<Cubes, TableError> {
        let (store, rules, hands) = (self.store, self.store.rules, self.hands);
        let mut lost = self.forced(size)?;
        if rules.may_move(hands.opponent) {
            let wins = store.with_a_ply_to_spare().load(hands, size)?;
            let flying = rules.flying_men(hands.opponent).map(|men| Layer::new(size, men));
            lost.update(
                |(scratch, forced, found): &mut (DefenceScratch, PaddedCube, Vec<u32>),
                 class,
                 men,
                 lost| {
                    let (moves, wins) = (TheirMoves::new(rules, men), wins.get(class));
                    let forced = forced.copied_from(lost);
                    lost.copy_from_slice(scratch.lost_by_slides(moves, forced, wins));
                    if let Some(layer) = &flying {
                        found.clear();
                        layer.fill(rules.cpu, Bits256::NONE, lost);
                        Defence { moves, layer, they_fly: true, wins, forced }
                            .sweep(lost, found, scratch);
                    }
                },
            );
            if store.limit.is_none() {
                self.keep(wins);
            }
        }
        add_finished_games(rules, hands, &mut lost);
        if rules.rules.full_board_draws() && 2 * size == POINTS {
            lost.update(|(), _, _, lost| clear_bit(lost, (1 << size) - 1));
        }
        Ok(lost)
    }
}

/// Sets the positions in which they have too few men left.
pub fn add_finished_games(rules: &CubeRules, hands: Hands, cubes: &mut Cubes) {
    let layers = (0..MIN_MEN.saturating_sub(hands.opponent)).map(|men| Layer::new(cubes.size, men));
    let layers: Vec<Layer> = layers.collect();
    cubes.update(|(), _, _, cube| {
        layers.iter().for_each(|layer| layer.fill(rules.cpu, Bits256::ALL, cube))
    });
}

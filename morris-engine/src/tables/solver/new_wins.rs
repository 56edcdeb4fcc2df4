//! Finds the positions of one class in which a quiet move of ours leads to a new loss of theirs.

use morris_core::internal::bits::{self, transform};
use morris_core::internal::cpu::{Cpu, prefetch};

use super::bits256::Bits256;
use super::cube::{Cube, PaddedCube, bit, prefetch_bit, set_bit, subset_of};
use super::frontier::{self, Frontier, Lost};
use super::layer::Layer;
use super::permute::Permuter;
use super::pext::{on_cpu, ones, passing};
use super::retrograde::{Link, MoveGraph};

/// Positions whose bits are fetched from memory before the first of them is tested.
const PENDING: usize = 512;

/// Scratch space, which ends with the new wins of the latest class.
#[derive(Default)]
pub struct NewWins<'a> {
    lists: Vec<(Link, &'a [u32])>,
    cubes: Vec<(Link, &'a [u8])>,
    permuter: Permuter,
    lost: PaddedCube,
    reached: PaddedCube,
    pending: Vec<u32>,
    found: Vec<u32>,
}

impl<'a> NewWins<'a> {
    /// Marks in `wins` what leads to `lost` and is not marked yet, and gives their men there.
    pub fn follow_back(
        &mut self,
        graph: &MoveGraph,
        class: usize,
        layer: &Layer,
        lost: &'a Frontier,
        wins: &mut Cube,
    ) -> &[u32] {
        self.lists.clear();
        self.cubes.clear();
        let quiet_mills = graph.rules.may_all_be_safe(layer.slice.opponent);
        for &link in graph.links(class).iter().filter(|link| link.captures == 0 || quiet_mills) {
            match Lost::read(lost.get(link.class as usize), size_of_val(wins)) {
                Lost::Few([]) => {}
                Lost::Few(list @ [first, ..]) => {
                    prefetch(first);
                    self.lists.push((link, list));
                }
                Lost::Many(bytes) => self.cubes.push((link, bytes)),
            }
        }
        self.found.resize(layer.slice.subsets() as usize + 1, 0);
        let (free, mut count) = (graph.free(class), 0);
        if !self.cubes.is_empty() {
            count = self.follow_cubes(graph, free, wins);
        }
        if !self.lists.is_empty() {
            count += self.follow_lists(graph, free, wins, count);
        }
        &self.found[..count]
    }

    fn follow_cubes(&mut self, graph: &MoveGraph, free: u32, wins: &mut Cube) -> usize {
        let (cpu, found) = (graph.rules.cpu, &mut self.found[..]);
        let reached = self.reached.filled(wins.len(), Bits256::NONE);
        for &(link, bytes) in &self.cubes {
            let lost = self.lost.resized(wins.len());
            bytemuck::cast_slice_mut(lost).copy_from_slice(bytes);
            self.permuter.or_into(cpu, lost, graph.class_after(link), reached, free);
        }
        on_cpu!(cpu, |cpu| {
            for (won, new) in wins.iter_mut().zip(&mut *reached) {
                (*won, *new) = (*won | *new, *new & !*won);
            }
            frontier::list(cpu, reached, free, found)
        })
    }

    /// Most lists are short, and the time goes into cache misses, so those of many lists overlap.
    fn follow_lists(
        &mut self,
        graph: &MoveGraph,
        free: u32,
        wins: &mut Cube,
        start: usize,
    ) -> usize {
        self.pending.resize(2 * PENDING, 0);
        let (rules, lists) = (graph.rules, &self.lists);
        let (pending, found) = (&mut self.pending[..], &mut self.found[start..]);
        on_cpu!(rules.cpu, |cpu| {
            let (mut waiting, mut count) = (0, 0);
            for &(link, list) in lists {
                let back = bits::inverse(link.symmetry);
                for list in list.chunks(PENDING) {
                    let out = &mut pending[waiting..][..list.len()];
                    match back {
                        0 => fetch(cpu, list, |them| them, free, wins, out),
                        _ => fetch(cpu, list, |them| transform(them, back), free, wins, out),
                    }
                    if link.captures > 0 {
                        let takes = |them: &&mut u32| rules.takeable(**them) != 0;
                        out.iter_mut().filter(takes).for_each(|them| *them = IMPOSSIBLE);
                    }
                    waiting += list.len();
                    if waiting >= PENDING {
                        count +=
                            mark_new(cpu, &pending[..waiting], free, wins, &mut found[count..]);
                        waiting = 0;
                    }
                }
            }
            count + mark_new(cpu, &pending[..waiting], free, wins, &mut found[count..])
        })
    }
}

/// Men of theirs that stand on ours.
const IMPOSSIBLE: u32 = u32::MAX;

/// Writes the images of `lost` to `out`, and asks for their bits of `wins`.
#[inline(always)]
fn fetch(
    cpu: impl Cpu,
    lost: &[u32],
    image: impl Fn(u32) -> u32,
    free: u32,
    wins: &Cube,
    out: &mut [u32],
) {
    for (out, &them) in out.iter_mut().zip(lost) {
        *out = image(them);
        prefetch_bit(wins, subset_of(cpu, *out, free));
    }
}

/// Marks those of `reached` that are possible and new, writes them to `out` and counts them.
#[inline(always)]
fn mark_new(cpu: impl Cpu, reached: &[u32], free: u32, wins: &mut Cube, out: &mut [u32]) -> usize {
    let mut count = 0;
    for reached in reached.chunks(64) {
        let is_new = |them| (them & !free == 0) & !bit(wins, subset_of(cpu, them, free));
        for nth in ones(passing(reached, is_new)) {
            // Two moves may lead from one position to a loss.
            let subset = subset_of(cpu, reached[nth], free);
            out[count] = reached[nth];
            count += usize::from(!bit(wins, subset));
            set_bit(wins, subset);
        }
    }
    count
}

//! The moving phase for one number of our men, one number of theirs at a time.
//!
//! Captures lead into finished tables. The quiet moves are then followed back ply by ply, so the
//! pass that finds a win is its distance to the next capture.

use memmap2::MmapMut;
use morris_core::internal::bits::{self, MIDPOINTS, indices, transform};
use morris_core::internal::cpu::Cpu;
use rayon::prelude::*;

use super::cube::{self, Cubes, lanes_per_cube, words, words_mut};
use super::defence::Defence;
use super::gather::extract;
use super::lanes::Lanes;
use super::layer::Layer;
use super::steps::{Replies, Stepper};
use crate::Control;
use crate::tables::TableError;
use crate::tables::index::{Class, classes};
use crate::tables::layout::FEWEST_MEN;

/// A quiet move of ours into another class.
struct Link {
    class: u32,
    /// Maps that class back onto our men after the move.
    back: u8,
}

/// For each class, their men in the positions that were found lost at one distance.
type Frontier = Vec<Vec<u32>>;

/// The cubes of one size.
pub struct Moving<C> {
    cpu: C,
    pub wins: Cubes,
    pub losses: Cubes,
    captured: Cubes,
}

#[derive(Default)]
struct Scratch {
    stepper: Stepper,
    cube: Vec<Lanes>,
    new_wins: Vec<u32>,
    found: Vec<u32>,
}

/// Visits our men after each move, with the point reached and whether it closes a mill.
#[inline(always)]
fn for_each_move(men: u32, mut visit: impl FnMut(u32, u32, bool)) {
    for origin in indices(men) {
        let reach = if men.count_ones() == 3 {
            bits::ALL
        } else {
            bits::neighbours(1 << origin, MIDPOINTS)
        };
        for arrival in indices(reach & !men) {
            let after = men ^ 1 << origin ^ 1 << arrival;
            visit(after, 1 << arrival, bits::in_mills(after, MIDPOINTS) >> arrival & 1 != 0);
        }
    }
}

impl<C: Cpu> Moving<C> {
    /// Starts the size after that of `smaller_wins`, with only the sides of two men decided.
    pub fn new(cpu: C, smaller_wins: &Cubes) -> Result<Self, TableError> {
        let size = smaller_wins.size + 1;
        let (mut wins, mut losses) = (Cubes::zeroed(size)?, Cubes::zeroed(size)?);
        let mut captured = Cubes::zeroed(size)?;
        captured.par_iter_mut().zip(classes(size)).for_each_init(
            Stepper::default,
            |stepper, (cube, &men)| {
                cpu.run(
                    #[inline(always)]
                    || stepper.their_capture(cube, men, smaller_wins),
                );
            },
        );
        for layer in (0..FEWEST_MEN).map(|theirs| Layer::new(size, theirs)) {
            wins.par_iter_mut()
                .chain(losses.par_iter_mut())
                .for_each(|cube| layer.add(cube, |_| !0));
        }
        Ok(Self { cpu, wins, losses, captured })
    }

    /// Takes a layer from a file: the wins that a quiet move of theirs cannot outlast, which
    /// give the losses, and then all wins.
    pub fn restore(&mut self, layer: &Layer, with_a_ply_to_spare: &[u64], all: &[u64]) {
        let Self { cpu, wins, losses, captured } = self;
        layer.unpack(*cpu, with_a_ply_to_spare, wins);
        let cubes = losses.par_iter_mut().zip(classes(wins.size)).enumerate();
        cubes.for_each_init(Scratch::default, |scratch, (class, (losses, &men))| {
            let replies = Replies { quiet: wins.get(class), captured: captured.get(class) };
            let defence = Defence { cpu: *cpu, layer, free: bits::ALL ^ men, replies };
            scratch.found.clear();
            cpu.run(
                #[inline(always)]
                || defence.sweep(losses, &mut scratch.found, &mut scratch.stepper),
            );
        });
        layer.unpack(*cpu, all, wins);
    }

    /// Solves the next layer. With a limit, it returns each win's plies less one, by packed index.
    pub fn solve(
        &mut self,
        layer: &Layer,
        limit: Option<u32>,
        control: &Control,
    ) -> Result<MmapMut, TableError> {
        let classes = classes(self.wins.size);
        let stride = if limit.is_some() { 64 * layer.slice.stride() } else { 1 };
        let mut distances = cube::allocate(stride * classes.len())?;
        let links: Vec<Vec<Link>> = classes.par_iter().map(|&men| links_from(men)).collect();
        let (mut earlier, mut later) = self.without_quiet_moves(layer);
        self.add_winning_captures(layer);

        for plies in 1..=limit.unwrap_or(u32::MAX) {
            if control.is_stopped() {
                return Err(TableError::Stopped);
            }
            let active: Vec<bool> = earlier.iter().map(|lost| !lost.is_empty()).collect();
            if plies > 1 && !active.contains(&true) && later.iter().all(Vec::is_empty) {
                break;
            }
            let pass = Pass { cpu: self.cpu, layer, plies, limit, lost: &earlier, active: &active };
            let captured = &self.captured;
            let cubes = self.wins.par_iter_mut().zip(self.losses.par_iter_mut());
            let work = cubes.zip(distances.par_chunks_mut(stride)).enumerate();
            let found =
                work.map_init(Scratch::default, |scratch, (class, ((wins, losses), distances))| {
                    let free = bits::ALL ^ classes[class];
                    pass.cpu.run(
                        #[inline(always)]
                        || {
                            let count = pass.attack(
                                free,
                                &links[class],
                                wins,
                                distances,
                                &mut scratch.new_wins,
                            );
                            let replies = Replies { quiet: wins, captured: captured.get(class) };
                            pass.defend(free, replies, count, losses, scratch)
                        },
                    )
                });
            let found = found.collect();
            earlier = std::mem::replace(&mut later, found);
        }
        Ok(distances)
    }

    /// Marks and lists what they lose with no quiet move: blocked, or with only losing captures.
    fn without_quiet_moves(&mut self, layer: &Layer) -> (Frontier, Frontier) {
        let Self { cpu, wins, losses, captured } = self;
        let no_wins = vec![Lanes::NONE; lanes_per_cube(wins.size)];
        let cubes = losses.par_iter_mut().zip(classes(wins.size)).enumerate();
        let stuck = cubes.map_init(Stepper::default, |stepper, (class, (losses, &men))| {
            let (free, mut found) = (bits::ALL ^ men, Vec::new());
            let replies = Replies { quiet: &no_wins, captured: captured.get(class) };
            cpu.run(
                #[inline(always)]
                || Defence { cpu: *cpu, layer, free, replies }.sweep(losses, &mut found, stepper),
            );
            found
                .into_iter()
                .partition(|&them| bits::neighbours(them, MIDPOINTS) & free & !them == 0)
        });
        stuck.unzip::<_, _, Frontier, Frontier>()
    }

    fn add_winning_captures(&mut self, layer: &Layer) {
        let Self { cpu, wins, losses, .. } = self;
        let cubes = wins.par_iter_mut().zip(classes(losses.size));
        cubes.for_each_init(Scratch::default, |Scratch { stepper, cube, .. }, (wins, &men)| {
            cpu.run(
                #[inline(always)]
                || {
                    cube.clear();
                    cube.resize(wins.len(), Lanes::NONE);
                    for_each_move(
                        men,
                        #[inline(always)]
                        |after, arrival, closes| {
                            if closes {
                                stepper.our_move(cube, men, after, arrival, losses);
                            }
                        },
                    );
                    let by_capture = words(cube);
                    layer.add(wins, |word| by_capture[word]);
                },
            );
        });
    }
}

fn links_from(men: u32) -> Vec<Link> {
    let mut links = Vec::new();
    for_each_move(men, |after, _, closes| {
        if !closes {
            let class = Class::of(after);
            links.push(Link { class: class.number as u32, back: bits::inverse(class.symmetry) });
        }
    });
    links
}

/// Finds the wins in `plies`, and from them the losses in one more.
struct Pass<'a, C> {
    cpu: C,
    layer: &'a Layer,
    plies: u32,
    limit: Option<u32>,
    /// Lost in one ply less.
    lost: &'a Frontier,
    /// Which of those lists have entries, in a form that stays in the cache.
    active: &'a [bool],
}

impl<C: Cpu> Pass<'_, C> {
    /// Marks the new wins, writes them to the front of `new_wins` and counts them.
    #[inline(always)]
    fn attack(
        &self,
        free: u32,
        links: &[Link],
        wins: &mut [Lanes],
        distances: &mut [u8],
        new_wins: &mut Vec<u32>,
    ) -> usize {
        new_wins.resize(self.layer.slice.subsets() as usize + 1, 0);
        let (wins, new_wins, mut count) = (words_mut(wins), &mut new_wins[..], 0);
        for link in links.iter().filter(|link| self.active[link.class as usize]) {
            // Without branches, as whether a position is possible and new is unpredictable.
            for &lost in &self.lost[link.class as usize] {
                let them = transform(lost, link.back);
                let subset = extract(self.cpu, them.into(), free.into()) as usize;
                let possible = u64::from(them & !free == 0) << (subset % 64);
                let word = &mut wins[subset / 64];
                new_wins[count] = them;
                count += usize::from(possible & !*word != 0);
                *word |= possible;
            }
        }
        if self.limit.is_some() {
            for &them in &new_wins[..count] {
                let subset = extract(self.cpu, them.into(), free.into()) as usize;
                distances[self.layer.rank(subset)] = (self.plies - 1) as u8;
            }
        }
        count
    }

    #[inline(always)]
    fn defend(
        &self,
        free: u32,
        replies: Replies,
        count: usize,
        losses: &mut [Lanes],
        scratch: &mut Scratch,
    ) -> Vec<u32> {
        let Scratch { stepper, new_wins, found, .. } = scratch;
        let defence = Defence { cpu: self.cpu, layer: self.layer, free, replies };
        found.clear();
        match self.plies {
            plies if Some(plies) == self.limit => {}
            // The winning captures are new too, and in no list.
            1 => defence.sweep(losses, found, stepper),
            _ => defence.update(&new_wins[..count], losses, found, stepper),
        }
        found.clone()
    }
}

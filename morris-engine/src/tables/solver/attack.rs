//! Our captures and placements, which lead into finished tables.

use morris_core::internal::bits;
use rayon::prelude::*;

use super::bits256::Bits256;
use super::buffer::Buffer;
use super::cube::{Cube, Cubes, vectors_per_cube};
use super::cube_moves::OurCapture;
use super::cube_rules::CubeRules;
use super::permute::Permuter;
use crate::tables::error::TableError;
use crate::tables::format::index::{Class, classes};

/// What we win once a man of ours has arrived, and before we take one man of theirs, or two.
///
/// Only classes with enough mills have a cube. Each serves several moves.
pub struct WinsBeforeCaptures {
    length: usize,
    /// By the men to take, less one: the classes, and their cubes.
    tables: Vec<(Vec<usize>, Buffer<Bits256>)>,
}

impl WinsBeforeCaptures {
    /// Right for subsets of up to `their_men`, given what they lose with them to move.
    pub fn new(rules: &CubeRules, losses: &Cubes, their_men: u32) -> Result<Self, TableError> {
        let (men, length) = (classes(losses.size), vectors_per_cube(losses.size));
        let most: Vec<u8> = men.par_iter().map(|&men| rules.most_captures(men)).collect();
        let mut wins = Self { length, tables: Vec::new() };
        for captures in 1..=most.iter().copied().max().unwrap_or(0) {
            let classes: Vec<usize> =
                (0..men.len()).filter(|&class| most[class] >= captures).collect();
            let mut cubes = Buffer::zeroed(classes.len() * length)?;
            let work = cubes.par_chunks_mut(length).zip(&classes);
            work.for_each_init(OurCapture::default, |capture, (cube, &class)| {
                let later =
                    if captures == 1 { losses.get(class) } else { wins.get(class, captures - 1) };
                capture.add(rules, bits::ALL ^ men[class], their_men, later, cube);
            });
            wins.tables.push((classes, cubes));
        }
        Ok(wins)
    }

    pub fn get(&self, class: usize, captures: u8) -> &Cube {
        let (classes, cubes) = &self.tables[usize::from(captures) - 1];
        &cubes[classes.partition_point(|&other| other < class) * self.length..][..self.length]
    }
}

/// What we win by placing a man, given what they lose against one more man of ours.
pub fn wins_by_placing(
    rules: &CubeRules,
    losses: &Cubes,
    their_men: u32,
) -> Result<Cubes, TableError> {
    let before_captures = WinsBeforeCaptures::new(rules, losses, their_men)?;
    let mut wins = Cubes::zeroed(losses.size - 1)?;
    wins.update(|permuter: &mut Permuter, _, men, wins| {
        rules.for_each_move(men, 1, &mut |mv| {
            if mv.is_placement {
                let class = Class::of(mv.men_after);
                let source = match mv.captures {
                    0 => losses.get(class.number),
                    captures => before_captures.get(class.number, captures),
                };
                permuter.or_into(rules.cpu, source, class, wins, bits::ALL ^ men);
            }
        });
    });
    Ok(wins)
}

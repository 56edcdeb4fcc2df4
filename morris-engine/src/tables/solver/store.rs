//! Reads finished tables back, for later subspaces and for resuming.

use std::io;
use std::path::Path;

use morris_core::internal::{MIN_MEN, bits};
use rayon::prelude::*;

use super::buffer::Buffer;
use super::class_lists::ClassLists;
use super::cube::Cubes;
use super::cube_rules::CubeRules;
use super::layer::{self, Layer};
use super::pext::ones;
use crate::tables::error::TableError;
use crate::tables::format::index::{self, Slice};
use crate::tables::format::layout::{FileId, FileKind, Hands, Layout, Subspace};
use crate::tables::format::reader::TableFile;

/// The wins of a rule set: all of them, or with a `limit` those that take no more plies.
#[derive(Clone, Copy)]
pub struct Store<'a> {
    pub dir: &'a Path,
    pub layout: Layout,
    pub rules: &'a CubeRules,
    pub limit: Option<u32>,
}

/// A win that is cursed, or that would be after one more quiet move.
#[derive(Clone, Copy)]
pub struct LateWin {
    pub them: u32,
    pub is_cursed: bool,
}

impl Store<'_> {
    pub fn without_limit(self) -> Self {
        Self { limit: None, ..self }
    }

    /// The wins that a quiet move of theirs cannot push over the limit.
    pub fn with_a_ply_to_spare(self) -> Self {
        Self { limit: self.limit.map(|plies| plies - 1), ..self }
    }

    /// The file that a solve with this limit writes.
    pub fn file_id(self, hands: Hands, slice: Slice) -> FileId {
        let kind = if self.limit.is_some() { FileKind::Clocked } else { FileKind::Wins };
        self.layout.file(Subspace::new(hands, slice), kind)
    }

    pub fn find(self, hands: Hands, slice: Slice) -> Result<TableFile, TableError> {
        let id = self.file_id(hands, slice);
        let gone = || TableError::io(&self.dir.join(id.path()))(io::ErrorKind::NotFound.into());
        TableFile::find(self.dir, id)?.ok_or_else(gone)
    }

    pub fn read_slice(self, hands: Hands, slice: Slice) -> Result<Buffer<u64>, TableError> {
        let mut won = Buffer::zeroed(slice.words())?;
        self.without_limit().find(hands, slice)?.xor_bits_into(slice, &mut won)?;
        if let Some(limit) = self.limit {
            let clocked = self.find(hands, slice)?;
            if clocked.id.holds_plies() {
                clocked.read_slice(slice, &mut won, |won, plies| {
                    keep_wins_within(limit, won, plies)
                })?;
            } else {
                clocked.xor_bits_into(slice, &mut won)?;
            }
        }
        Ok(won)
    }

    /// Adds the wins of these layers to `cubes`.
    pub fn load_into(
        self,
        hands: Hands,
        layers: &[Layer],
        cubes: &mut Cubes,
    ) -> Result<(), TableError> {
        let packed = layers.iter().map(|layer| self.read_slice(hands, layer.slice));
        layer::unpack(self.rules.cpu, layers, &packed.collect::<Result<Vec<_>, _>>()?, cubes);
        Ok(())
    }

    /// Our wins with `size` men on the board, in games that are not over.
    pub fn load(self, hands: Hands, size: u32) -> Result<Cubes, TableError> {
        let mut cubes = Cubes::zeroed(size)?;
        if size + hands.mover >= MIN_MEN {
            let layers =
                self.rules.undecided_sizes(hands.opponent).map(|men| Layer::new(size, men));
            self.load_into(hands, &layers.collect::<Vec<_>>(), &mut cubes)?;
        }
        Ok(cubes)
    }

    /// Those of the wins that [`load`](Self::load) gives without the limit which are late under it.
    pub fn late_wins(self, hands: Hands, size: u32) -> Result<ClassLists<LateWin>, TableError> {
        if size + hands.mover < MIN_MEN {
            return Ok(ClassLists::EMPTY);
        }
        let mut layers = Vec::new();
        for opponent in self.rules.undecided_sizes(hands.opponent) {
            let slice = Slice { mover: size, opponent };
            layers.push((slice, self.late_places(hands, slice)?));
        }
        Ok(ClassLists::build(size, |(), class, list| {
            let free = bits::ALL ^ index::classes(size)[class];
            for (slice, places) in &layers {
                let (first, end) = (64 * slice.stride() * class, 64 * slice.stride() * (class + 1));
                let rest = &places[places.partition_point(|&(place, _)| place < first)..];
                for &(place, is_cursed) in rest.iter().take_while(|&&(place, _)| place < end) {
                    let them = index::unrank(free, slice.opponent, (place - first) as u64);
                    list.push(LateWin { them, is_cursed });
                }
            }
        }))
    }

    /// The place of each late win in a slice, in rising order, and whether it is cursed.
    fn late_places(self, hands: Hands, slice: Slice) -> Result<Vec<(usize, bool)>, TableError> {
        let (clocked, wins) = (self.find(hands, slice)?, self.without_limit().find(hands, slice)?);
        let (id, first, limit) = (clocked.id, clocked.first_block(slice), self.limit.unwrap_or(0));
        let (clocked, wins) = (clocked.open()?, wins.open()?);
        let is_late = |plies: u8| (plies == 0) | (plies == limit as u8);
        let in_block = |block: usize| {
            let (bytes, start) =
                (clocked.read_block(first + block)?, 64 * id.block_words() * block);
            if !id.holds_plies() {
                return Ok(set_bits(&bytes).map(|bit| (start + bit, true)).collect());
            }
            if !bytes.iter().fold(false, |any, &plies| any | is_late(plies)) {
                return Ok(Vec::new());
            }
            let won = wins.read_block(first + block)?;
            let late = set_bits(&won).zip(bytes).filter(|&(_, plies)| is_late(plies));
            Ok(late.map(|(bit, plies)| (start + bit, plies == 0)).collect())
        };
        let blocks: Result<Vec<Vec<_>>, TableError> =
            (0..id.blocks_of(slice)).into_par_iter().map(in_block).collect();
        Ok(blocks?.concat())
    }
}

fn set_bits(bytes: &[u8]) -> impl Iterator<Item = usize> {
    let words = bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
    words.enumerate().flat_map(|(nth, word)| ones(word).map(move |bit| 64 * nth + bit))
}

/// Clears the wins of a block that are cursed, or take more than `limit` plies.
fn keep_wins_within(limit: u32, won: &mut [u64], plies: &[u8]) {
    // A cursed win's 0 wraps round to the longest distance.
    let is_late = |plies: u8| u32::from(plies.wrapping_sub(1)) >= limit;
    if plies
        .iter()
        .map(|plies| plies.wrapping_sub(1))
        .max()
        .is_some_and(|longest| is_late(longest.wrapping_add(1)))
    {
        let mut rest = plies;
        for word in won {
            let (own, later) = rest.split_at(rest.len().min(word.count_ones() as usize));
            if own.iter().fold(false, |any, &plies| any | is_late(plies)) {
                ones(*word)
                    .zip(own)
                    .for_each(|(bit, &plies)| *word ^= u64::from(is_late(plies)) << bit);
            }
            rest = later;
        }
    }
}

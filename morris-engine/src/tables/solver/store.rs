//! Reads finished tables back, for later subspaces and for resuming.

use std::io;
use std::path::Path;

use morris_core::internal::MIN_MEN;

use super::buffer::Buffer;
use super::cube::Cubes;
use super::cube_rules::CubeRules;
use super::layer::{self, Layer};
use super::pext::ones;
use crate::tables::error::TableError;
use crate::tables::format::index::Slice;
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

//! Carries the solver's results to their files, and back for later stages and for resuming.

use std::io;
use std::path::Path;

use morris_core::internal::cpu::Cpu;
use rayon::prelude::*;

use super::cube::{Cubes, words};
use super::gather::ones;
use super::layer::Layer;
use super::moving::Moving;
use super::placing::Ply;
use crate::tables::TableError;
use crate::tables::header::Tally;
use crate::tables::index::{MEN, Slice};
use crate::tables::layout::{FEWEST_MEN, Kind, Stage};
use crate::tables::reader::TableFile;
use crate::tables::writer::TableWriter;

/// The files of one run of the solver: the wins, or with a `limit` the clocked files.
#[derive(Clone, Copy)]
pub struct Store<'a, C> {
    pub cpu: C,
    pub dir: &'a Path,
    pub limit: Option<u32>,
}

impl<C: Cpu> Store<'_, C> {
    pub fn kind(&self) -> Kind {
        if self.limit.is_some() { Kind::Clocked } else { Kind::Wins }
    }

    fn open(&self, stage: Stage, kind: Kind) -> Result<TableFile, TableError> {
        let id = stage.file(kind);
        let gone = || TableError::io(&self.dir.join(id.name()))(io::ErrorKind::NotFound.into());
        TableFile::open(self.dir, id)?.ok_or_else(gone)
    }

    pub fn save_moving(
        &self,
        moving: &Moving<C>,
        layer: &Layer,
        distances: &[u8],
    ) -> Result<(), TableError> {
        let (cpu, stage) = (self.cpu, Stage::Moving(layer.slice));
        let won = layer.pack(cpu, &moving.wins);
        let mut writer = TableWriter::create(self.dir, stage.file(self.kind()))?;
        if self.limit.is_none() {
            writer.append_bits(&won)?;
        } else {
            let unlimited = self.open(stage, Kind::Wins)?.read_bits(layer.slice)?;
            writer.append(stage.blocks(layer.slice), |block, bytes| {
                let first = block * stage.block_words();
                for word in first..won.len().min(first + stage.block_words()) {
                    let plies =
                        |bit| (distances[64 * word + bit] + 1) * (won[word] >> bit & 1) as u8;
                    bytes.extend(ones(unlimited[word]).map(plies));
                }
            })?;
        }
        let count = |cubes: &Cubes| layer.count(cpu, |class, word| words(cubes.get(class))[word]);
        let positions = layer.count(cpu, |_, _| !0);
        writer.finish(
            self.limit,
            Tally { positions, wins: count(&moving.wins), opponent_losses: count(&moving.losses) },
        )
    }

    pub fn load_moving(&self, moving: &mut Moving<C>, layer: &Layer) -> Result<(), TableError> {
        let stage = Stage::Moving(layer.slice);
        let mut won = self.open(stage, Kind::Wins)?.read_bits(layer.slice)?;
        let Some(limit) = self.limit else {
            moving.restore(layer, &won, &[]);
            return Ok(());
        };
        let (file, mut early) = (self.open(stage, Kind::Clocked)?, won.clone());
        let blocks =
            won.par_chunks_mut(stage.block_words()).zip(early.par_chunks_mut(stage.block_words()));
        blocks.enumerate().try_for_each(|(block, (won, early))| {
            let mut distances = file.read_block(block)?.into_iter().map(u32::from);
            for (won, early) in won.iter_mut().zip(early) {
                for (bit, plies) in ones(*won).zip(&mut distances) {
                    *won ^= u64::from(plies == 0) << bit;
                    *early ^= u64::from(plies == 0 || plies == limit) << bit;
                }
            }
            Ok::<_, TableError>(())
        })?;
        moving.restore(layer, &early, &won);
        Ok(())
    }

    /// The whole moving phase, as the ply that the placing phase ends in.
    pub fn load_end_of_placing(&self, our_turn: bool) -> Result<Ply, TableError> {
        let mut cubes = (0..FEWEST_MEN).map(Cubes::zeroed).collect::<Result<Vec<_>, _>>()?;
        let mut spare_wins = None;
        for size in FEWEST_MEN..=MEN {
            let smaller_wins = spare_wins.as_ref().unwrap_or(&cubes[size as usize - 1]);
            let mut moving = Moving::new(self.cpu, smaller_wins)?;
            for theirs in FEWEST_MEN..=MEN {
                self.load_moving(&mut moving, &Layer::new(size, theirs))?;
            }
            if our_turn {
                cubes.push(moving.wins);
            } else {
                cubes.push(moving.losses);
                spare_wins = Some(moving.wins);
            }
        }
        Ok(Ply { in_hand: 0, our_turn, cubes })
    }

    /// Turns wins under the limit into cursed wins, and back.
    fn complement_within_wins(
        &self,
        stage: Stage,
        slice: Slice,
        bits: &mut [u64],
    ) -> Result<(), TableError> {
        if self.limit.is_some() {
            let unlimited = self.open(stage, Kind::Wins)?.read_bits(slice)?;
            bits.iter_mut().zip(unlimited).for_each(|(bits, unlimited)| *bits ^= unlimited);
        }
        Ok(())
    }

    pub fn save_placing(&self, ply: &Ply) -> Result<(), TableError> {
        let stage = Stage::Placing(ply.in_hand);
        let mut writer = TableWriter::create(self.dir, stage.file(self.kind()))?;
        for slice in stage.slices() {
            let mut bits = Layer::new(slice.mover, slice.opponent)
                .pack(self.cpu, &ply.cubes[slice.mover as usize]);
            self.complement_within_wins(stage, slice, &mut bits)?;
            writer.append_bits(&bits)?;
        }
        writer.finish(self.limit, Tally::default())
    }

    pub fn load_placing(&self, in_hand: u32) -> Result<Ply, TableError> {
        let stage = Stage::Placing(in_hand);
        let file = self.open(stage, self.kind())?;
        let mut cubes =
            (0..=MEN - stage.hands().0).map(Cubes::zeroed).collect::<Result<Vec<_>, _>>()?;
        for slice in stage.slices() {
            let mut bits = file.read_bits(slice)?;
            self.complement_within_wins(stage, slice, &mut bits)?;
            Layer::new(slice.mover, slice.opponent).unpack(
                self.cpu,
                &bits,
                &mut cubes[slice.mover as usize],
            );
        }
        Ok(Ply { in_hand, our_turn: true, cubes })
    }
}

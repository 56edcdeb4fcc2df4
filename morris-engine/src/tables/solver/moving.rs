//! Hands with which men move, from few men to many: solves each slice, and writes its files.
//!
//! A slice is first solved under the draw limit, which gives the distances. All of those wins hold
//! without the limit too, so the same work then goes on from there and adds the cursed wins.

use std::slice::from_ref;

use morris_core::internal::MIN_MEN;

use super::buffer::Buffer;
use super::cube::Cubes;
use super::frontier::Frontier;
use super::layer::{self, Layer};
use super::pext::{InstructionSet, on_cpu, ones, pdep, pext};
use super::placing::Placements;
use super::replies::{Replies, add_finished_games};
use super::retrograde::{MoveGraph, Retrograde};
use super::run::SolveRun;
use super::store::Store;
use crate::tables::error::TableError;
use crate::tables::format::header::FileCounts;
use crate::tables::format::index::Slice;
use crate::tables::format::layout::{FileId, Hands};
use crate::tables::format::writer::TableWriter;

/// The work on one kind of file that carries on from one size to the next.
struct Series<'a> {
    store: Store<'a>,
    hands: Hands,
    placements: Placements<'a>,
    replies: Replies<'a>,
    writer: Option<TableWriter>,
}

impl<'a> Series<'a> {
    fn new(store: Store<'a>, hands: Hands) -> Self {
        let (placements, replies) = (Placements::new(store, hands), Replies::new(store, hands));
        Self { store, hands, placements, replies, writer: None }
    }

    fn missing_file(&self, run: &SolveRun, slice: Slice) -> Option<FileId> {
        Some(self.store.file_id(self.hands, slice)).filter(|&id| run.lacks(id))
    }

    /// Sets up a size, unless all its files are there.
    fn start<'g>(
        &mut self,
        run: &SolveRun,
        graph: &'g MoveGraph,
        slices: &[Slice],
    ) -> Result<Option<Retrograde<'g>>, TableError> {
        if slices.iter().all(|&slice| self.missing_file(run, slice).is_none()) {
            return Ok(None);
        }
        let size = slices[0].mover;
        let (wins, mut losses) = (self.placements.wins(size)?, Cubes::zeroed(size)?);
        add_finished_games(self.store.rules, self.hands, &mut losses);
        let we_have_lost = size + self.hands.mover < MIN_MEN;
        let forced = if we_have_lost { Cubes::zeroed(size)? } else { self.replies.forced(size)? };
        Ok(Some(Retrograde::new(graph, wins, losses, forced)))
    }

    fn restore(&self, cubes: &mut Retrograde, layer: &Layer) -> Result<(), TableError> {
        self.store.with_a_ply_to_spare().load_into(self.hands, from_ref(layer), &mut cubes.wins)?;
        cubes.restore_losses(layer);
        if self.store.limit.is_some() {
            self.store.load_into(self.hands, from_ref(layer), &mut cubes.wins)?;
        }
        Ok(())
    }

    fn writer(&mut self, run: &SolveRun, id: FileId) -> Result<&mut TableWriter, TableError> {
        let writer = self.writer.take().map_or_else(|| run.create(id), Ok)?;
        Ok(self.writer.insert(writer))
    }

    fn finish_file(&mut self, cubes: &Retrograde, layer: &Layer) -> Result<(), TableError> {
        let counts = match self.hands {
            Hands::EMPTY => layer.count(self.store.rules.cpu, &cubes.wins, &cubes.losses),
            _ => FileCounts::default(),
        };
        self.writer.take().map_or(Ok(()), |writer| writer.finish(self.store.limit, counts))
    }
}

/// A series, with its cubes of the size at hand unless it has nothing to write there.
struct Work<'s, 'a, 'g> {
    series: &'s mut Series<'a>,
    cubes: Option<Retrograde<'g>>,
}

/// Writes the files of these hands that are missing. `store` has the draw limit.
pub fn solve(run: &mut SolveRun, store: Store, hands: Hands) -> Result<(), TableError> {
    let mut all_series = [store.without_limit(), store].map(|store| Series::new(store, hands));
    // With men in hand, a file also holds the games that are over.
    let (fewest, men) = (if hands == Hands::EMPTY { MIN_MEN } else { 0 }, store.rules.rules.men());
    for mover in fewest..=men - hands.mover {
        let slices: Vec<Slice> =
            (fewest..=men - hands.opponent).map(|opponent| Slice { mover, opponent }).collect();
        let is_missing =
            |series: &Series| slices.iter().any(|&slice| series.missing_file(run, slice).is_some());
        if !all_series.iter().any(is_missing) {
            continue;
        }
        let graph = MoveGraph::new(store.rules, hands, mover);
        let [unlimited, limited] = all_series
            .each_mut()
            .map(|series| series.start(run, &graph, &slices).map(|cubes| Work { series, cubes }));
        let (mut unlimited, mut limited) = (unlimited?, limited?);
        for slice in slices {
            solve_slice(run, &Layer::new(mover, slice.opponent), &mut unlimited, &mut limited)?;
        }
        for Work { series, cubes } in [unlimited, limited] {
            cubes.into_iter().for_each(|cubes| series.replies.keep(cubes.wins));
        }
    }
    Ok(())
}

fn solve_slice<'g>(
    run: &mut SolveRun,
    layer: &Layer,
    unlimited: &mut Work<'_, '_, 'g>,
    limited: &mut Work<'_, '_, 'g>,
) -> Result<(), TableError> {
    let (store, hands, slice) = (limited.series.store, limited.series.hands, layer.slice);
    let wins_id = unlimited.series.missing_file(run, slice);
    let plies_id = limited.series.missing_file(run, slice);
    let file_slices = store.file_id(hands, slice).slices();
    let (opens_file, closes_file) =
        (file_slices.first() == Some(&slice), file_slices.last() == Some(&slice));
    if let Some(id) = wins_id.or(plies_id).filter(|_| opens_file) {
        run.announce(id)?;
    }
    let is_over = slice.mover + hands.mover < MIN_MEN || slice.opponent + hands.opponent < MIN_MEN;
    let pack = |cubes: &Retrograde| {
        Ok(layer::pack(store.rules.cpu, from_ref(layer), &cubes.wins)?.remove(0))
    };

    let (mut distances, mut frontier) = (None, Frontier::EMPTY);
    if let (Some(_), Some(cubes), Some(limit)) = (plies_id, &mut limited.cubes, store.limit) {
        (distances, frontier) = match is_over {
            true => (Some(Buffer::zeroed(64 * slice.words())?), frontier),
            false => cubes
                .solve_within(layer, limit, run.control)
                .map(|(plies, lost)| (Some(plies), lost))?,
        };
    }

    let mut all_wins: Option<Buffer<u64>> = None;
    match (wins_id, &mut unlimited.cubes) {
        (Some(id), Some(cubes)) => {
            if let (Some(_), Some(limited)) = (plies_id, &limited.cubes) {
                cubes.start_from(limited, layer);
            }
            if !is_over {
                cubes.solve(layer, frontier, run.control)?;
            }
            unlimited.series.writer(run, id)?.append_bits(all_wins.insert(pack(cubes)?))?;
            if closes_file {
                unlimited.series.finish_file(cubes, layer)?;
                plies_id.map_or(Ok(()), |id| run.announce(id))?;
            }
        }
        (None, Some(cubes)) => unlimited.series.restore(cubes, layer)?,
        (_, None) => {}
    }

    match (plies_id.zip(distances), &mut limited.cubes) {
        (Some((id, distances)), Some(cubes)) => {
            let all_wins =
                all_wins.map_or_else(|| store.without_limit().read_slice(hands, slice), Ok)?;
            let (in_time, words): (Buffer<u64>, _) = (pack(cubes)?, id.block_words());
            limited.series.writer(run, id)?.append(id.blocks_of(slice), |block, bytes| {
                let all_wins = &all_wins[block * words..all_wins.len().min((block + 1) * words)];
                list_plies(
                    store.rules.cpu,
                    all_wins,
                    &in_time[block * words..],
                    &distances[64 * block * words..],
                    bytes,
                );
            })?;
            if closes_file {
                limited.series.finish_file(cubes, layer)?;
            }
        }
        (None, Some(cubes)) => limited.series.restore(cubes, layer)?,
        (_, None) => {}
    }
    Ok(())
}

/// Writes a byte for each of `all_wins`: its plies if it is `in_time`, else 0.
fn list_plies(
    cpu: InstructionSet,
    all_wins: &[u64],
    in_time: &[u64],
    distances: &[u8],
    bytes: &mut Vec<u8>,
) {
    const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);
    on_cpu!(cpu, |cpu| {
        // Eight distances are written at a time, of which only the wins' stay.
        bytes.resize(64 * all_wins.len() + 8, 0);
        let (out, mut count) = (&mut bytes[..], 0);
        for ((&won, &in_time), distances) in
            all_wins.iter().zip(in_time).zip(distances.as_chunks::<64>().0)
        {
            let first = count;
            for (won, &distances) in won.to_le_bytes().into_iter().zip(distances.as_chunks().0) {
                let kept = pdep::<8>(cpu, won.into(), EACH_BYTE) * 0xFF;
                let plies = pext::<8>(cpu, u64::from_le_bytes(distances) + EACH_BYTE, kept);
                out[count..count + 8].copy_from_slice(&plies.to_le_bytes());
                count += won.count_ones() as usize;
            }
            for cursed in ones(won ^ in_time) {
                out[first + (won & ((1 << cursed) - 1)).count_ones() as usize] = 0;
            }
        }
        bytes.truncate(count);
    });
}

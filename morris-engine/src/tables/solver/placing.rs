//! Hands from which men are only placed. There are no cycles, so one pass a ply solves them.

use morris_core::internal::MIN_MEN;

use super::attack::wins_by_placing;
use super::cube::Cubes;
use super::cursed::{CursedWins, MovingPhase};
use super::layer::{self, Layer};
use super::replies::{Replies, add_finished_games};
use super::run::SolveRun;
use super::store::Store;
use crate::tables::error::TableError;
use crate::tables::format::header::FileCounts;
use crate::tables::format::index::Slice;
use crate::tables::format::layout::{FileId, Hands};

/// Gives, size by size, what we win with a placement or have won already.
pub struct Placements<'a> {
    store: Store<'a>,
    hands: Hands,
    replies: Option<Replies<'a>>,
}

impl<'a> Placements<'a> {
    pub fn new(store: Store<'a>, hands: Hands) -> Self {
        let replies = (hands.mover > 0).then(|| Replies::new(store, hands.after_mover_places()));
        Self { store, hands, replies }
    }

    pub fn wins(&mut self, size: u32) -> Result<Cubes, TableError> {
        Ok(self.wins_and_losses(size)?.0)
    }

    /// Also gives what they lose after the placement, if we can make one.
    fn wins_and_losses(&mut self, size: u32) -> Result<(Cubes, Option<Cubes>), TableError> {
        let Self { store: Store { rules, .. }, hands, .. } = *self;
        if size + hands.mover < MIN_MEN {
            return Ok((Cubes::zeroed(size)?, None));
        }
        let losses = self.replies.as_mut().map(|replies| replies.losses(size + 1)).transpose()?;
        let mut wins = match &losses {
            Some(losses) => wins_by_placing(rules, losses, rules.rules.men() - hands.opponent)?,
            None => Cubes::zeroed(size)?,
        };
        add_finished_games(rules, hands, &mut wins);
        Ok((wins, losses))
    }
}

/// Writes the files of these hands that are missing. `store` has the draw limit.
///
/// If the cursed wins are few, they are found along with the others. Otherwise, or if only they are
/// missing, they take a pass of their own.
pub fn solve(
    run: &mut SolveRun,
    store: Store,
    hands: Hands,
    moving_phase: &mut MovingPhase,
) -> Result<(), TableError> {
    let [wins_id, cursed_id] = [store.without_limit(), store].map(|store| file_id(store, hands));
    if run.lacks(wins_id) && run.lacks(cursed_id) && moving_phase.is_sparse(store)? {
        let mut cursed = CursedWins::new(store, hands, moving_phase, run.create(cursed_id)?);
        write_file(run, store.without_limit(), hands, Some(&mut cursed))?;
        run.announce(cursed_id)?;
        return cursed.writer.finish(store.limit, FileCounts::default());
    }
    for store in [store.without_limit(), store] {
        if run.lacks(file_id(store, hands)) {
            write_file(run, store, hands, None)?;
        }
    }
    Ok(())
}

fn file_id(store: Store, hands: Hands) -> FileId {
    store.file_id(hands, Slice { mover: 0, opponent: 0 })
}

/// One pass over the cubes, for the file that `store` has for these hands.
fn write_file(
    run: &mut SolveRun,
    store: Store,
    hands: Hands,
    mut cursed: Option<&mut CursedWins>,
) -> Result<(), TableError> {
    let id = file_id(store, hands);
    run.announce(id)?;
    let (mut writer, mut placements) = (run.create(id)?, Placements::new(store, hands));
    for slices in id.slices().chunk_by(|a, b| a.mover == b.mover) {
        run.check_stop()?;
        let layers: Vec<Layer> =
            slices.iter().map(|slice| Layer::new(slice.mover, slice.opponent)).collect();
        let (wins, losses) = placements.wins_and_losses(slices[0].mover)?;
        match &mut cursed {
            Some(cursed) => cursed.append(&layers, losses)?,
            None => drop(losses),
        }
        for (&slice, mut bits) in slices.iter().zip(layer::pack(store.rules.cpu, &layers, &wins)?) {
            if store.limit.is_some() {
                // The cursed wins are those that the limit takes away.
                store.without_limit().find(hands, slice)?.xor_bits_into(slice, &mut bits)?;
            }
            writer.append_bits(&bits)?;
        }
    }
    writer.finish(store.limit, FileCounts::default())
}

//! Hands from which men are only placed. There are no cycles, so one pass a ply solves them.

use morris_core::internal::MIN_MEN;

use super::attack::wins_by_placing;
use super::cube::Cubes;
use super::layer::{self, Layer};
use super::replies::{Replies, add_finished_games};
use super::run::SolveRun;
use super::store::Store;
use crate::tables::error::TableError;
use crate::tables::format::header::FileCounts;
use crate::tables::format::index::Slice;
use crate::tables::format::layout::Hands;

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
        let Self { store: Store { rules, .. }, hands, .. } = *self;
        if size + hands.mover < MIN_MEN {
            return Cubes::zeroed(size);
        }
        let mut wins = match &mut self.replies {
            Some(replies) => wins_by_placing(
                rules,
                &replies.losses(size + 1)?,
                rules.rules.men() - hands.opponent,
            )?,
            None => Cubes::zeroed(size)?,
        };
        add_finished_games(rules, hands, &mut wins);
        Ok(wins)
    }
}

/// Writes the file that `store` has for these hands, if it is missing.
pub fn solve(run: &mut SolveRun, store: Store, hands: Hands) -> Result<(), TableError> {
    let id = store.file_id(hands, Slice { mover: 0, opponent: 0 });
    if !run.lacks(id) {
        return Ok(());
    }
    run.announce(id)?;
    let (mut writer, mut placements) = (run.create(id)?, Placements::new(store, hands));
    for slices in id.slices().chunk_by(|a, b| a.mover == b.mover) {
        run.check_stop()?;
        let layers: Vec<Layer> =
            slices.iter().map(|slice| Layer::new(slice.mover, slice.opponent)).collect();
        let packed = layer::pack(store.rules.cpu, &layers, &placements.wins(slices[0].mover)?)?;
        for (&slice, mut bits) in slices.iter().zip(packed) {
            if store.limit.is_some() {
                // The cursed wins are those that the limit takes away.
                store.without_limit().find(hands, slice)?.xor_bits_into(slice, &mut bits)?;
            }
            writer.append_bits(&bits)?;
        }
    }
    writer.finish(store.limit, FileCounts::default())
}

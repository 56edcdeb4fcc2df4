//! The order of work: the moving phase from few men to many, then the placing phase backwards.

use morris_core::internal::cpu::Cpu;

use super::cube::Cubes;
use super::layer::Layer;
use super::moving::Moving;
use super::store::Store;
use super::{Progress, budget};
use crate::Control;
use crate::tables::TableError;
use crate::tables::index::{MEN, Slice};
use crate::tables::layout::{FEWEST_MEN, FileId, Stage};

/// The files still to write, and who hears of them.
pub struct Run<'a> {
    missing: &'a [FileId],
    control: &'a Control,
    progress: &'a mut dyn FnMut(&Progress),
    work_done: u64,
}

impl<'a> Run<'a> {
    pub fn new(
        missing: &'a [FileId],
        control: &'a Control,
        progress: &'a mut dyn FnMut(&Progress),
    ) -> Self {
        Self { missing, control, progress, work_done: 0 }
    }

    pub fn solve<C: Cpu>(&mut self, store: Store<C>, max_men: u32) -> Result<(), TableError> {
        self.solve_moving(store, max_men)?;
        // Our turn comes every other ply, so the odd and the even plies do not need each other.
        self.solve_placing(store, 1)?;
        self.solve_placing(store, 2)
    }

    fn lacks<C: Cpu>(&self, store: Store<C>, stage: Stage) -> bool {
        self.missing.contains(&stage.file(store.kind()))
    }

    fn begin(&mut self, id: FileId) -> Result<(), TableError> {
        let total: u64 = self.missing.iter().map(|&id| budget::work(id)).sum();
        (self.progress)(&Progress::new(self.work_done as f64 / total as f64, id.name()));
        self.work_done += budget::work(id);
        if self.control.is_stopped() { Err(TableError::Stopped) } else { Ok(()) }
    }

    fn solve_moving<C: Cpu>(&mut self, store: Store<C>, max_men: u32) -> Result<(), TableError> {
        let sizes = || FEWEST_MEN..=max_men;
        let lacks_size = |&mover: &u32| {
            sizes().any(|opponent| self.lacks(store, Stage::Moving(Slice { mover, opponent })))
        };
        let Some(last) = sizes().rfind(lacks_size) else { return Ok(()) };
        // The size before the first gap is only loaded, and its losses, which would be wrong, go unused.
        let first = sizes().find(lacks_size).map_or(last, |gap| FEWEST_MEN.max(gap - 1));
        let mut smaller_wins = Cubes::zeroed(first - 1)?;
        for size in first..=last {
            let mut moving = Moving::new(store.cpu, &smaller_wins)?;
            drop(smaller_wins);
            for layer in sizes().map(|theirs| Layer::new(size, theirs)) {
                let stage = Stage::Moving(layer.slice);
                if self.lacks(store, stage) {
                    self.begin(stage.file(store.kind()))?;
                    let distances = moving.solve(&layer, store.limit, self.control)?;
                    store.save_moving(&moving, &layer, &distances)?;
                } else {
                    store.load_moving(&mut moving, &layer)?;
                }
            }
            smaller_wins = moving.wins;
        }
        Ok(())
    }

    fn solve_placing<C: Cpu>(
        &mut self,
        store: Store<C>,
        fewest_in_hand: u32,
    ) -> Result<(), TableError> {
        let mut latest = None;
        for in_hand in (fewest_in_hand..=2 * MEN).step_by(2) {
            let stage = Stage::Placing(in_hand);
            if !self.lacks(store, stage) {
                latest = None;
                continue;
            }
            self.begin(stage.file(store.kind()))?;
            let mut ply = match latest.take() {
                Some(ply) => ply,
                None if in_hand > 2 => store.load_placing(in_hand - 2)?,
                None => store.load_end_of_placing(in_hand == 2)?,
            };
            while ply.in_hand < in_hand {
                ply = ply.earlier(store.cpu, self.control)?;
            }
            store.save_placing(&ply)?;
            latest = Some(ply);
        }
        Ok(())
    }
}

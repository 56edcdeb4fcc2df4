//! The files that a solve has to write, and who hears of them.

use std::path::Path;

use super::estimate::Costs;
use crate::Control;
use crate::tables::error::TableError;
use crate::tables::format::layout::FileId;
use crate::tables::format::writer::TableWriter;
use crate::tables::progress::Progress;

pub struct SolveRun<'a> {
    pub dir: &'a Path,
    pub control: &'a Control,
    costs: Costs<'a>,
    progress: &'a mut dyn FnMut(&Progress),
    seconds_done: f64,
    seconds: f64,
}

impl<'a> SolveRun<'a> {
    pub fn new(
        dir: &'a Path,
        costs: Costs<'a>,
        control: &'a Control,
        progress: &'a mut dyn FnMut(&Progress),
    ) -> Self {
        Self { dir, control, costs, progress, seconds_done: 0.0, seconds: costs.total_seconds() }
    }

    pub fn lacks(&self, id: FileId) -> bool {
        self.costs.missing.contains(&id)
    }

    pub fn check_stop(&self) -> Result<(), TableError> {
        if self.control.is_stopped() { Err(TableError::Stopped) } else { Ok(()) }
    }

    /// Says that work turns to this file.
    pub fn announce(&mut self, id: FileId) -> Result<(), TableError> {
        (self.progress)(&Progress::new(self.seconds_done / self.seconds, id.name()));
        self.seconds_done += self.costs.seconds(id);
        self.check_stop()
    }

    pub fn create(&self, id: FileId) -> Result<TableWriter, TableError> {
        TableWriter::create(self.dir, id)
    }
}

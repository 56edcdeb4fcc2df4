//! The nodes and the time that work before a search may take.

use std::time::Duration;

use super::timer::Timer;
use crate::Control;

const POLL_INTERVAL: u64 = 1024;

/// Its methods give `None` once it is used up.
pub struct Budget<'a> {
    pub nodes: u64,
    pub time: Option<Duration>,
    pub timer: &'a mut Timer,
    pub control: &'a Control,
}

impl Budget<'_> {
    #[inline(always)]
    pub fn spend_node(&mut self) -> Option<()> {
        self.nodes = self.nodes.checked_sub(1)?;
        if self.nodes.is_multiple_of(POLL_INTERVAL) { self.check_time() } else { Some(()) }
    }

    #[cold]
    pub fn check_time(&mut self) -> Option<()> {
        let is_late = self.time.is_some_and(|time| self.timer.has_used(time, self.control));
        (!is_late && !self.control.is_stopped()).then_some(())
    }
}

//! The commands that wait their turn, and the handles by which the reading thread stops searches.

use std::collections::VecDeque;
use std::io;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use morris_engine::Control;

use super::command::ProtocolTask;
use super::perft;
use crate::output::print_line;

/// Reading pauses while this many bytes wait, so that an endless script cannot fill the memory.
const CAPACITY: usize = 8 << 20;
/// About what an entry takes beside its text.
const ENTRY_BYTES: usize = 256;

#[derive(Default)]
pub struct Queue {
    state: Mutex<QueueState>,
    changed: Condvar,
}

#[derive(Default)]
struct QueueState {
    running: Option<SearchHandle>,
    waiting: VecDeque<QueuedTask>,
    bytes: usize,
    is_closed: bool,
}

struct QueuedTask {
    task: ProtocolTask,
    search: Option<SearchHandle>,
    bytes: usize,
}

struct SearchHandle {
    control: Control,
    is_bounded: bool,
}

impl SearchHandle {
    fn of(task: &ProtocolTask) -> Option<Self> {
        let (ponder, is_bounded) = match task {
            ProtocolTask::Go(Ok(go)) => (go.ponder, go.is_bounded()),
            ProtocolTask::Perft(depth) => (false, perft::is_bounded(*depth)),
            _ => return None,
        };
        let control = if ponder { Control::pondering() } else { Control::new() };
        Some(Self { control, is_bounded })
    }
}

fn is_live(search: &Option<SearchHandle>) -> bool {
    search.as_ref().is_some_and(|search| !search.control.is_stopped())
}

impl QueueState {
    fn searches(&self) -> impl DoubleEndedIterator<Item = &SearchHandle> {
        self.running.iter().chain(self.waiting.iter().filter_map(|entry| entry.search.as_ref()))
    }

    /// Only the latest search can need this, since each task does it to the one before.
    fn stop_unbounded(&self) {
        let latest = self.waiting.back().map_or(&self.running, |entry| &entry.search);
        let unbounded =
            |search: &&SearchHandle| !search.is_bounded || search.control.is_pondering();
        latest.iter().filter(unbounded).for_each(|search| search.control.stop());
    }
}

impl Queue {
    /// Adds a task that came in a line of `bytes`, and stops an unbounded search ahead of it.
    pub fn push(&self, task: ProtocolTask, bytes: usize) {
        self.change(|state| state.stop_unbounded());
        let entry =
            QueuedTask { search: SearchHandle::of(&task), task, bytes: bytes + ENTRY_BYTES };
        let mut state = self.wait_while(|state| state.bytes > CAPACITY);
        state.bytes += entry.bytes;
        state.waiting.push_back(entry);
        self.changed.notify_all();
    }

    /// Sends a line after all earlier work, except that it never waits for a search still wanted.
    pub fn reply(&self, line: String) -> io::Result<()> {
        let mut state = self.wait_while(|state| state.bytes > CAPACITY && !is_live(&state.running));
        if is_live(&state.running) {
            drop(state);
            return print_line(&line);
        }
        let first_search = state.waiting.iter().position(|entry| is_live(&entry.search));
        let place = first_search.unwrap_or(state.waiting.len());
        let entry = QueuedTask {
            bytes: line.len() + ENTRY_BYTES,
            task: ProtocolTask::Reply(line),
            search: None,
        };
        state.bytes += entry.bytes;
        state.waiting.insert(place, entry);
        self.changed.notify_all();
        Ok(())
    }

    pub fn stop(&self) {
        self.change(|state| state.searches().for_each(|search| search.control.stop()));
    }

    pub fn ponder_hit(&self) {
        self.change(|state| {
            state.searches().next_back().inspect(|search| search.control.ponder_hit());
        });
    }

    /// Marks the end of input.
    pub fn close(&self) {
        self.change(|state| {
            state.stop_unbounded();
            state.is_closed = true;
        });
    }

    /// The next task with the control for its search, or `None` once all input is dealt with.
    pub fn next(&self) -> Option<(ProtocolTask, Control)> {
        let mut state = self.wait_while(|state| state.waiting.is_empty() && !state.is_closed);
        let QueuedTask { task, search, bytes } = state.waiting.pop_front()?;
        let control = search.as_ref().map(|search| search.control.clone()).unwrap_or_default();
        state.running = search;
        state.bytes -= bytes;
        self.changed.notify_all();
        Some((task, control))
    }

    /// Sleeps until `is_released`, which is asked again after each `stop` and `ponderhit`.
    pub fn wait_until(&self, is_released: impl Fn() -> bool) {
        drop(self.wait_while(|_| !is_released()));
    }

    fn change(&self, change: impl FnOnce(&mut QueueState)) {
        change(&mut self.wait_while(|_| false));
        self.changed.notify_all();
    }

    fn wait_while(
        &self,
        must_wait: impl FnMut(&mut QueueState) -> bool,
    ) -> MutexGuard<'_, QueueState> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        self.changed.wait_while(state, must_wait).unwrap_or_else(PoisonError::into_inner)
    }
}

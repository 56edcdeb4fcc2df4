use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Steers one search from another thread. Clones share their state; make a fresh one per search.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Flags>);

#[derive(Debug, Default)]
struct Flags {
    stopped: AtomicBool,
    pondering: AtomicBool,
}

impl Control {
    /// A control for an ordinary search.
    pub fn new() -> Self {
        Self::default()
    }

    /// A control under which time limits wait for [`ponder_hit`](Self::ponder_hit).
    ///
    /// The search still returns early if it reaches its depth or node limit.
    pub fn pondering() -> Self {
        let control = Self::new();
        control.0.pondering.store(true, Relaxed);
        control
    }

    /// Makes the search return its best move so far. It may be called before the search starts.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// Starts the clock of a pondering search.
    pub fn ponder_hit(&self) {
        self.0.pondering.store(false, Relaxed);
    }

    /// Whether [`stop`](Self::stop) was called.
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Relaxed)
    }

    /// Whether the clock has yet to start.
    pub fn is_pondering(&self) -> bool {
        self.0.pondering.load(Relaxed)
    }
}

use std::time::Duration;

use morris_core::Move;

/// When a search ends and what it covers. The first limit reached ends it.
///
/// With no limit it runs until [stopped](crate::Control::stop), or until depth 120.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) move_time: Option<Duration>,
    pub(crate) clock: Option<Clock>,
    pub(crate) lines: usize,
    pub(crate) root_moves: Vec<Move>,
    /// An analysis wants the exact value of every move, and not only of the best lines.
    pub(crate) values_every_move: bool,
    /// A search for a mate must go on where the network is already sure of the win.
    pub(crate) seeks_mate: bool,
}

impl Limits {
    /// No limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends after this many plies, at least 1 and at most 120.
    #[must_use]
    pub fn with_depth(self, plies: u32) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// Ends after this many nodes.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Ends after this time, or sooner once a forced win or loss is certain.
    #[must_use]
    pub fn with_move_time(self, time: Duration) -> Self {
        Self { move_time: Some(time), ..self }
    }

    /// Lets the engine budget its time from the mover's clock.
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// Reports the best `lines` moves, each with its own score (MultiPV). The default is one.
    #[must_use]
    pub fn with_lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }

    /// Chooses only among these moves. Illegal ones are ignored, and so is a list with no legal one.
    #[must_use]
    pub fn with_root_moves(self, moves: impl IntoIterator<Item = Move>) -> Self {
        Self { root_moves: moves.into_iter().collect(), ..self }
    }

    /// These limits with a fraction of their nodes and their move time.
    pub(crate) fn divided_by(&self, divisor: u32) -> Self {
        let nodes = self.nodes.map(|nodes| nodes / u64::from(divisor));
        Self { nodes, move_time: self.move_time.map(|time| time / divisor), ..self.clone() }
    }

    /// Whether a depth, node or time limit is set.
    pub fn is_bounded(&self) -> bool {
        self.depth.is_some()
            || self.nodes.is_some()
            || self.move_time.is_some()
            || self.clock.is_some()
    }
}

/// The mover's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub(crate) remaining: Duration,
    pub(crate) increment: Duration,
    pub(crate) moves_to_go: Option<u32>,
    pub(crate) overhead: Duration,
}

impl Clock {
    /// Sudden death with this time left, and 10 ms of overhead.
    pub fn new(remaining: Duration) -> Self {
        let overhead = Duration::from_millis(10);
        Self { remaining, increment: Duration::ZERO, moves_to_go: None, overhead }
    }

    /// Sets the time gained with each move.
    #[must_use]
    pub fn with_increment(self, increment: Duration) -> Self {
        Self { increment, ..self }
    }

    /// Sets the moves until the clock is topped up.
    #[must_use]
    pub fn with_moves_to_go(self, moves: u32) -> Self {
        Self { moves_to_go: Some(moves), ..self }
    }

    /// Sets the time that each move loses outside the engine, in a GUI or a network.
    #[must_use]
    pub fn with_overhead(self, overhead: Duration) -> Self {
        Self { overhead, ..self }
    }
}

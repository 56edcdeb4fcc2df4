//! Why an engine gave no move.

use std::time::Duration;

#[derive(Debug, thiserror::Error)]
pub enum EngineFailure {
    #[error("crashed ({0})")]
    Crash(String),
    #[error("sent no {awaited} within {} ms", .waited.as_millis())]
    Hang { awaited: String, waited: Duration },
    #[error("flooded its output ({0})")]
    Flood(&'static str),
    #[error("played an illegal move ({0})")]
    IllegalMove(String),
    #[error("ran out of time (no move within {} ms)", .0.as_millis())]
    OutOfTime(Duration),
    /// Not the engine's fault: the match is ending.
    #[error("was interrupted")]
    Interrupted,
}

impl EngineFailure {
    /// The word for how the game ended.
    pub fn ending(&self) -> &'static str {
        match self {
            Self::Crash(_) => "crash",
            Self::Hang { .. } => "hang",
            Self::Flood(_) => "flood",
            Self::IllegalMove(_) => "illegal-move",
            Self::OutOfTime(_) => "time-forfeit",
            Self::Interrupted => "interrupted",
        }
    }
}

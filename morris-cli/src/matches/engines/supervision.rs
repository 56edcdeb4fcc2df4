//! What all engine processes of a command share: the time-outs, the log and the stop flag.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::failure::EngineFailure;
use super::log::EngineLog;
use super::time_control::MAX_MILLIS;

const REPLY_TIMEOUT_MS: u64 = 10_000;
const UNTIMED_MOVE_TIMEOUT_MS: u64 = 60_000;
const MOVE_TIME_MARGIN_MS: u64 = 1000;

#[derive(clap::Args)]
pub struct SupervisionArgs {
    #[command(flatten)]
    timeouts: Timeouts,

    /// Append every line sent to or by an engine to this file, including its stderr
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
}

pub struct Supervision {
    pub timeouts: Timeouts,
    pub stop: StopFlag,
    pub log: EngineLog,
}

impl SupervisionArgs {
    /// `other_files` are the command's own, which the log must not be written into.
    pub fn start(&self, other_files: &[&PathBuf]) -> anyhow::Result<Supervision> {
        let log = self.log.as_ref().map(|path| EngineLog::open(path, other_files)).transpose()?;
        let (timeouts, stop) = (self.timeouts, StopFlag::default());
        Ok(Supervision { timeouts, stop, log: log.unwrap_or_default() })
    }
}

/// How long to wait beyond what an engine was given.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Timeouts {
    /// Milliseconds that an engine may overrun its time before it loses [default: 1000 with
    /// --movetime, 0 on a clock]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(..=MAX_MILLIS))]
    margin: Option<u64>,

    /// Milliseconds to wait for an answer that has no time limit, before the engine counts as hung
    /// [default: 60000 for a move, 10000 for other answers]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=MAX_MILLIS))]
    timeout: Option<u64>,
}

impl Timeouts {
    pub fn for_reply(self) -> Duration {
        Duration::from_millis(self.timeout.unwrap_or(REPLY_TIMEOUT_MS))
    }

    pub fn for_untimed_move(self) -> Duration {
        Duration::from_millis(self.timeout.unwrap_or(UNTIMED_MOVE_TIMEOUT_MS))
    }

    /// The time after which a move loses, if any does.
    pub fn for_timed_move(
        self,
        move_time_ms: Option<u64>,
        on_clock: Option<Duration>,
    ) -> Option<Duration> {
        let margin = |default| Duration::from_millis(self.margin.unwrap_or(default));
        let by_move =
            move_time_ms.map(|ms| Duration::from_millis(ms) + margin(MOVE_TIME_MARGIN_MS));
        on_clock.map(|left| left + margin(0)).into_iter().chain(by_move).min()
    }
}

/// Breaks off every wait for an engine.
#[derive(Clone, Default)]
pub struct StopFlag(Arc<AtomicBool>);

impl StopFlag {
    pub fn raise(&self) {
        self.0.store(true, Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Relaxed)
    }

    pub(super) fn check(&self) -> Result<(), EngineFailure> {
        if self.is_raised() { Err(EngineFailure::Interrupted) } else { Ok(()) }
    }
}

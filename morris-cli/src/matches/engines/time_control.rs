//! A time control, and a clock that runs under it.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use anyhow::Context;

use crate::protocol::quote;

/// A year, so that no deadline overflows.
pub const MAX_MILLIS: u64 = 365 * 24 * 3_600_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeControl {
    /// After each so many moves, `time` is added again.
    moves: Option<NonZeroU32>,
    time: Duration,
    increment: Duration,
}

#[derive(Clone, Copy, Debug)]
pub struct GameClock {
    control: TimeControl,
    pub remaining: Duration,
    /// Up to the next control, the coming move included.
    pub moves_to_go: Option<u32>,
}

impl GameClock {
    pub fn new(control: TimeControl) -> Self {
        Self { control, remaining: control.time, moves_to_go: control.moves.map(u32::from) }
    }

    pub fn increment(self) -> Duration {
        self.control.increment
    }

    /// The clock part of the way through a move.
    pub fn less(mut self, spent: Duration) -> Self {
        self.remaining = self.remaining.saturating_sub(spent);
        self
    }

    pub fn finish_move(&mut self, spent: Duration) {
        self.remaining = self.less(spent).remaining + self.control.increment;
        self.moves_to_go = self.moves_to_go.map(|moves| moves - 1);
        if self.moves_to_go == Some(0) {
            self.remaining += self.control.time;
            self.moves_to_go = self.control.moves.map(u32::from);
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.iter().try_for_each(|moves| write!(f, "{moves}/"))?;
        write!(f, "{}+{}", self.time.as_secs_f64(), self.increment.as_secs_f64())
    }
}

impl FromStr for TimeControl {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let parse = || {
            let (moves, times) = match text.split_once('/') {
                Some((moves, times)) => (Some(moves.parse().ok()?), times),
                None => (None, text),
            };
            let (time, increment) = times.split_once('+').unwrap_or((times, "0"));
            let time = parse_time(time).filter(|time| !time.is_zero())?;
            Some(Self { moves, time, increment: parse_time(increment)? })
        };
        parse().with_context(|| {
            format!("a clock is seconds, as in 60, 1+0.01 or 40/60, not {}", quote(text))
        })
    }
}

/// Seconds, or `MINUTES:SECONDS`.
fn parse_time(text: &str) -> Option<Duration> {
    let (minutes, seconds) = text.split_once(':').unwrap_or(("0", text));
    let minutes = Duration::from_secs(60 * u64::from(minutes.parse::<u32>().ok()?));
    let time = Duration::try_from_secs_f64(seconds.parse().ok()?).ok()?.checked_add(minutes)?;
    (time <= Duration::from_millis(MAX_MILLIS)).then_some(time)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeating_clock_is_topped_up_at_each_control_and_keeps_what_was_left() {
        let mut clock = GameClock::new("2/1:00+1".parse().unwrap());
        let readings = [10, 20, 5].map(|seconds| {
            clock.finish_move(Duration::from_secs(seconds));
            (clock.remaining.as_secs(), clock.moves_to_go)
        });
        assert_eq!(readings, [(51, Some(1)), (92, Some(2)), (88, Some(1))]);
    }
}

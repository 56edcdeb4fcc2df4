//! How long an engine may think.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, bail};

use crate::protocol::quote;

/// A year, so that no deadline overflows.
pub const LONGEST_MS: u64 = 365 * 24 * 3_600_000;

#[derive(clap::Args, Clone, Copy, Debug, Default, PartialEq)]
pub struct Pace {
    /// A clock for each side, in seconds: 60, or 1+0.01 with an increment
    #[arg(long, value_name = "TIME[+INC]")]
    pub tc: Option<TimeControl>,

    /// Milliseconds for each move
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=LONGEST_MS))]
    pub movetime: Option<u64>,

    /// Plies to search for each move
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    pub depth: Option<u64>,

    /// Nodes to search for each move
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    pub nodes: Option<u64>,
}

impl Pace {
    /// Sets one limit from text like `depth=4`.
    pub fn set(&mut self, text: &str) -> anyhow::Result<()> {
        let (name, value) = text.split_once('=').unwrap_or((text, ""));
        let count = |most| {
            (value.parse().ok().filter(|count| (1..=most).contains(count)))
                .with_context(|| format!("{name} takes 1 to {most}, not {}", quote(value)))
        };
        match name {
            "tc" => self.tc = Some(value.parse()?),
            "movetime" => self.movetime = Some(count(LONGEST_MS)?),
            "depth" => self.depth = Some(count(u64::MAX)?),
            "nodes" => self.nodes = Some(count(u64::MAX)?),
            _ => bail!("unknown limit {}: choose tc, movetime, depth or nodes", quote(name)),
        }
        Ok(())
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_secs_f64();
        let clock = self.tc.map(|tc| format!("tc={}+{}", seconds(tc.time), seconds(tc.increment)));
        let counts = [("movetime", self.movetime), ("depth", self.depth), ("nodes", self.nodes)];
        let counts = counts.map(|(name, count)| Some(format!("{name}={}", count?)));
        f.write_str(&[clock].into_iter().chain(counts).flatten().collect::<Vec<_>>().join(" "))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeControl {
    pub time: Duration,
    pub increment: Duration,
}

impl TimeControl {
    /// The clock after a move that took `spent`.
    pub fn after(self, spent: Duration) -> Self {
        Self { time: self.time.saturating_sub(spent) + self.increment, ..self }
    }
}

impl FromStr for TimeControl {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let seconds = |text: &str| {
            let time = Duration::try_from_secs_f64(text.parse().ok()?).ok()?;
            (time <= Duration::from_millis(LONGEST_MS)).then_some(time)
        };
        let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
        match (seconds(time), seconds(increment)) {
            (Some(time), Some(increment)) if !time.is_zero() => Ok(Self { time, increment }),
            _ => bail!("a clock is seconds, as in 60 or 1+0.01, not {}", quote(text)),
        }
    }
}

/// How long the referee waits beyond what an engine was given.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Patience {
    /// The grace before a loss on time [default: 1000 under --movetime, 0 on a clock]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(..=LONGEST_MS))]
    pub margin: Option<u64>,

    /// The silence that counts as a hang where no time limit applies [default: 10000 for a
    /// handshake or readyok, 60000 for a move by depth or nodes]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=LONGEST_MS))]
    pub timeout: Option<u64>,
}

impl Patience {
    pub fn for_reply(self) -> Duration {
        Duration::from_millis(self.timeout.unwrap_or(10_000))
    }

    pub fn for_untimed_move(self) -> Duration {
        Duration::from_millis(self.timeout.unwrap_or(60_000))
    }

    /// The time after which a move loses, if any does.
    pub fn for_timed_move(self, pace: Pace) -> Option<Duration> {
        let margin = |default| Duration::from_millis(self.margin.unwrap_or(default));
        let by_move = pace.movetime.map(|time| Duration::from_millis(time) + margin(1000));
        pace.tc.map(|clock| clock.time + margin(0)).into_iter().chain(by_move).min()
    }
}

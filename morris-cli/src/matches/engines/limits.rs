//! How long an engine may think.

use std::fmt;

use anyhow::{Context, bail};

use super::time_control::{MAX_MILLIS, TimeControl};
use crate::protocol::quote;

#[derive(clap::Args, Clone, Copy, Debug, Default, PartialEq)]
pub struct SearchLimits {
    /// A clock for each side, in seconds: 60 is for the whole game, 60+1 adds a second for each
    /// move, and 40/60 gives 60 for every 40 moves
    #[arg(long, value_name = "[MOVES/]TIME[+INC]")]
    pub tc: Option<TimeControl>,

    /// Milliseconds for each move
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=MAX_MILLIS))]
    pub movetime: Option<u64>,

    /// Plies to look ahead for each move. A ply is one move by one side
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    pub depth: Option<u64>,

    /// Positions that the search for each move may visit
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    pub nodes: Option<u64>,
}

impl SearchLimits {
    /// Sets one limit from text like `depth=4`.
    pub fn set(&mut self, text: &str) -> anyhow::Result<()> {
        let (name, value) = text.split_once('=').unwrap_or((text, ""));
        let count = |most| {
            (value.parse().ok().filter(|count| (1..=most).contains(count)))
                .with_context(|| format!("{name} takes 1 to {most}, not {}", quote(value)))
        };
        match name {
            "tc" => self.tc = Some(value.parse()?),
            "movetime" => self.movetime = Some(count(MAX_MILLIS)?),
            "depth" => self.depth = Some(count(u64::MAX)?),
            "nodes" => self.nodes = Some(count(u64::MAX)?),
            _ => bail!("unknown limit {}: choose tc, movetime, depth or nodes", quote(name)),
        }
        Ok(())
    }
}

impl fmt::Display for SearchLimits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clock = self.tc.map(|tc| format!("tc={tc}"));
        let counts = [("movetime", self.movetime), ("depth", self.depth), ("nodes", self.nodes)];
        let counts = counts.map(|(name, count)| Some(format!("{name}={}", count?)));
        f.write_str(&[clock].into_iter().chain(counts).flatten().collect::<Vec<_>>().join(" "))
    }
}

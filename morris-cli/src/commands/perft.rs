//! `morris perft`: counts the leaves of the move tree.

use std::io::{self, Write};
use std::time::Instant;

use morris_core::Position;
use rayon::prelude::*;

use crate::output::note;
use crate::protocol::perft::MAX_DEPTH;
use crate::rules_args::RulesArgs;

/// Subtrees no deeper than this are too small to share between threads.
const SERIAL_DEPTH: u32 = 4;

#[derive(clap::Args)]
pub struct Args {
    /// The length of the sequences in plies, at most 64. A ply is one move by one side
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_DEPTH)))]
    depth: u32,

    /// Count from this position, instead of the empty board
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(value_parser = crate::record_file::position_text)]
    fen: Option<String>,

    #[command(flatten)]
    rules: RulesArgs,

    /// Threads to count on
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let rules = args.rules.rules()?;
    let position = match &args.fen {
        Some(text) => Position::parse_any(text, rules)?,
        None => Position::new(rules),
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.into()).build()?;
    let started = Instant::now();
    let leaves = pool.install(|| count(&position, args.depth));
    let seconds = started.elapsed().as_secs_f64();
    note(format_args!("{seconds:.3} s, {:.0} M leaves a second", leaves as f64 / seconds / 1e6));
    Ok(writeln!(io::stdout(), "{leaves}")?)
}

fn count(position: &Position, depth: u32) -> u64 {
    if depth <= SERIAL_DEPTH {
        return position.perft(depth);
    }
    position
        .legal_moves()
        .par_iter()
        .map(|&mv| count(&position.after_unchecked(mv), depth - 1))
        .sum()
}

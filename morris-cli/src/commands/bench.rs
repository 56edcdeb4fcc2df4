//! `morris bench`: a fixed search, whose node count is the signature of the engine.

use std::io::{self, Write};
use std::time::Duration;

use morris_core::Variant::{Lasker, Morabaraba, Nine, Twelve};
use morris_core::{Position, Variant};
use morris_engine::{Engine, Limits};

/// Every phase and variant, each with its depth.
const POSITIONS: [(Variant, &str, u32); 10] = [
    (Nine, "......../......../........ w 9 9 0 1", 16),
    (Nine, "...B..../.W.B.W.B/.W...... w 6 6 0 4", 15),
    (Nine, ".B.W.B.W/WB.WB.WB/.W.B.... b 2 3 0 7", 17),
    (Nine, "WB.WB.B./.WBW.WB./B.W..BW. w 0 0 0 12", 17),
    (Nine, "W..B...W/.WB..B.W/..W..B.. b 0 0 4 25", 16),
    (Nine, "W..WB.../.W...WB./W...B... w 0 0 0 32", 14),
    (Nine, "W....B../...W..B./.B....W. w 0 0 0 40", 13),
    (Twelve, "......../.W.B.W.B/........ w 10 10 0 3", 16),
    (Morabaraba, "WB.BW.BW/BW.WB..B/.BW..WB. w 5 4 0 8", 24),
    (Lasker, "...B..../.W.B.W.B/.W...... w 7 7 0 4", 16),
];

const AFTER_HELP: &str = "\
The last line gives the positions searched (nodes), and the nodes per second (nps).
With one thread, the number of nodes is the same in every run.";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// Look this many plies ahead in every position, instead of the depth set for each. A ply is
    /// one move by one side
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=120))]
    depth: Option<u32>,

    /// Threads to search on
    #[arg(long, default_value_t = 1)]
    threads: usize,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut engine = Engine::new();
    engine.set_threads(args.threads)?;
    let mut out = io::stdout().lock();
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for (variant, text, depth) in POSITIONS {
        let game = Position::parse(text, variant.into())?.into();
        engine.new_game();
        let report = engine.search(&game, &Limits::new().with_depth(args.depth.unwrap_or(depth)));
        writeln!(out, "{variant:10} {text:39} depth {:2} {:10}", report.depth(), report.nodes())?;
        nodes += report.nodes();
        elapsed += report.elapsed();
    }
    Ok(writeln!(out, "{nodes} nodes {:.0} nps", nodes as f64 / elapsed.as_secs_f64())?)
}

//! Measures how often the engine wins a won position against the tables' longest defence.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use fastrand::Rng;
use morris_benches::random_position;
use morris_core::{Color, Game, Position};
use morris_engine::tables::Tables;
use morris_engine::{Engine, Limits, Value};
use rayon::prelude::*;

/// Measures how often the engine wins a random won position against perfect defence
#[derive(Parser)]
struct Args {
    /// The kinds of position, by the men of the winning side and of the defender
    #[arg(required = true)]
    kinds: Vec<Kind>,
    /// The folder in which `morris solve` stored the whole game, without --values-only
    #[arg(long)]
    tables: PathBuf,
    /// Let the winning side look up exact results in that folder too
    #[arg(long)]
    with_tables: bool,
    /// Positions of each kind
    #[arg(long, default_value_t = 100)]
    count: u32,
    /// Only positions in which perfect play takes a man or wins within this many moves, counting
    /// both sides
    #[arg(long, default_value_t = 40)]
    within: u32,
    /// Milliseconds for each move of the winning side
    #[arg(long, value_name = "MS", default_value_t = 50)]
    movetime: u64,
    /// Positions that the search for each move may visit, instead of --movetime
    #[arg(long)]
    nodes: Option<u64>,
    /// Another seed gives other positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Kind {
    SixAgainstFour,
    EightAgainstThree,
    /// A man or more ahead
    Ahead,
    Any,
}

fn won_position(kind: Kind, tables: &Tables, within: u32, random: &mut Rng) -> Result<Position> {
    loop {
        let (white, black) = match (kind, random.usize(3..=9), random.usize(3..=9)) {
            (Kind::SixAgainstFour, ..) => (6, 4),
            (Kind::EightAgainstThree, ..) => (8, 3),
            (Kind::Ahead, white, black) if white <= black => continue,
            (_, white, black) => (white, black),
        };
        let position = random_position(random, white, black);
        let verdict = tables.probe(&position)?.context("the tables must cover the whole game")?;
        if verdict.value() == Value::Win
            && verdict.plies().context("the tables have no distances")? <= within
        {
            return Ok(position);
        }
    }
}

fn converts(start: Position, tables: &Tables, args: &Args) -> Result<bool> {
    let (mut attacker, mut defender) = (Engine::new(), Engine::new());
    attacker.set_tables(args.with_tables.then(|| tables.clone()));
    defender.set_tables(Some(tables.clone()));
    let limits = match args.nodes {
        Some(nodes) => Limits::new().with_nodes(nodes),
        None => Limits::new().with_move_time(Duration::from_millis(args.movetime)),
    };
    let mut game = Game::from(start);
    while game.outcome().is_none() {
        let report = match game.position().side_to_move() {
            Color::White => attacker.search(&game, &limits),
            Color::Black => defender.search(&game, &Limits::new().with_depth(4)),
        };
        // Once the win is gone, perfect defence never gives it back.
        if game.position().side_to_move() == Color::Black
            && report.verdict().is_some_and(|verdict| verdict.value() > Value::Loss)
        {
            eprintln!(
                "not converted: {start}, after {} plies: {}",
                game.moves().len(),
                game.position()
            );
            return Ok(false);
        }
        game.play(report.best_move().context("no move in an unfinished game")?)?;
    }
    Ok(game.outcome().and_then(|outcome| outcome.winner()) == Some(Color::White))
}

fn main() -> Result<()> {
    let args = Args::parse();
    let tables = Tables::open(&args.tables)?;
    for &kind in &args.kinds {
        let trial = |nth: u32| {
            let start = won_position(
                kind,
                &tables,
                args.within,
                &mut Rng::with_seed(args.seed << 32 | u64::from(nth)),
            )?;
            converts(start, &tables, &args).map(u64::from)
        };
        let won =
            (0..args.count).into_par_iter().with_max_len(1).map(trial).sum::<Result<u64>>()?;
        println!("{kind:?}: {won} of {} converted", args.count);
    }
    Ok(())
}

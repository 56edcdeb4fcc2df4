//! Prints a fresh file of critical positions for `morris suite`, to tune on.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use fastrand::Rng;
use morris_core::{Game, Phase, Position, Rules, Setup};
use morris_engine::tables::Tables;
use morris_engine::{Engine, Level, Limits};

const REFERENCE: &str = include_str!("../../data/critical-positions.tsv");

/// Finds positions of engine games in which at least half the moves give up the exact value.
#[derive(Parser)]
struct Args {
    /// The tables of the whole game
    #[arg(long)]
    tables: PathBuf,
    /// Half of them are from the placing phase
    #[arg(long, default_value_t = 2000)]
    count: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// The same for all images of a position, at any time in a game.
fn class(position: Position) -> Result<Position> {
    let rules = Rules::default().with_draw_limit(None)?;
    Ok(Setup::from(position)
        .with_rules(rules)
        .with_quiet_plies(0)
        .with_move_number(1)
        .build()?
        .canonical())
}

fn play(engine: &mut Engine, random: &mut Rng) -> Result<Game> {
    let mut game = Game::default();
    engine.set_seed(random.u64(..));
    while game.outcome().is_none() && game.moves().len() < 80 {
        let mv = match game.moves().len() {
            0..3 => random.choice(game.legal_moves()),
            _ => engine.search(&game, &Limits::new()).best_move(),
        };
        game.play(mv.context("no move in an unfinished game")?)?;
    }
    Ok(game)
}

fn main() -> Result<()> {
    let args = Args::parse();
    let (tables, mut random) = (Tables::open(&args.tables)?, Rng::with_seed(args.seed));
    let reference = REFERENCE.lines().skip(1).filter_map(|line| line.split('\t').next());
    let mut seen = reference.map(|text| class(text.parse()?)).collect::<Result<HashSet<_>>>()?;
    let (mut engine, mut out) = (Engine::new(), io::stdout().lock());
    engine.set_level(Level::Normal);
    let mut wanted = [args.count / 2, args.count - args.count / 2];
    writeln!(out, "fen\tphase\tvalue\tkeeping_moves")?;
    while wanted != [0, 0] {
        for &position in
            play(&mut engine, &mut random)?.positions().iter().filter(|_| random.f32() < 0.3)
        {
            let phase = position.phase(position.side_to_move());
            let wanted = &mut wanted[usize::from(phase == Phase::Placing)];
            let unlimited = Setup::from(position).with_rules(class(position)?.rules()).build()?;
            let ranked =
                tables.rank_moves(&unlimited)?.context("the tables must cover the whole game")?;
            let Some(value) = ranked.first().map(|best| best.1.value()) else { continue };
            let keeping: Vec<_> = ranked
                .iter()
                .filter(|mv| mv.1.value() == value)
                .map(|mv| mv.0.to_string())
                .collect();
            if *wanted > 0 && 2 * keeping.len() <= ranked.len() && seen.insert(class(position)?) {
                writeln!(out, "{position}\t{phase}\t{value}\t{}", keeping.join(" "))?;
                *wanted -= 1;
            }
        }
    }
    Ok(())
}

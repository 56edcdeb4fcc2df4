//! Measures a review's marks without tables against the tables, and fits the costs behind them.

use std::fs::File;
use std::io::{BufReader, BufWriter};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use fastrand::Rng;
use morris_core::record::GameResult;
use morris_core::{Game, Rules};
use morris_engine::review::{Analyst, OutlookModel, Review, Severity};
use morris_engine::tables::Tables;
use morris_engine::{Engine, Limits, Strength, Value};

const RANDOM_PLIES: usize = 2;
/// A longer game is left unfinished, since its moves are only shuffling by then.
const MOST_PLIES: usize = 100;

/// Plays games between random steps of the ladder, and reviews them by search alone.
#[derive(Parser)]
struct Args {
    /// The tables of the whole game, with distances
    #[arg(long)]
    tables: PathBuf,
    #[arg(long, default_value_t = 500)]
    games: u64,
    /// Nodes for each search of a review
    #[arg(long, default_value_t = 20_000)]
    nodes: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print the costs that suit these games best. Measure them with another seed
    #[arg(long)]
    fit: bool,
    /// Keep the games and their searches in this file, or take them from it if it exists
    #[arg(long)]
    cache: Option<PathBuf>,
}

struct Sample {
    game: Game,
    review: Review,
    /// The mark that each move deserves, if it changes the result.
    truth: Vec<Option<Severity>>,
}

#[derive(Clone, Copy, Default)]
struct Agreement {
    found: u32,
    marked: u32,
    deserved: u32,
}

impl Agreement {
    fn add(&mut self, is_marked: bool, is_deserved: bool) {
        self.found += u32::from(is_marked && is_deserved);
        self.marked += u32::from(is_marked);
        self.deserved += u32::from(is_deserved);
    }

    fn errors(self) -> u32 {
        self.marked + self.deserved - 2 * self.found
    }

    fn print(self, name: &str) {
        let Self { found, marked, deserved } = self;
        let percent = |of: u32| 100.0 * f64::from(found) / f64::from(of);
        println!(
            "{name}: precision {:.1}% ({found} of {marked}), recall {:.1}% ({found} of {deserved})",
            percent(marked),
            percent(deserved)
        );
    }
}

fn play(engine: &mut Engine, random: &mut Rng) -> Result<Game> {
    let players = [(); 2].map(|()| random.choice(Strength::all().collect::<Vec<_>>()));
    engine.set_seed(random.u64(..));
    let mut game = Game::new(Rules::default());
    while game.outcome().is_none() && game.moves().len() < MOST_PLIES {
        engine.set_strength(players[game.moves().len() % 2]);
        let mv = if game.moves().len() < RANDOM_PLIES {
            random.choice(game.legal_moves().to_vec())
        } else {
            engine.search(&game, &Limits::new()).best_move()
        };
        game.play(mv.context("a game that goes on has a move")?)?;
    }
    Ok(game)
}

fn reviewed_games(args: &Args) -> Result<Vec<(Game, Review)>> {
    if let Some(cache) = args.cache.as_ref().filter(|cache| cache.exists()) {
        return Ok(serde_json::from_reader(BufReader::new(File::open(cache)?))?);
    }
    let (mut engine, mut random, mut games) =
        (Engine::new(), Rng::with_seed(args.seed), Vec::new());
    for _ in 0..args.games {
        let game = play(&mut engine, &mut random)?;
        let review = Analyst::new(&mut engine, Limits::new().with_nodes(args.nodes)).review(&game);
        games.push((game, review));
    }
    if let Some(cache) = &args.cache {
        serde_json::to_writer(BufWriter::new(File::create(cache)?), &games)?;
    }
    Ok(games)
}

fn deserved_marks(tables: &Tables, game: &Game) -> Result<Vec<Option<Severity>>> {
    let result = |game: &Game| -> Result<Value> {
        Ok(tables.probe_game(game)?.context("the tables must cover the whole game")?.result())
    };
    let mut replay = Game::from(*game.start());
    let mark = |&mv| {
        let offered = result(&replay)?;
        replay.play(mv)?;
        let got = -result(&replay)?;
        let severity = if got == Value::Loss { Severity::Blunder } else { Severity::Mistake };
        Ok((got < offered).then_some(severity))
    };
    game.moves().iter().map(mark).collect()
}

/// For `??`, for `?`, and for the deciding moves of finished games.
fn measure(samples: &mut [Sample], model: &OutlookModel) -> [Agreement; 3] {
    let [mut blunders, mut mistakes, mut deciding] = [Agreement::default(); 3];
    for Sample { game, review, truth } in samples {
        review.judge_moves(game.moves(), model);
        for (judgement, &deserved) in review.moves().iter().zip(&*truth) {
            let marked = judgement.mistake().map(|mistake| mistake.severity());
            blunders.add(marked == Some(Severity::Blunder), deserved == Some(Severity::Blunder));
            mistakes.add(marked == Some(Severity::Mistake), deserved == Some(Severity::Mistake));
        }
        if let Some(outcome) = game.outcome() {
            let named = review.deciding_move(GameResult::from(outcome));
            let actual = truth.iter().rposition(Option::is_some);
            (0..truth.len()).for_each(|ply| deciding.add(named == Some(ply), actual == Some(ply)));
        }
    }
    [blunders, mistakes, deciding]
}

/// Scales one cost at a time for as long as that makes fewer marks wrong.
fn fit(samples: &mut [Sample]) -> OutlookModel {
    let costs: [fn(&mut OutlookModel) -> &mut f64; 8] = [
        |model| &mut model.placing_lead,
        |model| &mut model.moving_lead,
        |model| &mut model.spread,
        |model| &mut model.most_evidence,
        |model| &mut model.blunder,
        |model| &mut model.missed_win,
        |model| &mut model.drop_credit,
        |model| &mut model.agreed_error,
    ];
    let mut errors = |model: &OutlookModel| {
        let [blunders, mistakes, _] = measure(samples, model);
        blunders.errors() + mistakes.errors()
    };
    let mut best = (errors(&OutlookModel::FITTED), OutlookModel::FITTED);
    loop {
        let at_start = best.0;
        for cost in costs {
            for factor in [0.5, 0.7, 0.85, 0.95, 1.05, 1.2, 1.4, 2.0] {
                let mut model = best.1;
                *cost(&mut model) *= factor;
                let errors = errors(&model);
                if errors < best.0 {
                    best = (errors, model);
                }
            }
        }
        if best.0 == at_start {
            return best.1;
        }
    }
}

fn main() -> Result<()> {
    let args = Args::parse();
    let tables = Tables::open(&args.tables)?;
    let mut samples = Vec::new();
    for (game, review) in reviewed_games(&args)? {
        samples.push(Sample { truth: deserved_marks(&tables, &game)?, game, review });
    }
    let model = if args.fit { fit(&mut samples) } else { OutlookModel::FITTED };
    let moves: usize = samples.iter().map(|sample| sample.truth.len()).sum();
    println!("{} games, {moves} moves, {model:.1?}", samples.len());
    for (agreement, name) in measure(&mut samples, &model).iter().zip(["??", "?", "deciding move"])
    {
        agreement.print(name);
    }
    Ok(())
}

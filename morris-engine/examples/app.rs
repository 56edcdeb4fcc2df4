//! A small app: you play White tap by tap against an opponent on a clock. The game is saved after
//! each move, so the next run goes on with it, and at the end it is reviewed.
//!
//! `cargo run --release -p morris-engine --example app [FILE]`

use std::error::Error;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs};

use morris_core::record::Record;
use morris_core::{Color, Game, Move, Step, Turn};
use morris_engine::review::Analyst;
use morris_engine::{Clock, Control, Engine, Limits, Strength};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TIME: Duration = Duration::from_secs(60);
const INCREMENT: Duration = Duration::from_secs(1);
const REVIEW_NODES: u64 = 50_000;

fn main() -> Result<()> {
    let file = env::args_os().nth(1).map_or("game.pgn".into(), PathBuf::from);
    println!("Type the points that you tap, such as d6, or resign. Ctrl-D leaves the game.");
    run(&file, &mut io::stdin().lines().map_while(io::Result::ok))
}

fn run(file: &Path, input: &mut impl Iterator<Item = String>) -> Result<()> {
    let mut record = match fs::read_to_string(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Record::from(&Game::default()),
        text => text?.parse()?,
    };
    let mut game = record.to_game();
    let mut opponent = Opponent::new()?;
    while game.outcome().is_none() {
        if game.position().side_to_move() == Color::Black {
            opponent.play(&mut game)?;
        } else {
            match read_taps(game.turn()?, input) {
                Choice::Play(mv) => game.play(mv)?,
                Choice::Resign => game.resign(Color::White)?,
                Choice::Leave => return Ok(()),
            }
        }
        record.set_game(&game)?;
        fs::write(file, record.to_string())?;
    }
    println!("{}\nThe result is {}.", game.position().diagram(), game.result());
    review(&mut opponent.engine, &mut record)?;
    Ok(fs::write(file, record.to_string())?)
}

enum Choice {
    Play(Move),
    Resign,
    Leave,
}

/// A GUI would draw `turn.man_at(point)`, and light up the points that the prompt lists.
fn read_taps(mut turn: Turn, input: &mut impl Iterator<Item = String>) -> Choice {
    println!("{}", turn.position().diagram());
    loop {
        let (task, points) = match turn.step() {
            Step::Take => ("Take a man", turn.takeable()),
            Step::Drop => ("Drop him", turn.destinations()),
            _ => ("Your move", turn.liftable() | turn.destinations()),
        };
        let names: Vec<String> = points.iter().map(|point| point.to_string()).collect();
        println!("{task}: {}", names.join(" "));
        let Some(line) = input.next() else { return Choice::Leave };
        if line.trim() == "resign" {
            return Choice::Resign;
        }
        match tap(&mut turn, line.trim()) {
            Ok(Some(mv)) => return Choice::Play(mv),
            Ok(None) => {}
            Err(reason) => println!("{reason}"),
        }
    }
}

fn tap(turn: &mut Turn, point: &str) -> Result<Option<Move>> {
    Ok(turn.tap(point.parse()?)?)
}

struct Opponent {
    engine: Engine,
    time_left: Duration,
}

impl Opponent {
    fn new() -> Result<Self> {
        let mut engine = Engine::new();
        // With `None` it plays at full strength, and uses far more of its time.
        engine.set_strength(Strength::new(6));
        // With the same seed, the same moves of yours would always get the same answers.
        engine.set_seed(SystemTime::UNIX_EPOCH.elapsed()?.as_secs());
        Ok(Self { engine, time_left: TIME })
    }

    /// A GUI would call `search_with` on another thread, with a `Control` that Undo can stop.
    fn play(&mut self, game: &mut Game) -> Result<()> {
        let clock = Clock::new(self.time_left).with_increment(INCREMENT);
        let report = self.engine.search(game, &Limits::new().with_clock(clock));
        let Some(time_left) = self.time_left.checked_sub(report.elapsed()) else {
            return Ok(game.lose_on_time(Color::Black)?);
        };
        self.time_left = time_left + INCREMENT;
        let mv = report.best_move().ok_or("the game is over")?;
        println!("Black plays {mv}, and has {} s left.", self.time_left.as_secs());
        Ok(game.play(mv)?)
    }
}

/// Explains each mistake, and writes the marks into the record.
fn review(engine: &mut Engine, record: &mut Record) -> Result<()> {
    let mut analyst = Analyst::new(engine, Limits::new().with_nodes(REVIEW_NODES));
    let review = analyst.review_record(record, &Control::new(), |_done, _all| {});
    for ply in 0..review.moves().len() {
        if let Some(explanation) = review.explain(ply) {
            println!("{} {explanation}", review.marked_move(ply));
        }
    }
    println!("{}", review.conclusion(record.result()).unwrap_or_default());
    Ok(review.annotate(record)?)
}

#[test]
fn a_game_is_left_resumed_and_reviewed() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("game.pgn");
    run(&file, &mut ["d4", "d6"].map(String::from).into_iter())?;
    run(&file, &mut ["resign".to_owned()].into_iter())?;
    let record: Record = fs::read_to_string(file)?.parse()?;
    assert_eq!(record.to_game().moves().len(), 2);
    assert_eq!(record.result().to_string(), "0-1");
    assert!(record.tag("AnalysisBasis").is_some());
    Ok(())
}

//! The root of `morris-engine`.

use std::error::Error;
use std::fmt::Display;
use std::ops::Neg;
use std::str::FromStr;
use std::time::Duration;

use morris_core::{Game, Move, Position};
use morris_engine::{
    Clock, Control, Engine, EngineError, Level, Limits, Line, ParseLevelError, Report, Score,
    Value, Verdict, evaluate,
};

use crate::bounds::{AutoTraits, CopyKey, Data, ThreadSafe, iterates};

implements!(Engine: ThreadSafe + Default);
implements!(EngineError: AutoTraits + Error);
implements!(Control: AutoTraits + Clone + Default);
implements!(Level: CopyKey + Default + Display + FromStr<Err = ParseLevelError>);
implements!(ParseLevelError: Data + Error);
implements!(Limits: Data + Default);
implements!(Clock: Data + Copy);
implements!(Line, Report: Data);
implements!(Score: CopyKey + Neg<Output = Score>);
implements!(Value: CopyKey + Ord + Display + Neg<Output = Value>);
implements!(Verdict: CopyKey + Display);

numbered!(Level: Easy, Normal, Hard);
numbered!(Value: Loss, BlessedLoss, Draw, CursedWin, Win);

functions! {
    evaluate => fn(&Position) -> i32;

    Engine::new => fn() -> Engine;
    Engine::set_hash_megabytes => fn(&mut Engine, usize) -> Result<(), EngineError>;
    Engine::set_threads => fn(&mut Engine, usize) -> Result<(), EngineError>;
    Engine::set_level => fn(&mut Engine, Level);
    Engine::set_seed => fn(&mut Engine, u64);
    Engine::new_game => fn(&mut Engine);
    Engine::search => fn(&mut Engine, &Game, &Limits) -> Report;

    EngineError::HashSize => fn(usize) -> EngineError;
    EngineError::Threads => fn(usize) -> EngineError;

    Control::new => fn() -> Control;
    Control::pondering => fn() -> Control;
    Control::stop => fn(&Control);
    Control::ponder_hit => fn(&Control);
    Control::is_stopped => fn(&Control) -> bool;
    Control::is_pondering => fn(&Control) -> bool;

    Limits::new => fn() -> Limits;
    Limits::with_depth => fn(Limits, u32) -> Limits;
    Limits::with_nodes => fn(Limits, u64) -> Limits;
    Limits::with_move_time => fn(Limits, Duration) -> Limits;
    Limits::with_clock => fn(Limits, Clock) -> Limits;
    Limits::with_lines => fn(Limits, usize) -> Limits;
    Limits::is_bounded => fn(&Limits) -> bool;

    Clock::new => fn(Duration) -> Clock;
    Clock::with_increment => fn(Clock, Duration) -> Clock;
    Clock::with_moves_to_go => fn(Clock, u32) -> Clock;
    Clock::with_overhead => fn(Clock, Duration) -> Clock;

    Report::best_move => fn(&Report) -> Option<Move>;
    Report::ponder_move => fn(&Report) -> Option<Move>;
    Report::score => fn(&Report) -> Score;
    Report::verdict => fn(&Report) -> Option<Verdict>;
    Report::table_error => fn(&Report) -> Option<&str>;
    Report::lines => fn(&Report) -> &[Line];
    Report::depth => fn(&Report) -> u32;
    Report::selective_depth => fn(&Report) -> u32;
    Report::nodes => fn(&Report) -> u64;
    Report::elapsed => fn(&Report) -> Duration;
    Report::hash_permille => fn(&Report) -> u32;

    Line::score => fn(&Line) -> Score;
    Line::verdict => fn(&Line) -> Option<Verdict>;
    Line::first_move => fn(&Line) -> Move;
    Line::moves => fn(&Line) -> &[Move];

    Score::Estimate => fn(i32) -> Score;
    Score::Win => fn(u32) -> Score;
    Score::Loss => fn(u32) -> Score;
    Score::as_number => fn(Score) -> i32;

    Verdict::value => fn(Verdict) -> Value;
    Verdict::plies => fn(Verdict) -> Option<u32>;
}

fn generic_functions(
    engine: &mut Engine,
    moves: impl IntoIterator<Item = Move>,
    progress: impl FnMut(&Report),
) -> Report {
    iterates::<Level>(Level::all());
    let limits: Limits = Limits::new().with_root_moves(moves);
    engine.search_with(&Game::default(), &limits, &Control::new(), progress)
}

fn values_are_closed(value: Value) {
    let (Value::Loss | Value::BlessedLoss | Value::Draw | Value::CursedWin | Value::Win) = value;
}

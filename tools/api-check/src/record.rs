//! `morris_core::record`.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::fs::File;
use std::io::{self, Read};
use std::iter::FusedIterator;
use std::str::FromStr;

use morris_core::record::{
    EditError, Entry, GameResult, Line, Ply, ReadError, ReadErrorKind, Reader, Record, Warning,
    WarningKind,
};
use morris_core::{
    Color, Game, IllegalMove, Move, Outcome, ParsePositionError, Position, Rules, RulesError,
};

use crate::bounds::{CopyKey, Data, ThreadSafe, iterates};

implements!(Record: Data + Display + FromStr<Err = ReadError> + for<'a> From<&'a Game>);
implements!(GameResult: CopyKey + Default + Display + From<Outcome>);
implements!(Line: Data + Default);
implements!(Entry, Ply: Data);
implements!(Warning: Data + Display);
implements!(EditError, ReadError, ReadErrorKind, WarningKind: Data + Error);
implements!(Reader<File>, Reader<&'static [u8]>: ThreadSafe);

const _: ReadErrorKind = ReadErrorKind::NoGame;
const _: [WarningKind; 2] = [WarningKind::Windows1252, WarningKind::BlackBegins];
const _: [WarningKind; 2] = [WarningKind::Unterminated, WarningKind::TooMany];

functions! {
    Record::rules => fn(&Record) -> Rules;
    Record::start => fn(&Record) -> &Position;
    Record::main_line => fn(&Record) -> &Line;
    Record::result => fn(&Record) -> GameResult;
    Record::set_result => fn(&mut Record, GameResult);
    Record::tag => for<'a> fn(&'a Record, &str) -> Option<&'a str>;
    Record::set_tag => fn(&mut Record, &str, &str) -> Result<(), EditError>;
    Record::add_comment => fn(&mut Record, usize, &str) -> Result<(), EditError>;
    Record::add_nag => fn(&mut Record, usize, u8) -> Result<(), EditError>;
    Record::add_variation => fn(&mut Record, usize, &[Move]) -> Result<(), EditError>;
    Record::to_game => fn(&Record) -> Game;

    Line::introduction => fn(&Line) -> &[String];
    Line::plies => fn(&Line) -> &[Ply];

    Ply::played => fn(&Ply) -> Move;
    Ply::nags => fn(&Ply) -> &[u8];
    Ply::comments => fn(&Ply) -> &[String];
    Ply::variations => fn(&Ply) -> &[Line];

    Entry::record => fn(&Entry) -> &Record;
    Entry::into_record => fn(Entry) -> Record;
    Entry::warnings => fn(&Entry) -> &[Warning];
    Entry::line => fn(&Entry) -> u64;

    ReadError::line => fn(&ReadError) -> u64;
    ReadError::ply => fn(&ReadError) -> Option<usize>;
    ReadError::kind => fn(&ReadError) -> &ReadErrorKind;

    Warning::line => fn(&Warning) -> u64;
    Warning::kind => fn(&Warning) -> &WarningKind;

    GameResult::Win => fn(Color) -> GameResult;

    EditError::BadTagName => fn(String) -> EditError;
    EditError::DerivedTag => fn(String) -> EditError;
    EditError::NoSuchPly => fn(usize) -> EditError;
    EditError::IllegalMove => fn(Move, IllegalMove) -> EditError;

    ReadErrorKind::Io => fn(io::ErrorKind, String) -> ReadErrorKind;
    ReadErrorKind::IllegalMove => fn(Move, IllegalMove) -> ReadErrorKind;
    ReadErrorKind::NotAMove => fn(String) -> ReadErrorKind;
    ReadErrorKind::OutOfTurn => fn(u32) -> ReadErrorKind;
    ReadErrorKind::Unclosed => fn(char) -> ReadErrorKind;
    ReadErrorKind::TooLarge => fn(&'static str) -> ReadErrorKind;
    ReadErrorKind::NewerFormat => fn(String) -> ReadErrorKind;
    ReadErrorKind::Rules => fn(RulesError) -> ReadErrorKind;
    ReadErrorKind::Position => fn(ParsePositionError) -> ReadErrorKind;

    WarningKind::TextAsComment => fn(String) -> WarningKind;
    WarningKind::BrokenVariation => fn(ReadErrorKind) -> WarningKind;
    WarningKind::BadTag => fn(String) -> WarningKind;
    WarningKind::AssumedRules => fn(Rules) -> WarningKind;
    WarningKind::MoveNumber => fn(u32) -> WarningKind;
    WarningKind::PastDraw => fn(Outcome) -> WarningKind;
    WarningKind::ResultDiffers => fn(GameResult, GameResult) -> WarningKind;
}

fn iterators(record: &Record, line: &Line) -> usize {
    iterates::<(&str, &str)>(record.tags());
    iterates::<Move>(line.moves());
    line.moves().len()
}

fn reads_any_input<R: Read>(input: R) -> impl FusedIterator<Item = Result<Entry, ReadError>> {
    Reader::<R>::new(input).with_rules(Rules::default())
}

/// Naming the type asks nothing of `R`.
fn prints_any_reader<R>(reader: Reader<R>) -> impl Debug {
    reader
}

fn results_are_closed(result: GameResult) {
    let (GameResult::Win(_) | GameResult::Draw | GameResult::Unknown) = result;
}

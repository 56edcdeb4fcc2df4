//! What a line that is typed in a game asks for.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, bail};
use clap::Parser;
use morris_core::Color;

use super::cursor::Destination;
use super::options::{GameOptions, NewCommand};

const HELP: &str = "\
Playing
  d6, d6-d5      place or move a man (also: d6 d5)
  g7xb6          close a mill and take a man; without xb6 you are asked which
  hint           suggest a move, and say why
  undo, redo     take back your last move and the reply, or play them again
  resign, draw   give up, or agree a draw between two people
  new [LEVEL]    start another game, against a level or a step from 1 to 10 (see new --help)
Looking back
  review         mark the mistakes, and go to the move that decided the game
  prev, next     step through the moves (also: p, n)
  goto 12        go to White's 12th move; goto 12... to Black's; goto start, goto end
  better         step into the line that was better than a marked move
  lines, line N  list the best lines here, or step into one
  values         list each move's exact value, where that is known
  game           go back to the game
Trying moves: a move in an earlier position starts a variation, and the game stays as it is
  try [MOVE]     start a variation here, also in the latest position
  reply on|off   let the computer answer in variations, or play both sides
  variations     list them; variation N opens one, and delete N removes it
Practice
  puzzle [GRADE] solve puzzles
  mistakes       find the better move where you went wrong
  setup          set up a position to play from
Showing and keeping
  board, moves, history, position, tally
  save FILE      write the game and its variations to a new file, as PGN
  load FILE      play on from a record or a position
  quit           leave; the game is saved after every move, and morris play resumes it";

#[derive(Debug)]
pub enum GameCommand<'a> {
    /// Text that is no command, and so should be a move.
    Move(&'a str),
    Hint,
    Undo,
    Redo,
    Resign,
    AgreeDraw,
    New(GameOptions),
    Review,
    Go(Destination),
    Better,
    Lines,
    Line(usize),
    Values,
    BackToGame,
    Try(&'a str),
    ComputerReplies(bool),
    Variations,
    OpenVariation(usize),
    DeleteVariation(usize),
    Puzzle(Option<u32>),
    Mistakes,
    SetUp,
    Board,
    Moves,
    History,
    Position,
    Tally,
    Save(Option<PathBuf>),
    Load(PathBuf),
    Help(String),
    Quit,
}

/// The first word in lower case, and the rest. Each command has one spelling here.
pub fn split(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let word = word.to_lowercase();
    let word = match word.as_str() {
        "?" => "help",
        "analyse" | "analyze" => "review",
        "back" => "undo",
        "exit" | "q" => "quit",
        "n" => "next",
        "p" => "prev",
        "puzzles" => "puzzle",
        word => word,
    };
    (word.into(), rest.trim())
}

pub fn parse(line: &str) -> anyhow::Result<GameCommand<'_>> {
    let (word, rest) = split(line);
    // A path is taken as typed, for the sake of spaces and backslashes.
    let path = || PathBuf::from(rest.trim_matches(['"', '\'']));
    let index = || {
        let index = number::<usize>(rest).and_then(|number| number.checked_sub(1));
        index.with_context(|| format!("{word} takes a number from the list, as in {word} 1"))
    };
    Ok(match (word.as_str(), rest.to_lowercase().as_str()) {
        ("hint", "") => GameCommand::Hint,
        ("undo", "") => GameCommand::Undo,
        ("redo", "") => GameCommand::Redo,
        ("resign", "") => GameCommand::Resign,
        ("draw", "") => GameCommand::AgreeDraw,
        ("new", _) => parse_new(rest)?,
        ("review", "") => GameCommand::Review,
        ("prev", "") => GameCommand::Go(Destination::Previous),
        ("next", "") => GameCommand::Go(Destination::Next),
        ("goto", place) => GameCommand::Go(parse_destination(place)?),
        ("better", "") => GameCommand::Better,
        ("lines", "") => GameCommand::Lines,
        ("line", "") => GameCommand::Line(0),
        ("line", _) => GameCommand::Line(index()?),
        ("values", "") => GameCommand::Values,
        ("game", "") => GameCommand::BackToGame,
        ("try", _) => GameCommand::Try(rest),
        ("reply", switch @ ("on" | "off")) => GameCommand::ComputerReplies(switch == "on"),
        ("reply", _) => bail!("reply takes on or off"),
        ("variations", "") => GameCommand::Variations,
        ("variation", _) => GameCommand::OpenVariation(index()?),
        ("delete", _) => GameCommand::DeleteVariation(index()?),
        ("puzzle", grade) => GameCommand::Puzzle(parse_grade(grade)?),
        ("mistakes", "") => GameCommand::Mistakes,
        ("setup", "") => GameCommand::SetUp,
        ("board", "") => GameCommand::Board,
        ("moves", "") => GameCommand::Moves,
        ("history", "") => GameCommand::History,
        ("position", "") => GameCommand::Position,
        ("tally", "") => GameCommand::Tally,
        ("save", "") => GameCommand::Save(None),
        ("save", _) => GameCommand::Save(Some(path())),
        ("load", "") => bail!("load needs the name of a file"),
        ("load", _) => GameCommand::Load(path()),
        ("help", _) => GameCommand::Help(HELP.into()),
        ("quit", "") => GameCommand::Quit,
        _ => GameCommand::Move(line),
    })
}

pub fn parse_grade(text: &str) -> anyhow::Result<Option<u32>> {
    let grade = || number(text).context("puzzle takes a grade, as in puzzle 3");
    (!text.is_empty()).then(grade).transpose()
}

fn parse_destination(text: &str) -> anyhow::Result<Destination> {
    let mover =
        if text.ends_with("..") || text.ends_with('…') { Color::Black } else { Color::White };
    Ok(match text {
        "start" => Destination::Start,
        "end" => Destination::End,
        _ => Destination::Before {
            mover,
            number: number(text.trim_end_matches(['.', '…']))
                .context("goto takes start, end, 12 for White's move or 12... for Black's")?,
        },
    })
}

fn parse_new(options: &str) -> anyhow::Result<GameCommand<'static>> {
    match NewCommand::try_parse_from(options.split_whitespace()) {
        Ok(command) => Ok(GameCommand::New(command.options())),
        Err(help) if !help.use_stderr() => Ok(GameCommand::Help(help.to_string())),
        Err(error) => {
            let text = error.to_string();
            bail!("{}", text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default())
        }
    }
}

fn number<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

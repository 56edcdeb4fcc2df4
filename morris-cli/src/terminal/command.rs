//! What a line that is typed in a game asks for.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, bail};
use clap::Parser;
use morris_board::exercises::{Drilling, Ending};
use morris_core::Color;
use morris_engine::drills;

use super::cursor::Destination;
use super::files::GameSource;
use super::options::{GameOptions, NewCommand};
use crate::output::spaced;

const HELP: &str = "\
Playing
  d6, d6-d5      place or move a man (also: d6 d5)
  g7xb6          close a mill and take a man; without xb6 you are asked which
  hint           suggest a move, and say why
  undo, redo     take back your last move and the reply, or play them again
  resign, draw   give up, or agree a draw between two people
  new [LEVEL]    start another game; LEVEL is easy, normal, hard or 1 to 10 (see new --help)
Looking back
  review         mark the mistakes, and go to the move that decided the game
  prev, next     step through the moves (also: p, n)
  goto 12        go to White's 12th move; goto 12... to Black's; goto start, goto end
  better         step into the line that was better than a marked move
  lines, line N  list the best lines here, or step into one
  values         show which moves win, draw or lose, where that is known exactly
  explore [MOVE] list the moves with the traps that they set, or step into one
  game           go back to the game
Trying moves: a move in an earlier position starts a variation, and the game stays as it is
  try [MOVE]     start a variation here, even in the latest position
  reply on|off   let the computer answer in variations, or play both sides
  variations     list them; variation N opens one, and delete N removes it
Practice
  lesson         learn the rules in a minute
  puzzle [GRADE] solve puzzles
  mistakes       find the better move where you went wrong
  drill 7v4      win an ending; drill 7v4 hold defends one, and drill lists them
  setup          set up a position to play from
Showing and keeping
  board, moves, history, position, tally
  games          list your other games; open N, export N FILE and delete game N act on one
  clear tally    forget your results; clear progress forgets the puzzles you solved
  save FILE      write the game and its variations to a new file, as PGN
  load FILE      play on from a record or a position; add --game N if the file has several.
                 A position or a link can also be pasted as it is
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
    Explore(&'a str),
    BackToGame,
    Try(&'a str),
    ComputerReplies(bool),
    Variations,
    OpenVariation(usize),
    DeleteVariation(usize),
    Puzzle(Option<u32>),
    Mistakes,
    Lesson,
    Drill(&'a str),
    SetUp,
    Board,
    Moves,
    History,
    Position,
    Tally,
    Save(Option<PathBuf>),
    Load(GameSource),
    Games,
    OpenGame(usize),
    ExportGame(usize, PathBuf),
    DeleteGame(usize),
    ClearTally,
    ClearProgress,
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
        "drills" => "drill",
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
    let path = |text: &str| PathBuf::from(text.trim().trim_matches(['"', '\'']));
    let index = || parse_index(&word, rest);
    let (first, others) = split(rest);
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
        ("explore", _) => GameCommand::Explore(rest),
        ("game", "") => GameCommand::BackToGame,
        ("try", _) => GameCommand::Try(rest),
        ("reply", switch @ ("on" | "off")) => GameCommand::ComputerReplies(switch == "on"),
        ("reply", _) => bail!("reply takes on or off"),
        ("variations", "") => GameCommand::Variations,
        ("variation", _) => GameCommand::OpenVariation(index()?),
        ("delete", _) if first == "game" => {
            GameCommand::DeleteGame(parse_index("delete game", others)?)
        }
        ("delete", _) => GameCommand::DeleteVariation(index()?),
        ("puzzle", grade) => GameCommand::Puzzle(parse_grade(grade)?),
        ("mistakes", "") => GameCommand::Mistakes,
        ("lesson", "") => GameCommand::Lesson,
        ("drill", _) => GameCommand::Drill(rest),
        ("setup", "") => GameCommand::SetUp,
        ("board", "") => GameCommand::Board,
        ("moves", "") => GameCommand::Moves,
        ("history", "") => GameCommand::History,
        ("position", "") => GameCommand::Position,
        ("tally", "") => GameCommand::Tally,
        ("save", "") => GameCommand::Save(None),
        ("save", _) => GameCommand::Save(Some(path(rest))),
        ("load", "") => bail!("load needs the name of a file"),
        ("load", _) => {
            let (file, game) = rest.rsplit_once(" --game ").unwrap_or((rest, "1"));
            let game = parse_index("load FILE --game", game.trim())? + 1;
            GameCommand::Load(GameSource::named(path(file), game))
        }
        ("games", "") => GameCommand::Games,
        ("open", _) => GameCommand::OpenGame(index()?),
        ("export", _) if others.is_empty() => {
            bail!("export takes a game's number and a file, as in export 1 game.pgn")
        }
        ("export", _) => GameCommand::ExportGame(parse_index("export", &first)?, path(others)),
        ("clear", "tally") => GameCommand::ClearTally,
        ("clear", "progress") => GameCommand::ClearProgress,
        ("clear", _) => bail!("clear takes tally or progress"),
        ("help", _) => GameCommand::Help(HELP.into()),
        ("quit", "") => GameCommand::Quit,
        _ => GameSource::pasted(line).map_or(GameCommand::Move(line), GameCommand::Load),
    })
}

/// Fails on a line that only a game obeys, so that `place` does not take it for a bad move.
pub fn refuse_game_command(line: &str, place: &str) -> anyhow::Result<()> {
    match parse(line) {
        Ok(GameCommand::Move(_)) => Ok(()),
        _ => bail!("this is {place}: type game first"),
    }
}

/// As in `7v4`, `4v3 hold` or `6v4 win 3`.
pub fn parse_drill(text: &str) -> anyhow::Result<Drilling> {
    let usage = || {
        format!(
            "drill takes an ending, then win or hold, then a number, as in drill 7v4 hold 2. \
             The endings are {}",
            spaced(drills::materials())
        )
    };
    let text = text.to_lowercase();
    let mut words = text.split_whitespace().peekable();
    let material = words.next().and_then(number).with_context(usage)?;
    let is_to_hold = words.next_if(|word| ["win", "hold"].contains(word)) == Some("hold");
    let place = words.next().map_or(Some(1), number).filter(|_| words.next().is_none());
    Ok(Drilling::new(Ending { material, is_to_hold }, place.with_context(usage)?)?)
}

fn parse_index(command: &str, text: &str) -> anyhow::Result<usize> {
    let index = number::<usize>(text).and_then(|number| number.checked_sub(1));
    index.with_context(|| format!("{command} takes a number from the list, as in {command} 1"))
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

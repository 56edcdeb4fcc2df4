//! What a typed line asks for.

use std::path::PathBuf;

use anyhow::{anyhow, bail};
use clap::Parser;
use morris_core::{Move, Point};

use super::options::{GameOptions, NewCommand};

pub const HELP: &str = "\
d6           place a man
d6-d5        move a man (also: d6 d5)
g7xb6        close a mill and take a man; without xb6 you are asked which
hint         suggest a move
undo         take back your last move and the reply
resign       give up the game
new [LEVEL]  start another game; new --help lists the other choices
moves        list the legal moves
history      list the moves played
board        draw the board again
tally        show wins, draws and losses for each level
save FILE    write the game to a new file, as PGN
load FILE    play on from a record or a position
quit         leave; the game is saved after every move, and morris play resumes it";

#[derive(Debug)]
pub enum Command {
    Play(Move),
    Hint,
    Undo,
    Resign,
    New(GameOptions),
    Moves,
    History,
    Board,
    Tally,
    Save(Option<PathBuf>),
    Load(PathBuf),
    Help(String),
    Quit,
}

/// `pending` is a move that has closed a mill, and makes a bare point the man to take.
pub fn parse(line: &str, pending: Option<Move>) -> anyhow::Result<Command> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    // A path is taken as typed, for the sake of spaces and backslashes.
    let path = || PathBuf::from(rest.trim().trim_matches(['"', '\'']));
    Ok(match (word.to_lowercase().as_str(), rest.is_empty()) {
        ("hint", true) => Command::Hint,
        ("undo" | "back", true) => Command::Undo,
        ("resign", true) => Command::Resign,
        ("moves", true) => Command::Moves,
        ("history", true) => Command::History,
        ("board", true) => Command::Board,
        ("tally", true) => Command::Tally,
        ("help" | "?", _) => Command::Help(HELP.into()),
        ("quit" | "exit" | "q", true) => Command::Quit,
        ("save", no_path) => Command::Save((!no_path).then(path)),
        ("load", false) => Command::Load(path()),
        ("load", true) => bail!("load needs the name of a file"),
        ("new", _) => parse_new(rest)?,
        _ => Command::Play(parse_move(line, pending)?),
    })
}

fn parse_new(options: &str) -> anyhow::Result<Command> {
    match NewCommand::try_parse_from(options.split_whitespace()) {
        Ok(command) => Ok(Command::New(command.options())),
        Err(help) if !help.use_stderr() => Ok(Command::Help(help.to_string())),
        Err(error) => {
            let text = error.to_string();
            bail!("{}", text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default())
        }
    }
}

fn parse_move(line: &str, pending: Option<Move>) -> anyhow::Result<Move> {
    let text: String = line.to_lowercase().split_whitespace().collect();
    let two_points = text.split_at_checked(2).filter(|(first, rest)| {
        first.parse::<Point>().is_ok()
            && rest.get(..2).is_some_and(|to| to.parse::<Point>().is_ok())
    });
    let text = match (pending, two_points) {
        (Some(so_far), _) => format!("{so_far}x{}", text.trim_start_matches('x')),
        (None, Some((from, rest))) => format!("{from}-{rest}"),
        (None, None) => text,
    };
    text.parse().map_err(|error| anyhow!("{error} (help lists the commands)"))
}

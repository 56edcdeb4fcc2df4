//! Turns a line into a command. Every dialect's words are understood in all of them.

use super::dialect::Dialect;
use super::go::Go;
use super::perft;
use super::query::Query;
use super::words::{Parsed, quote, split_at_word, split_word};
use crate::lines::BoundedLine;

pub const MAX_LINE_BYTES: usize = 1 << 20;

#[derive(Debug)]
pub enum ProtocolCommand {
    Nothing,
    IsReady,
    Help,
    Stop,
    PonderHit,
    Quit,
    /// A bad line that changes nothing.
    Refused(String),
    Task(ProtocolTask),
}

/// A command that waits its turn.
#[derive(Debug)]
pub enum ProtocolTask {
    Handshake(Dialect),
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    /// The text after `position`, which only the rules in force at its turn can judge.
    Position(Parsed<String>),
    Go(Parsed<Box<Go>>),
    Perft(u32),
    Query(Query),
    Diagram,
    Evaluate,
    Reply(String),
}

impl ProtocolCommand {
    pub fn read(line: &BoundedLine) -> Self {
        let text = String::from_utf8_lossy(&line.bytes);
        let (word, rest) = split_word(text.trim_start_matches('\u{feff}'));
        let parsed = if line.is_too_long {
            Err(format!("the line that starts with {} is longer than 1 MiB", quote(word)))
        } else if str::from_utf8(&line.bytes).is_err() {
            let token = text.split_whitespace().find(|token| token.contains('\u{fffd}'));
            Err(format!("{} is not UTF-8", quote(token.unwrap_or(word))))
        } else {
            Self::parse(word, rest)
        };
        // A lost `position` must not leave the old one standing, and a `go` is owed its answer.
        parsed.unwrap_or_else(|cause| match word {
            "position" => Self::Task(ProtocolTask::Position(Err(cause))),
            "go" if split_word(rest).0 != "perft" => Self::Task(ProtocolTask::Go(Err(cause))),
            _ => Self::Refused(cause),
        })
    }

    fn parse(word: &str, rest: &str) -> Parsed<Self> {
        let task = match (word, split_word(rest)) {
            ("debug", ("on" | "off", "")) | ("", _) => return Ok(Self::Nothing),
            ("debug", _) => return Err(format!("debug takes on or off, not {}", quote(rest))),
            ("isready", _) => return Ok(Self::IsReady),
            ("help", _) => return Ok(Self::Help),
            ("stop", _) => return Ok(Self::Stop),
            ("ponderhit", _) => return Ok(Self::PonderHit),
            ("quit", _) => return Ok(Self::Quit),
            ("setoption", ("name", setting)) => {
                let (name, value) = split_at_word(setting, "value").unwrap_or((setting, ""));
                ProtocolTask::SetOption { name: name.into(), value: value.into() }
            }
            ("setoption", _) => {
                return Err(format!("setoption takes name NAME value VALUE, not {}", quote(rest)));
            }
            ("position", _) => ProtocolTask::Position(Ok(rest.into())),
            ("go", ("perft", depth)) => ProtocolTask::Perft(perft::parse_depth(depth)?),
            ("go", _) => ProtocolTask::Go(Ok(Box::new(rest.parse()?))),
            ("query", _) => ProtocolTask::Query(rest.parse()?),
            ("d", _) => ProtocolTask::Diagram,
            ("eval", _) => ProtocolTask::Evaluate,
            _ if Dialect::ALL.iter().any(|dialect| dialect.new_game() == word) => {
                ProtocolTask::NewGame
            }
            _ => ProtocolTask::Handshake(
                (Dialect::ALL.into_iter().find(|dialect| dialect.handshake() == word))
                    .ok_or_else(|| format!("unknown command {}", quote(word)))?,
            ),
        };
        Ok(Self::Task(task))
    }
}

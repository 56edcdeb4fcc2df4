//! `query`: questions about the position, each answered in one line.

use std::str::FromStr;

use morris_core::{Color, Game, Move};
use morris_engine::Verdict;
use morris_engine::tables::{TableError, Tables};

use super::words::{Parsed, quote};
use crate::output::spaced;

const UNKNOWN: &str = "unknown";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    Fen,
    Moves,
    Outcome,
    Value,
    Values,
    FirstPlayersTurn,
    GameOver,
    Result,
}

impl Query {
    /// What follows `response`.
    pub fn answer(self, game: &Game, tables: Option<&Tables>) -> Parsed<String> {
        let (position, outcome) = (game.position(), game.outcome());
        Ok(match self {
            Self::Fen => position.to_string(),
            Self::Moves => spaced(game.legal_moves()),
            Self::Outcome => outcome.map_or("*".into(), |outcome| outcome.to_string()),
            Self::Value => ask(tables, |tables| {
                Ok(tables.probe(position)?.map(|verdict| verdict.to_string()))
            })?,
            Self::Values => ask(tables, |tables| values(tables, game))?,
            Self::FirstPlayersTurn => (position.side_to_move() == Color::White).to_string(),
            Self::GameOver => outcome.is_some().to_string(),
            Self::Result => String::from(match outcome.map(|outcome| outcome.winner()) {
                None => "none",
                Some(None) => "draw",
                Some(Some(Color::White)) => "p1win",
                Some(Some(Color::Black)) => "p2win",
            }),
        })
    }
}

fn ask(
    tables: Option<&Tables>,
    question: impl FnOnce(&Tables) -> Result<Option<String>, TableError>,
) -> Parsed<String> {
    let answer = tables.map_or(Ok(None), question).map_err(|error| error.to_string())?;
    Ok(answer.unwrap_or_else(|| UNKNOWN.into()))
}

fn values(tables: &Tables, game: &Game) -> Result<Option<String>, TableError> {
    if game.outcome().is_some() {
        return Ok(Some(String::new()));
    }
    let entry = |(mv, verdict): (Move, Verdict)| match verdict.plies() {
        _ if !verdict.is_proven() => format!("{mv}:{UNKNOWN}"),
        Some(plies) => format!("{mv}:{}:{plies}", verdict.value()),
        None => format!("{mv}:{}", verdict.value()),
    };
    Ok(tables.rank_game_moves(game)?.map(|ranked| spaced(ranked.into_iter().map(entry))))
}

impl FromStr for Query {
    type Err = String;

    fn from_str(text: &str) -> Parsed<Self> {
        match text {
            "fen" => Ok(Self::Fen),
            "moves" => Ok(Self::Moves),
            "outcome" => Ok(Self::Outcome),
            "value" => Ok(Self::Value),
            "values" => Ok(Self::Values),
            "p1turn" => Ok(Self::FirstPlayersTurn),
            "gameover" => Ok(Self::GameOver),
            "result" => Ok(Self::Result),
            _ => Err(format!(
                "unknown query {}: choose fen, moves, outcome, value, values, p1turn, gameover \
                 or result",
                quote(text)
            )),
        }
    }
}

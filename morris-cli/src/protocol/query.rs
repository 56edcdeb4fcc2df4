//! `query`: questions about the position, each answered in one line.

use std::str::FromStr;

use morris_core::{Color, Game};
use morris_engine::tables::Tables;

use super::words::{Parsed, quote};
use crate::output::spaced;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    Fen,
    Moves,
    Outcome,
    Value,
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
            Self::Value => (tables
                .map_or(Ok(None), |tables| tables.probe(position))
                .map_err(|error| error.to_string())?)
            .map_or("unknown".into(), |verdict| verdict.to_string()),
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

impl FromStr for Query {
    type Err = String;

    fn from_str(text: &str) -> Parsed<Self> {
        match text {
            "fen" => Ok(Self::Fen),
            "moves" => Ok(Self::Moves),
            "outcome" => Ok(Self::Outcome),
            "value" => Ok(Self::Value),
            "p1turn" => Ok(Self::FirstPlayersTurn),
            "gameover" => Ok(Self::GameOver),
            "result" => Ok(Self::Result),
            _ => Err(format!(
                "unknown query {}: choose fen, moves, outcome, value, p1turn, gameover or result",
                quote(text)
            )),
        }
    }
}

//! Ending a game before the rules do. All of it is off by default.

use std::fmt;
use std::str::FromStr;

use anyhow::Context;
use morris_core::{Color, Game};
use morris_engine::Value;
use morris_engine::tables::{TableError, Tables};

use super::engines::player::EngineMove;

const DEFAULT_RESIGN_MOVES: usize = 3;
const DEFAULT_DRAW_MOVES: usize = 8;

#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub struct Adjudication {
    /// Call a game drawn after N plies. A ply is one move by one side
    #[arg(long, value_name = "N")]
    max_plies: Option<usize>,

    /// An engine loses once its own score has been -SCORE or worse for MOVES moves in a row (3 by
    /// default). Morris scores a likely win as 200 or more
    #[arg(long = "adjudicate-resign", value_name = "SCORE[,MOVES]")]
    resign: Option<ScoreThreshold>,

    /// Once all men are placed, call a game drawn if both engines' scores have been within SCORE of
    /// 0 for MOVES moves each (8 by default)
    #[arg(long = "adjudicate-draw", value_name = "SCORE[,MOVES]")]
    draw: Option<ScoreThreshold>,

    /// Once all men are placed, end a game as soon as the tables know its result with perfect play
    #[arg(long = "adjudicate-tables")]
    pub by_tables: bool,

    /// Apply --adjudicate-tables only once neither side has more than N men
    #[arg(long = "adjudicate-men", value_name = "N", requires = "by_tables", value_parser = clap::value_parser!(u8).range(3..=12))]
    max_men: Option<u8>,
}

#[derive(Clone, Copy, Debug)]
struct ScoreThreshold {
    score: u16,
    moves: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ruling {
    pub winner: Option<Color>,
    /// The word for how the game ended.
    pub ending: &'static str,
}

impl Adjudication {
    /// `engine_moves` are the last moves of `game`, those after the opening.
    pub fn rule(
        &self,
        game: &Game,
        engine_moves: &[EngineMove],
        tables: Option<&Tables>,
    ) -> Result<Option<Ruling>, TableError> {
        let by_tables = match tables.filter(|_| self.by_tables) {
            Some(tables) => self.exact_result(game, tables)?,
            None => None,
        };
        let is_too_long = self.max_plies.is_some_and(|most| game.moves().len() >= most);
        Ok((by_tables.or_else(|| self.resignation(game, engine_moves)))
            .or_else(|| self.level_scores(game, engine_moves))
            .or(is_too_long.then_some(Ruling { winner: None, ending: "max-plies" })))
    }

    /// The settings that are on, each with its name.
    pub fn description(&self) -> String {
        if self.max_plies.is_some() { format!("max-plies={self}") } else { self.to_string() }
    }

    fn exact_result(&self, game: &Game, tables: &Tables) -> Result<Option<Ruling>, TableError> {
        let position = game.position();
        let mover = position.side_to_move();
        let most_men = position.men(mover).len().max(position.men(!mover).len());
        if !is_placing_over(game) || self.max_men.is_some_and(|limit| most_men > limit.into()) {
            return Ok(None);
        }
        let verdict = tables.probe_game(game)?.filter(|verdict| verdict.is_proven());
        Ok(verdict.map(|verdict| {
            let winner = match verdict.result() {
                Value::Win => Some(mover),
                Value::Loss => Some(!mover),
                _ => None,
            };
            Ruling { winner, ending: "by-tables" }
        }))
    }

    fn resignation(&self, game: &Game, engine_moves: &[EngineMove]) -> Option<Ruling> {
        let ScoreThreshold { score, moves } = self.resign?;
        let own_moves = engine_moves.iter().rev().step_by(2);
        let streak = streak(own_moves, |own_score| own_score <= -i32::from(score));
        let winner = Some(game.position().side_to_move());
        (streak >= moves.unwrap_or(DEFAULT_RESIGN_MOVES))
            .then_some(Ruling { winner, ending: "by-score" })
    }

    fn level_scores(&self, game: &Game, engine_moves: &[EngineMove]) -> Option<Ruling> {
        let ScoreThreshold { score, moves } = self.draw?;
        let plies = streak(engine_moves.iter().rev(), |own| own.unsigned_abs() <= score.into());
        (is_placing_over(game) && plies / 2 >= moves.unwrap_or(DEFAULT_DRAW_MOVES))
            .then_some(Ruling { winner: None, ending: "by-score" })
    }
}

/// The number of moves at the start whose scores pass `test`. A move without a score does not.
fn streak<'a>(moves: impl Iterator<Item = &'a EngineMove>, test: impl Fn(i32) -> bool) -> usize {
    moves.take_while(|mv| mv.info.score.is_some_and(|score| test(score.as_number()))).count()
}

fn is_placing_over(game: &Game) -> bool {
    [Color::White, Color::Black].iter().all(|&side| game.position().in_hand(side) == 0)
}

/// Part of the match's id, so a setting that is off must add nothing.
impl fmt::Display for Adjudication {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.max_plies.iter().try_for_each(|plies| write!(f, "{plies}"))?;
        for (name, threshold, default_moves) in
            [("resign", self.resign, DEFAULT_RESIGN_MOVES), ("draw", self.draw, DEFAULT_DRAW_MOVES)]
        {
            if let Some(ScoreThreshold { score, moves }) = threshold {
                write!(f, " {name}={score},{}", moves.unwrap_or(default_moves))?;
            }
        }
        if self.by_tables {
            write!(f, " tables={}", self.max_men.unwrap_or_default())?;
        }
        Ok(())
    }
}

impl FromStr for ScoreThreshold {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let parse = || match text.split_once(',') {
            None => Some(Self { score: text.parse().ok()?, moves: None }),
            Some((score, moves)) => {
                let moves = moves.trim().parse().ok().filter(|&moves| moves > 0)?;
                Some(Self { score: score.trim().parse().ok()?, moves: Some(moves) })
            }
        };
        parse().context("write a score from 0 to 65535 and perhaps a number of moves, as in 300,4")
    }
}

//! Searches and probes one position at a time.

use morris_core::{Game, Move, Position};
use morris_engine::{Control, Engine, Limits, Report};
use serde::Serialize;

use super::{Evaluation, Exact};
use crate::tables_args::Oracle;

pub struct Analyst {
    engine: Engine,
    oracle: Oracle,
    limits: Limits,
    table_error: Option<String>,
}

/// What is known about one position of a game.
#[derive(Clone, Debug, Serialize)]
pub struct Assessment {
    #[serde(rename = "fen", serialize_with = "super::as_text")]
    pub position: Position,
    pub score: Evaluation,
    pub depth: u32,
    /// The best first. There are none once the game is over.
    pub lines: Vec<BestLine>,
    pub exact: Option<Exact>,
    /// Every legal move with its exact value, the best first, or none where any is unknown.
    #[serde(skip)]
    pub ranking: Vec<(Move, Exact)>,
    /// The game ends here in a draw.
    #[serde(skip)]
    pub is_drawn: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct BestLine {
    pub score: Evaluation,
    /// Never empty.
    #[serde(serialize_with = "super::as_texts")]
    pub moves: Vec<Move>,
}

impl Analyst {
    /// `limits` bound each search and set the number of lines. A step takes one search, or two
    /// if the move looks like a mistake.
    pub fn new(mut engine: Engine, oracle: Oracle, limits: Limits) -> Self {
        oracle.equip(&mut engine);
        Self { engine, oracle, limits, table_error: None }
    }

    /// Forgets earlier searches, so that they cannot change what comes.
    pub fn new_game(&mut self) {
        self.engine.new_game();
    }

    /// Damage that was met in the tables, after which the analysis went on by search.
    pub fn table_error(&self) -> Option<&str> {
        self.table_error.as_deref()
    }

    /// A draw by repetition or by the clock counts only if the game stopped there.
    pub(super) fn assess(&mut self, game: &Game, is_last: bool, control: &Control) -> Assessment {
        let position = *game.position();
        let mover = position.side_to_move();
        let mut assessment = Assessment {
            position,
            score: Evaluation::EVEN,
            depth: 0,
            lines: Vec::new(),
            exact: self.known(self.oracle.probe(&position)).map(Exact::from),
            ranking: Vec::new(),
            is_drawn: is_last && is_drawn(game),
        };
        if assessment.is_drawn {
            return Assessment { exact: assessment.exact.and(Some(Exact::DRAW)), ..assessment };
        }
        let report = self.search(game, control);
        assessment.score = Evaluation::new(report.score(), mover);
        assessment.depth = report.depth();
        assessment.lines.extend(report.lines().iter().map(|line| BestLine {
            score: Evaluation::new(line.score(), mover),
            moves: line.moves().to_vec(),
        }));
        let ranking = self.known(self.oracle.rank_moves(&position)).unwrap_or_default();
        assessment.ranking.extend(ranking.into_iter().map(|(mv, verdict)| (mv, verdict.into())));
        assessment
    }

    /// The score after a legal move, searched as long as the position after the move played.
    pub(super) fn try_move(&mut self, game: &Game, mv: Move, control: &Control) -> Evaluation {
        let mut game = game.clone();
        if game.play_past_draw(mv).is_err() || is_drawn(&game) {
            return Evaluation::EVEN;
        }
        let report = self.search(&game, control);
        Evaluation::new(report.score(), game.position().side_to_move())
    }

    fn search(&mut self, game: &Game, control: &Control) -> Report {
        let report = self.engine.search_with(game, &self.limits, control, |_| {});
        self.table_error = self.table_error.take().or(report.table_error().map(str::to_owned));
        report
    }

    fn known<T>(&mut self, answer: anyhow::Result<Option<T>>) -> Option<T> {
        answer.unwrap_or_else(|error| {
            self.table_error.get_or_insert_with(|| format!("{error:#}"));
            None
        })
    }
}

fn is_drawn(game: &Game) -> bool {
    game.outcome().is_some_and(|outcome| outcome.winner().is_none())
}

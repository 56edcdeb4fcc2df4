//! The serde form of a report.

use std::time::Duration;

use morris_core::Move;
use morris_core::internal::serde_text::Version;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Line, Report};
use crate::{Score, Verdict};

#[derive(Serialize, Deserialize)]
pub struct StoredReport {
    version: Version<1>,
    /// The first move of the first line, for those who read the form in another language.
    best_move: Option<Move>,
    score: Score,
    lines: Vec<Line>,
    ranking: Vec<(Move, Verdict)>,
    depth: u32,
    selective_depth: u32,
    nodes: u64,
    nanoseconds: u64,
    hash_permille: u32,
    table_error: Option<String>,
}

impl From<Report> for StoredReport {
    fn from(report: Report) -> Self {
        Self {
            version: Version,
            best_move: report.best_move(),
            score: report.score,
            lines: report.lines,
            ranking: report.ranking,
            depth: report.depth,
            selective_depth: report.selective_depth,
            nodes: report.nodes,
            nanoseconds: report.elapsed.as_nanos().try_into().unwrap_or(u64::MAX),
            hash_permille: report.hash_permille,
            table_error: report.table_error,
        }
    }
}

impl From<StoredReport> for Report {
    fn from(stored: StoredReport) -> Self {
        Self {
            lines: stored.lines,
            ranking: stored.ranking,
            score: stored.score,
            depth: stored.depth,
            selective_depth: stored.selective_depth,
            nodes: stored.nodes,
            elapsed: Duration::from_nanos(stored.nanoseconds),
            hash_permille: stored.hash_permille,
            table_error: stored.table_error,
        }
    }
}

pub fn at_least_one<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Move>, D::Error> {
    let moves = Vec::deserialize(from)?;
    if moves.is_empty() { Err(serde::de::Error::custom("a line has no move")) } else { Ok(moves) }
}

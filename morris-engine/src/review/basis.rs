use std::fmt;

use morris_core::Position;

use crate::Engine;
use crate::tables::Coverage;

/// What a review or a hint rests on, and why the tables do not apply where they do not.
///
/// It prints as a sentence or two, for players.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Basis {
    from_tables: usize,
    from_search: usize,
    /// What the first of the searches judged by, in words.
    evaluation: Option<String>,
    /// Each reason why values are not exact, as a clause.
    limitations: Vec<String>,
}

impl Basis {
    /// What `engine` judges `position` by, at full strength.
    pub fn of(engine: &Engine, position: &Position) -> Self {
        let coverage = engine.tables().map(|tables| tables.coverage(position));
        match coverage {
            _ if position.outcome().is_some() => Self::default(),
            None => Self::search(engine, position, "there are no tables"),
            Some(Coverage::Exact) => Self { from_tables: 1, ..Self::default() },
            Some(coverage) if coverage.has_value() => {
                Self { from_tables: 1, limitations: vec![coverage.to_string()], ..Self::default() }
            }
            Some(coverage) => Self::search(engine, position, &coverage.to_string()),
        }
    }

    pub(super) fn search(engine: &Engine, position: &Position, reason: &str) -> Self {
        Self {
            from_tables: 0,
            from_search: 1,
            evaluation: Some(engine.evaluation(position).to_string()),
            limitations: vec![reason.to_owned()],
        }
    }

    pub(super) fn merged(mut self, other: &Self) -> Self {
        self.from_tables = self.from_tables.saturating_add(other.from_tables);
        self.from_search = self.from_search.saturating_add(other.from_search);
        self.evaluation = self.evaluation.or_else(|| other.evaluation.clone());
        for limitation in &other.limitations {
            if !self.limitations.contains(limitation) {
                self.limitations.push(limitation.clone());
            }
        }
        self
    }

    /// Whether every value is certain under the game's rules.
    pub fn is_exact(&self) -> bool {
        self.limitations.is_empty()
    }

    /// The number of positions that the tables gave a value.
    pub fn positions_from_tables(&self) -> usize {
        self.from_tables
    }

    /// The number of positions that only a search judged.
    pub fn positions_from_search(&self) -> usize {
        self.from_search
    }
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let why = self.limitations.join("; ");
        let search = format!("a search with {}", self.evaluation.as_deref().unwrap_or_default());
        f.pad(&match (self.from_tables, self.from_search) {
            (0, 0) => "No position needed judging.".into(),
            (_, 0) if self.is_exact() => "Exact values, from the tables.".into(),
            (_, 0) => format!("Values from the tables, but {why}."),
            (0, _) => format!("Estimates, from {search}, because {why}."),
            (exact, estimated) => format!(
                "Values from the tables in {exact} of {} positions. The rest are estimates, from \
                 {search}, because {why}.",
                exact.saturating_add(estimated)
            ),
        })
    }
}

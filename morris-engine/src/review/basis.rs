use morris_core::{Game, Position};

use crate::search::book_moves;
use crate::tables::Coverage;
use crate::{Engine, Evaluation};

/// What a review or a hint rests on, and why values are not exact where they are not.
///
/// It prints as a sentence or two, for players.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Basis {
    from_tables: usize,
    #[cfg_attr(feature = "serde", serde(default))]
    from_book: usize,
    from_search: usize,
    /// What the searches judged by, in the words of a basis stored as version 1.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub(crate) evaluation: Option<String>,
    limitations: Vec<Limitation>,
}

/// A reason why a value is not exact, or why an estimate is weaker than usual.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limitation {
    /// The engine has no tables.
    NoTables,
    /// The tables were solved for other rules, or no tables count these.
    OtherRules,
    /// The tables were solved for another draw limit.
    OtherDrawLimit,
    /// The tables end before this position, or before one of its moves.
    PartialTables,
    /// No game gives the two sides these hands, so the tables leave them out.
    ImpossibleHands,
    /// A file of the tables cannot be read.
    DamagedTables,
    /// The tables give the value with no draw limit, and not the way to a win.
    ValuesOnly,
    /// It was not settled whether a repetition draws.
    UnsettledRepetition,
    /// No network has learned these very rules.
    UnlearnedRules,
    /// A network has learned these rules, but no set-up with these numbers of men.
    UnlearnedSetUp,
    /// One that this release has no name for: the English of an older stored review or hint, or a
    /// name from a later release.
    Other(String),
}

impl Limitation {
    /// Its name in lower case with hyphens, such as `no-tables`, or the words of an
    /// [`Other`](Self::Other).
    pub fn name(&self) -> &str {
        match self {
            Self::NoTables => "no-tables",
            Self::OtherRules => "other-rules",
            Self::OtherDrawLimit => "other-draw-limit",
            Self::PartialTables => "partial-tables",
            Self::ImpossibleHands => "impossible-hands",
            Self::DamagedTables => "damaged-tables",
            Self::ValuesOnly => "values-only",
            Self::UnsettledRepetition => "unsettled-repetition",
            Self::UnlearnedRules => "unlearned-rules",
            Self::UnlearnedSetUp => "unlearned-set-up",
            Self::Other(words) => words,
        }
    }

    fn of(coverage: &Coverage) -> Option<Self> {
        Some(match coverage {
            Coverage::Exact => return None,
            Coverage::ValuesOnly => Self::ValuesOnly,
            Coverage::OtherRules(_) | Coverage::UncountedRule(_) => Self::OtherRules,
            Coverage::OtherDrawLimit { .. } => Self::OtherDrawLimit,
            Coverage::Partial => Self::PartialTables,
            Coverage::ImpossibleHands => Self::ImpossibleHands,
            Coverage::Damaged(_) => Self::DamagedTables,
        })
    }
}

impl Basis {
    /// What `engine` judges the moves of `position` by, at full strength.
    pub fn of(engine: &Engine, position: &Position) -> Self {
        if position.outcome().is_some() {
            return Self::default();
        }
        let coverage = engine.tables().map(|tables| tables.coverage(position));
        let limitation = coverage.as_ref().and_then(Limitation::of);
        if coverage.is_some_and(|coverage| coverage.has_value()) {
            let limitations = Vec::from_iter(limitation);
            return Self { from_tables: 1, limitations, ..Self::default() };
        }
        let book = engine.network_for(position).and_then(|network| book_moves(&network, position));
        if book.is_some_and(|moves| moves.iter().all(|(_, known)| known.value().is_some())) {
            return Self { from_book: 1, ..Self::default() };
        }
        Self::search(engine, position, limitation.unwrap_or(Limitation::NoTables))
    }

    pub(super) fn search(engine: &Engine, position: &Position, limitation: Limitation) -> Self {
        let mut limitations = vec![limitation];
        let is_learned = |position: &Position| engine.evaluation(position) == Evaluation::Network;
        if !is_learned(position) {
            limitations.push(if is_learned(Game::new(position.rules()).position()) {
                Limitation::UnlearnedSetUp
            } else {
                Limitation::UnlearnedRules
            });
        }
        Self { from_search: 1, limitations, ..Self::default() }
    }

    pub(super) fn merged(mut self, other: &Self) -> Self {
        self.from_tables = self.from_tables.saturating_add(other.from_tables);
        self.from_book = self.from_book.saturating_add(other.from_book);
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

    /// Each reason why not, once.
    pub fn limitations(&self) -> &[Limitation] {
        &self.limitations
    }

    /// The number of positions whose moves the tables judged.
    pub fn positions_from_tables(&self) -> usize {
        self.from_tables
    }

    /// The number of positions whose moves the opening book judged.
    pub fn positions_from_book(&self) -> usize {
        self.from_book
    }

    /// The number of positions whose moves only a search judged.
    pub fn positions_from_search(&self) -> usize {
        self.from_search
    }
}

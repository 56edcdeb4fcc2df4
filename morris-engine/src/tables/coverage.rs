use std::fmt;

use morris_core::Rules;

/// What the tables' value of a position rests on, or why they have none. It prints as a clause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coverage {
    /// The value counts the draw limit, and the best moves lead to it.
    Exact,
    /// The value ignores the draw limit, and has no distance, so the best moves need not lead to
    /// the win. In a game with no limit, that is also so of a win too slow for the set's own limit.
    ValuesOnly,
    /// The folder holds no set for these rules.
    OtherRules(Rules),
    /// The set was solved for another draw limit than the game's.
    #[non_exhaustive]
    OtherDrawLimit {
        /// The set's limit in plies, unless it holds values only.
        solved: Option<u32>,
        /// The game's limit.
        wanted: u32,
    },
    /// No tables count this house rule.
    UncountedRule(&'static str),
    /// The set is partial, and ends before this position.
    Partial,
    /// No game gives the two sides these hands.
    ImpossibleHands,
    /// A file cannot be read. The text names it.
    Damaged(String),
}

impl Coverage {
    /// Whether the tables give a value.
    pub fn has_value(&self) -> bool {
        matches!(self, Self::Exact | Self::ValuesOnly)
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact => f.write_str("the tables give exact values"),
            Self::ValuesOnly => {
                f.write_str("the tables hold values only, with no distances and no draw limit")
            }
            Self::OtherRules(rules) => write!(f, "the tables were not solved for `{rules}`"),
            Self::OtherDrawLimit { solved: Some(solved), wanted } => {
                write!(f, "the tables were solved for a draw limit of {solved} plies, not {wanted}")
            }
            Self::OtherDrawLimit { solved: None, wanted } => {
                write!(f, "the tables were not solved for a draw limit of {wanted} plies")
            }
            Self::UncountedRule(rule) => write!(f, "no tables can be solved for the rule `{rule}`"),
            Self::Partial => f.write_str("the tables are partial, and do not reach this position"),
            Self::ImpossibleHands => f.write_str("no game reaches these numbers of men in hand"),
            Self::Damaged(fault) => f.write_str(fault),
        }
    }
}

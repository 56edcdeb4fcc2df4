//! Static evaluation, for the side to move. `docs/engine.md` explains the scale.

#[doc(hidden)]
pub mod features;
mod handwritten;
#[doc(hidden)]
pub mod network;

use std::fmt;

use morris_core::internal::cpu::{Avx2, Cpu, Portable};
use morris_core::internal::{State, state_of};
use morris_core::{Position, Rules};

pub(crate) use handwritten::Handwritten;
pub use network::file::NetworkError;
pub(crate) use network::{Network, NetworkSet};

/// What judges positions at the end of a search. It prints in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Evaluation {
    /// A weighted sum of counts, which serves any rules and is the weakest.
    Handwritten,
    /// A network that learned from the solved game under these rules.
    Network,
    /// A network that learned under similar rules.
    NearestNetwork,
}

impl Evaluation {
    pub(crate) fn of(network: Option<&Network>) -> Self {
        match network {
            Some(network) if network.is_for_these_rules => Self::Network,
            Some(_) => Self::NearestNetwork,
            None => Self::Handwritten,
        }
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Handwritten => "the hand-written evaluation",
            Self::Network => "the network for these rules",
            Self::NearestNetwork => "a network for similar rules",
        })
    }
}

/// An evaluation, and how far it can be relied on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StaticEval {
    pub score: i32,
    /// How sure a network is of the result. The odds that it is right grow by a factor of e with
    /// each step from 0.
    pub certainty: i32,
}

impl StaticEval {
    pub const MOST_CERTAINTY: i32 = 7;
    /// No network's score goes beyond this.
    pub const MOST_SCORE: i32 = 2047;
}

pub(crate) trait Evaluator: Copy + Send + Sync {
    /// A network is worth caching, and good enough to order and reduce moves by.
    const IS_LEARNED: bool;

    /// The rules to generate moves by.
    fn rules(&self) -> &Rules;

    /// Needs three men a side, board plus hand.
    fn judge<C: Cpu>(&self, cpu: C, state: State) -> StaticEval;
}

/// The engine's judgement of a position without any search, for the side to move. A likely draw is
/// near 0 and a likely win 200 or more. A finished position scores ±30,000, or 0 for a draw.
pub fn evaluate(position: &Position) -> i32 {
    evaluate_with(NetworkSet::BUILT_IN, position)
}

pub(crate) fn evaluate_with(networks: &NetworkSet, position: &Position) -> i32 {
    if let Some(outcome) = position.outcome() {
        let sign = |winner| if winner == position.side_to_move() { 1 } else { -1 };
        return outcome.winner().map_or(0, sign) * crate::score::WIN;
    }
    static_score(networks.network_for(position), state_of(position), position.rules())
}

/// The score of an unfinished position. Without a network, the hand-written evaluation judges.
pub(crate) fn static_score(network: Option<Network>, state: State, rules: Rules) -> i32 {
    match Avx2::detect() {
        Some(cpu) => static_score_on(cpu, network, state, rules),
        None => static_score_on(Portable, network, state, rules),
    }
}

fn static_score_on<C: Cpu>(cpu: C, network: Option<Network>, state: State, rules: Rules) -> i32 {
    cpu.run(
        #[inline(always)]
        || match network {
            Some(network) => network.judge(cpu, state).score,
            None => Handwritten::new(rules).judge(cpu, state).score,
        },
    )
}

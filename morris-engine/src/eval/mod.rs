//! Static evaluation, for the side to move and with a man worth about 100.

mod features;
mod handwritten;
mod network;

use morris_core::internal::cpu::{Cpu, Portable};
use morris_core::internal::{State, state_of};
use morris_core::{Position, Rules};

pub(crate) use handwritten::Handwritten;
pub(crate) use network::Network;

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

impl std::fmt::Display for Evaluation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Handwritten => "the hand-written evaluation",
            Self::Network => "the network for these rules",
            Self::NearestNetwork => "a network for similar rules",
        })
    }
}

impl Evaluation {
    pub(crate) fn best_for(position: &Position) -> Self {
        if Network::covers(position) { Self::Network } else { Self::Handwritten }
    }
}

pub(crate) trait Evaluator: Copy + Send + Sync {
    /// Whether evaluating costs more than looking the score up.
    const WORTH_CACHING: bool;

    /// The rules to generate moves by. Constant ones let the compiler fold the switches away.
    fn rules(&self) -> &Rules;

    /// Needs three men a side, board plus hand.
    fn evaluate<C: Cpu>(&self, cpu: C, state: State) -> i32;
}

/// The engine's judgement of a position without any search: for the side to move, with a man
/// worth about 100. A finished position scores ±30,000, or 0 for a draw.
pub fn evaluate(position: &Position) -> i32 {
    if let Some(outcome) = position.outcome() {
        let sign = |winner| if winner == position.side_to_move() { 1 } else { -1 };
        return outcome.winner().map_or(0, sign) * crate::score::WIN;
    }
    let state = state_of(position);
    match Evaluation::best_for(position) {
        Evaluation::Handwritten => Handwritten::new(position.rules()).evaluate(Portable, state),
        _ => Network::new().evaluate(Portable, state),
    }
}

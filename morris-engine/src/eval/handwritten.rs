use morris_core::internal::State;
use morris_core::internal::cpu::Cpu;
use morris_core::{Rules, Variant};

use super::features::{self, Weights};
use super::{Evaluator, StaticEval};

// `tools/tune` writes these.
static NINE: Weights = include!("weights/nine.txt");
static TWELVE: Weights = include!("weights/twelve.txt");
static MORABARABA: Weights = include!("weights/morabaraba.txt");
static LASKER: Weights = include!("weights/lasker.txt");

/// A weighted sum of [`features`], which serves any rules.
#[derive(Clone, Copy)]
pub struct Handwritten {
    rules: Rules,
    weights: &'static Weights,
}

impl Handwritten {
    pub fn new(rules: Rules) -> Self {
        let weights = match rules.variant() {
            Variant::Lasker => &LASKER,
            _ if !rules.diagonals() => &NINE,
            Variant::Morabaraba => &MORABARABA,
            _ => &TWELVE,
        };
        Self { rules, weights }
    }
}

impl Evaluator for Handwritten {
    const IS_LEARNED: bool = false;

    #[inline(always)]
    fn rules(&self) -> &Rules {
        &self.rules
    }

    #[inline(always)]
    fn judge<C: Cpu>(&self, _: C, state: State) -> StaticEval {
        StaticEval { score: features::weighted_sum(self.weights, state, &self.rules), certainty: 0 }
    }
}

use morris_core::internal::State;
use morris_core::internal::cpu::Cpu;
use morris_core::{Rules, Variant};

use super::weights::{self, Weights};
use super::{Evaluator, features};

/// A weighted sum of [`features`], which serves any rules.
#[derive(Clone, Copy)]
pub struct Handwritten {
    rules: Rules,
    weights: &'static Weights,
}

impl Handwritten {
    pub fn new(rules: Rules) -> Self {
        let weights = match rules.variant() {
            Variant::Lasker => &weights::LASKER,
            Variant::Morabaraba => &weights::MORABARABA,
            _ if rules.diagonals() => &weights::TWELVE,
            _ => &weights::NINE,
        };
        Self { rules, weights }
    }
}

impl Evaluator for Handwritten {
    #[inline(always)]
    fn rules(&self) -> &Rules {
        &self.rules
    }

    #[inline(always)]
    fn evaluate<C: Cpu>(&self, _: C, state: State) -> i32 {
        let (tempo, our_weights, their_weights) = &self.weights[features::stage(state)];
        let ours = features::count(state, &self.rules);
        let theirs = features::count(state.passed(), &self.rules);
        let mut score = *tempo;
        for feature in 0..features::FEATURES {
            score +=
                ours[feature] * our_weights[feature] - theirs[feature] * their_weights[feature];
        }
        score
    }
}

//! One labelled position, and its loss.

use fastrand::Rng;
use morris_core::internal::State;
use morris_engine::Value;
use morris_engine::internal::network::book::position_hash;
use morris_engine::internal::network::inputs::{Rings, StageMap, WINDOWS};
use morris_engine::internal::network::model::{ONE, OUTPUTS};
use morris_engine::internal::network::scoring::{LOSS, PRESSURE, PROGRESS, WIN};

/// One symmetry class in this many is kept for validation.
const VALIDATION_SHARE: u64 = 64;
pub const PROGRESS_WEIGHT: f32 = 1.2;
pub const PRESSURE_WEIGHT: f32 = 1.0;
/// A position is learned from with this chance, and more the more the network errs on it.
const LEAST_CHANCE: f32 = 0.1;
const CHANCE_PER_ERROR: f32 = 3.0;

/// A position of a training game, with what the tables and the network so far say of it.
#[derive(Clone, Copy)]
pub struct Labelled {
    pub state: State,
    pub value: Value,
    /// The progress of a decided position or the pressure in a drawn one, where known.
    pub extra: Option<f32>,
    pub outputs: [i32; OUTPUTS],
}

impl Labelled {
    pub fn is_for_validation(&self) -> bool {
        position_hash(self.state).is_multiple_of(VALIDATION_SHARE)
    }

    /// The chances that the network gives to the right answers on a win and on a loss.
    pub fn chances_of_truth(&self) -> [f32; 2] {
        let errors = self.errors();
        [WIN, LOSS].map(|head| 1.0 - errors[head].abs())
    }

    fn errors(&self) -> [f32; OUTPUTS] {
        errors(self.outputs.map(|output| output as f32 / ONE as f32), self.value, self.extra)
    }

    /// Mostly skips what the network already knows. The weight makes up for it, so that the
    /// network's chances stay true. A position that is in no stage of `map` is skipped too.
    pub fn sample(&self, map: StageMap, random: &mut Rng) -> Option<Sample> {
        let stage = map.stage(self.state)? as u16;
        let error: f32 = self.errors().iter().map(|error| error.abs()).sum();
        let chance = (LEAST_CHANCE + CHANCE_PER_ERROR * error).min(1.0);
        (random.f32() < chance).then(|| Sample {
            rows: Rings::of(self.state).rows(),
            stage,
            value: self.value,
            extra: self.extra,
            weight: chance.recip(),
        })
    }
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub rows: [u16; WINDOWS],
    pub stage: u16,
    pub value: Value,
    pub extra: Option<f32>,
    pub weight: f32,
}

impl Sample {
    #[inline(always)]
    pub fn loss_gradient(&self, outputs: [f32; OUTPUTS]) -> [f32; OUTPUTS] {
        errors(outputs, self.value, self.extra).map(|error| self.weight * error)
    }
}

/// The gradient of cross-entropy for the win and the loss, and of squared error for the extra.
#[inline(always)]
fn errors(outputs: [f32; OUTPUTS], value: Value, extra: Option<f32>) -> [f32; OUTPUTS] {
    let mut errors = [0.0; OUTPUTS];
    errors[WIN] = logistic(outputs[WIN]) - f32::from(value == Value::Win);
    errors[LOSS] = logistic(outputs[LOSS]) - f32::from(value == Value::Loss);
    match extra {
        Some(extra) if value == Value::Draw => {
            errors[PRESSURE] = PRESSURE_WEIGHT * (outputs[PRESSURE] - extra)
        }
        Some(extra) => errors[PROGRESS] = PROGRESS_WEIGHT * (outputs[PROGRESS] - extra),
        None => {}
    }
    errors
}

#[inline(always)]
fn logistic(logit: f32) -> f32 {
    // Cutting the tails off keeps gradients out of the slow subnormal range.
    1.0 / (1.0 + (-logit.clamp(-16.0, 16.0)).exp())
}

//! One labelled position.

use morris_core::internal::State;
use morris_engine::{Value, Verdict};

use crate::network::inputs::Inputs;
use crate::network::scoring::PROGRESS_RANGE;

/// One symmetry class in this many is kept for validation.
const VALIDATION_SHARE: u64 = 64;

#[derive(Clone, Copy)]
pub struct Sample {
    pub inputs: Inputs,
    pub value: Value,
    /// The progress of a decided position or the pressure in a drawn one, where known.
    pub extra: Option<f32>,
}

impl Sample {
    pub fn new(inputs: Inputs, verdict: Verdict, state: State) -> Self {
        let has_progress = verdict.value() != Value::Draw && state.our_hand() == 0;
        let progress =
            PROGRESS_RANGE as f32 * (1.0 - (verdict.plies().unwrap_or(100) as f32 / 100.0).sqrt());
        Self { inputs, value: verdict.value(), extra: has_progress.then_some(progress) }
    }

    /// The inputs are the same for all images of a position, and so is this.
    pub fn is_for_validation(&self) -> bool {
        (class_key(self.inputs) >> 32).is_multiple_of(VALIDATION_SHARE)
    }
}

pub fn class_key(inputs: Inputs) -> u64 {
    let mix = |key: u64, row: u16| {
        (key ^ key >> 31 ^ u64::from(row) << 8).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    };
    inputs.rows.into_iter().fold(inputs.stage.into(), mix)
}

//! The evaluation learned from the solved game. `examples/train` makes `weights.bin`.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod inputs;
mod model;
mod scoring;

use morris_core::internal::cpu::Cpu;
use morris_core::internal::{State, state_of};
use morris_core::{Position, Rules, Variant};

use super::Evaluator;
use inputs::Orientations;
use model::Model;

const STANDARD: Rules = Rules::new(Variant::Nine);

#[repr(C, align(64))]
struct Aligned([u8; size_of::<Model>()]);

static WEIGHTS: Aligned = Aligned(*include_bytes!("weights.bin"));

#[derive(Clone, Copy)]
pub struct Network {
    model: &'static Model,
    orientations: &'static Orientations,
}

impl Network {
    pub fn new() -> Self {
        Self { model: bytemuck::from_bytes(&WEIGHTS.0), orientations: Orientations::get() }
    }

    /// It knows the standard game. How draws are called does not change what wins.
    pub fn covers(position: &Position) -> bool {
        let rules = position.rules().with_repetition(true).with_draw_limit(STANDARD.draw_limit());
        rules == Ok(STANDARD) && inputs::covers(state_of(position))
    }
}

impl Evaluator for Network {
    const WORTH_CACHING: bool = true;

    #[inline(always)]
    fn rules(&self) -> &Rules {
        &STANDARD
    }

    #[inline(always)]
    fn evaluate<C: Cpu>(&self, cpu: C, state: State) -> i32 {
        scoring::score(self.model.outputs(cpu, self.orientations.inputs(state)), state)
    }
}

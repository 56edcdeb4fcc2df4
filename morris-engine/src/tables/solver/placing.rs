//! The placing phase, which has no cycles: each ply follows from the next in one pass.

use morris_core::internal::bits::{self, indices};
use morris_core::internal::cpu::Cpu;
use rayon::prelude::*;

use super::cube::Cubes;
use super::lanes::Lanes;
use super::layer::Layer;
use super::steps::{self, Replies, Stepper};
use crate::Control;
use crate::tables::TableError;
use crate::tables::index::{MEN, classes};
use crate::tables::layout::{FEWEST_MEN, Stage};

/// What we win with a given number of men in the two hands, by our men on the board.
pub struct Ply {
    pub in_hand: u32,
    pub our_turn: bool,
    pub cubes: Vec<Cubes>,
}

impl Ply {
    /// Our hand and theirs.
    fn hands(&self) -> (u32, u32) {
        let (mover, opponent) = Stage::Placing(self.in_hand).hands();
        if self.our_turn { (mover, opponent) } else { (opponent, mover) }
    }

    /// The ply before this one. Each size is freed as soon as nothing needs it.
    pub fn earlier<C: Cpu>(mut self, cpu: C, control: &Control) -> Result<Self, TableError> {
        let mut earlier =
            Self { in_hand: self.in_hand + 1, our_turn: !self.our_turn, cubes: Vec::new() };
        let (our_hand, their_hand) = earlier.hands();
        for size in (0..=MEN - our_hand).rev() {
            if control.is_stopped() {
                return Err(TableError::Stopped);
            }
            let mut cubes = Cubes::zeroed(size)?;
            if size + our_hand >= FEWEST_MEN {
                self.step_back(cpu, &mut cubes);
                for layer in
                    (their_hand..FEWEST_MEN).map(|total| Layer::new(size, total - their_hand))
                {
                    cubes.par_iter_mut().for_each(|cube| layer.add(cube, |_| !0));
                }
            }
            self.cubes.pop();
            earlier.cubes.insert(0, cubes);
        }
        Ok(earlier)
    }

    fn step_back<C: Cpu>(&self, cpu: C, cubes: &mut Cubes) {
        let size = cubes.size;
        let work = cubes.par_iter_mut().zip(classes(size)).enumerate();
        let scratch = || (Stepper::default(), Vec::new());
        work.for_each_init(scratch, |(stepper, captured), (class, (cube, &men))| {
            cpu.run(
                #[inline(always)]
                || {
                    if self.our_turn {
                        self.they_place(cube, class, men, stepper, captured);
                    } else {
                        self.we_place(cube, men, stepper);
                    }
                },
            );
        });
    }

    #[inline(always)]
    fn we_place(&self, wins: &mut [Lanes], men: u32, stepper: &mut Stepper) {
        let losses = &self.cubes[men.count_ones() as usize + 1];
        for point in indices(bits::ALL ^ men) {
            stepper.our_move(wins, men, men | 1 << point, 1 << point, losses);
        }
    }

    #[inline(always)]
    fn they_place(
        &self,
        losses: &mut [Lanes],
        class: usize,
        men: u32,
        stepper: &mut Stepper,
        captured: &mut Vec<Lanes>,
    ) {
        let (size, free) = (men.count_ones() as usize, bits::ALL ^ men);
        let quiet = self.cubes[size].get(class);
        let mut replies = Replies { quiet, captured: quiet };
        if size > 0 {
            captured.resize(losses.len(), Lanes::NONE);
            stepper.their_capture(captured, men, &self.cubes[size - 1]);
            replies.captured = captured;
        }
        losses.fill(Lanes::ALL);
        for point in indices(free) {
            steps::their_placement(losses, replies, point, free);
        }
    }
}

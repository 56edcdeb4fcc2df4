//! Blends a node's evaluation into the score of its last plies.
//!
//! The best of many noisy scores is too often one that the network overrates. Its errors on a
//! position and on the successors differ, so the mean of the two is nearer the truth than either.

const WHOLE: i32 = 16;
/// Scores from here up are no evaluations, and stay as they are.
const LARGEST: i32 = 4000;

#[derive(Clone, Copy)]
pub struct Blend {
    eval: i32,
    /// The evaluation's part of [`WHOLE`].
    share: i32,
}

impl Blend {
    #[inline(always)]
    pub fn new(eval: i32, share: i32) -> Self {
        Self { eval, share }
    }

    #[inline(always)]
    pub fn of(self, score: i32) -> i32 {
        let sum = score * (WHOLE - self.share) + self.eval * self.share;
        if score.abs() < LARGEST { sum.div_euclid(WHOLE) } else { score }
    }

    /// The least score whose blend is at least `target`.
    #[inline(always)]
    pub fn least_to_reach(self, target: i32) -> i32 {
        let lacking = target * WHOLE - self.eval * self.share;
        let least = -(-lacking).div_euclid(WHOLE - self.share);
        if target.abs() < LARGEST { least.clamp(1 - LARGEST, LARGEST) } else { target }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_is_passed_just_when_the_blend_passes_it() {
        for (eval, share) in [(-900, 10), (-1, 3), (0, 6), (37, 4), (900, 9)] {
            let blend = Blend::new(eval, share);
            for target in (-6000..6000).step_by(7) {
                let least = blend.least_to_reach(target);
                assert!(blend.of(least) >= target && blend.of(least - 1) < target, "{target}");
            }
        }
    }
}

//! Makes one score of the network's outputs.

use morris_core::internal::State;

use super::model::{ONE, OUTPUTS};
use crate::eval::StaticEval;

/// The logits of a win and of a loss for the mover.
pub const WIN: usize = 0;
pub const LOSS: usize = 1;
/// If the game is decided, how near the next capture is: from 0 for 100 plies upwards.
pub const PROGRESS: usize = 2;
/// Wide enough for single plies to show through the rounding.
pub const PROGRESS_RANGE: i32 = 4;
/// If it is drawn, how much more the opponent risks in the next moves than the mover.
pub const PRESSURE: usize = 3;

const CERTAIN: i32 = 1024;

/// The least that a sure win is worth.
pub const WON: i32 = 200;
/// For each man that the loser has lost. It exceeds `NEAR_CAPTURE`, so every capture is progress.
const MAN_TAKEN: i32 = 88;
const NEAR_CAPTURE: i32 = 84;
const UNDER_PRESSURE: i32 = 24;
const PER_LOGIT: i32 = 3;

/// The logistic function from -8 to 8 in sixteenths, from integers so that all machines agree.
static LOGISTIC: [i16; 257] = {
    let mut table = [0; 257];
    let (mut step, mut falling) = (0, 1i64 << 30);
    while step <= 128 {
        let share = (((CERTAIN as i64) << 31) / ((1 << 30) + falling) + 1) / 2;
        (table[128 + step], table[128 - step]) = (share as i16, (CERTAIN as i64 - share) as i16);
        // Times e to the minus one sixteenth.
        falling = falling * 939_413 / 1_000_000;
        step += 1;
    }
    table
};

#[inline(always)]
fn chance(logit: i32) -> i32 {
    LOGISTIC[((logit.clamp(-8 * ONE, 8 * ONE) + 8 * ONE + ONE / 32) / (ONE / 16)) as usize].into()
}

/// The expected worth of the position to the mover, in a game of `men` a side.
#[inline(always)]
pub fn score(outputs: [i32; OUTPUTS], state: State, men: u32) -> i32 {
    let (win, loss) = (chance(outputs[WIN]), chance(outputs[LOSS]));
    let (ours, theirs) = (state.our_total() as i32, state.their_total() as i32);
    let decided = WON
        + NEAR_CAPTURE * outputs[PROGRESS].clamp(0, PROGRESS_RANGE * ONE) / (PROGRESS_RANGE * ONE);
    let drawn = UNDER_PRESSURE * outputs[PRESSURE].clamp(-2 * ONE, 2 * ONE) / ONE;
    let expected = win * (decided + MAN_TAKEN * (men as i32 - theirs))
        - loss * (decided + MAN_TAKEN * (men as i32 - ours))
        + (CERTAIN - win - loss).max(0) * drawn;
    // Where the chances have levelled off, the logits still rank the moves.
    let logit = |head: usize| outputs[head].clamp(-8 * ONE, 8 * ONE);
    expected / CERTAIN + PER_LOGIT * (logit(WIN) - logit(LOSS)) / ONE
}

#[inline(always)]
pub(crate) fn static_eval(outputs: [i32; OUTPUTS], state: State, men: u32) -> StaticEval {
    let weaker_logit = outputs[WIN].unsigned_abs().min(outputs[LOSS].unsigned_abs());
    let certainty = ((weaker_logit / ONE as u32) as i32).min(StaticEval::MOST_CERTAINTY);
    StaticEval { score: score(outputs, state, men), certainty }
}

//! Turns the time limits into deadlines.

use std::time::Duration;

// The standard one everywhere but in a browser or Node.js, where that panics.
use web_time::Instant;

use crate::{Clock, Control, Limits};

/// Moves that the time left is spread over when the clock does not say.
const HORIZON: u32 = 28;

/// Not `Clone`: if only a copy saw a ponder hit, the original would start the clock too late.
pub struct Timer {
    started: Instant,
    /// When the mover's clock began to run: not yet, while pondering.
    running_since: Option<Instant>,
    /// No new depth starts after this.
    soft: Option<Duration>,
    /// The search is cut off at this.
    hard: Option<Duration>,
}

impl Timer {
    pub fn start(limits: &Limits, control: &Control) -> Self {
        let started = Instant::now();
        let (soft, hard) = limits.clock.map(budget).unzip();
        let hard = hard.into_iter().chain(limits.move_time).min();
        Self { started, running_since: (!control.is_pondering()).then_some(started), soft, hard }
    }

    /// A timer for a helper thread, which runs until the main one stops it.
    pub fn untimed(&self) -> Self {
        Self { soft: None, hard: None, ..*self }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// About how long the search will run, if time limits it.
    pub fn expected(&self) -> Option<Duration> {
        self.soft.into_iter().chain(self.hard).min()
    }

    pub fn is_timed(&self) -> bool {
        self.hard.is_some() && self.running_since.is_some()
    }

    pub fn is_on_clock(&self) -> bool {
        self.has_clock() && self.running_since.is_some()
    }

    /// Also while pondering, when it does not run yet.
    pub fn has_clock(&self) -> bool {
        self.soft.is_some()
    }

    pub fn must_stop(&mut self, control: &Control) -> bool {
        self.hard.is_some_and(|hard| self.has_used(hard, control))
    }

    pub fn has_used(&mut self, time: Duration, control: &Control) -> bool {
        self.used(control).is_some_and(|used| used >= time)
    }

    /// A best move that has stood for several depths earns less time than one that just changed.
    pub fn may_deepen(&mut self, control: &Control, stable_depths: u32) -> bool {
        let eighths = 12 - stable_depths.min(6);
        let soft = self.soft.map(|soft| (soft / 8).saturating_mul(eighths));
        soft.is_none_or(|soft| self.used(control).is_none_or(|used| used < soft))
    }

    fn used(&mut self, control: &Control) -> Option<Duration> {
        if self.running_since.is_none() && !control.is_pondering() {
            self.running_since = Some(Instant::now());
        }
        self.running_since.map(|since| since.elapsed())
    }
}

/// The soft and the hard limit for one move.
fn budget(clock: Clock) -> (Duration, Duration) {
    let moves = clock.moves_to_go.map_or(HORIZON, |moves| moves.clamp(1, HORIZON));
    // Later moves pay the overhead too, and the reserve rides out a stall of the machine.
    let reserve = clock.overhead.saturating_mul(moves.min(8));
    let usable = clock
        .remaining
        .saturating_sub(reserve)
        .max(clock.remaining.saturating_sub(clock.overhead) / 16);
    let share = (usable / moves).saturating_add(clock.increment / 4 * 3);
    let hard = share.saturating_mul(3).min(if moves == 1 { usable / 4 * 3 } else { usable / 3 });
    ((share / 3 * 2).min(hard), hard)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_budget_never_reaches_the_end_of_the_clock() {
        let times = [0, 1, 9, 50, 1000, 3_600_000].map(Duration::from_millis);
        for remaining in times.into_iter().chain([Duration::MAX]) {
            for increment in times.into_iter().chain([Duration::MAX]) {
                for moves in [0, 1, 2, u32::MAX] {
                    let clock =
                        Clock::new(remaining).with_increment(increment).with_moves_to_go(moves);
                    let (soft, hard) = budget(clock);
                    assert!(soft <= hard && hard <= remaining.saturating_sub(clock.overhead));
                }
            }
        }
    }
}

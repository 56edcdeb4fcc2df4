use crate::internal::cpu::{Avx2, Cpu, Portable};
use crate::internal::{BarredReturns, MIN_MEN, State, movegen};
use crate::{Position, Rules, Variant};

const STANDARD: Rules = Rules::new(Variant::Nine);

impl Position {
    /// Counts the move sequences of `depth` plies, ignoring draws.
    ///
    /// The time grows about tenfold with each ply, and the stack by one frame.
    pub fn perft(&self, depth: u32) -> u64 {
        if depth == 0 || movegen::is_decided(self.state) {
            return (depth == 0).into();
        }
        let (state, rules) = (self.state, &self.rules);
        match Avx2::detect() {
            _ if !rules.mill_return() => count_unbarred(state, self.barred, rules, depth),
            _ if depth == 1 => movegen::count_moves(state, rules).into(),
            Some(cpu) if *rules == STANDARD => count::<_, true>(cpu, state, rules, depth),
            Some(cpu) => count::<_, false>(cpu, state, rules, depth),
            None => count::<_, false>(Portable, state, rules, depth),
        }
    }
}

/// Needs a depth of two or more. `IS_STANDARD` lets the compiler fold the rule switches away.
fn count<C: Cpu, const IS_STANDARD: bool>(cpu: C, state: State, rules: &Rules, depth: u32) -> u64 {
    cpu.run(
        #[inline(always)]
        move || {
            let rules = if IS_STANDARD { &STANDARD } else { rules };
            let mut leaves = 0;
            movegen::for_each_move(
                state,
                rules,
                #[inline(always)]
                |mv| {
                    let child = state.after(mv);
                    if mv.is_capture() && child.our_total() < MIN_MEN {
                        return;
                    }
                    leaves += match depth {
                        2 => movegen::count_moves(child, rules).into(),
                        _ => count::<C, IS_STANDARD>(cpu, child, rules, depth - 1),
                    };
                },
            );
            leaves
        },
    )
}

/// The count under `mill-return=off`, apart from [`count`] so that other rules pay nothing for it.
fn count_unbarred(state: State, barred: BarredReturns, rules: &Rules, depth: u32) -> u64 {
    match depth {
        _ if movegen::is_decided(state) => 0,
        1 if barred.is_empty() => movegen::count_moves(state, rules).into(),
        1 => barred.count_moves(state, rules).into(),
        _ => {
            let mut leaves = 0;
            movegen::for_each_move(state, rules, |mv| {
                if !barred.forbids(mv) {
                    let barred = barred.after(state, mv, rules);
                    leaves += count_unbarred(state.after(mv), barred, rules, depth - 1);
                }
            });
            leaves
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_portable_path_counts_the_same() {
        let position: Position = "WWW..BB./...W...W/...B.... w 0 0 0 20".parse().unwrap();
        assert_eq!(count::<_, false>(Portable, position.state, &STANDARD, 4), position.perft(4));
    }
}

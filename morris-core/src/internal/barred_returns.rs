//! The house rule `mill-return=off`: what each side may not do on its next move.

use super::{State, bits, movegen};
use crate::{Move, Rules};

/// For each side, the slide that would take a man back into the mill that he has just left for
/// another. Like a [`State`], it is seen from the side to move.
///
/// A slide is held only while it could be played and would close that mill. So two positions
/// with the same state differ here only if their play differs. It never blocks a side, since
/// a man of that mill can always slide to the same point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BarredReturns(u32); // A path for each side, the mover's in the low half.

/// From the first point to itself, which is no move.
const NO_PATH: u16 = 0;

impl BarredReturns {
    pub const NONE: Self = Self(0);

    pub(crate) fn new(ours: Option<Move>, theirs: Option<Move>) -> Self {
        let half = |slide: Option<Move>| u32::from(slide.map_or(NO_PATH, Move::path));
        Self(half(ours) | half(theirs) << u16::BITS)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.code() == 0
    }

    /// A number for hash keys, which is 0 when nothing is barred.
    #[inline(always)]
    pub fn code(self) -> u32 {
        self.0
    }

    /// Whether the mover may not play `mv`, a move from the generator.
    #[inline(always)]
    pub fn forbids(self, mv: Move) -> bool {
        mv.path() == self.our_path()
    }

    /// What is barred once `mv` has been played in `before`.
    #[inline(always)]
    pub fn after(self, before: State, mv: Move, rules: &Rules) -> Self {
        if rules.mill_return() { Self::NONE } else { self.updated(before, mv, rules.spokes()) }
    }

    /// Kept out of line, so that other rules pay only for the test in [`after`](Self::after).
    #[cold]
    fn updated(self, before: State, mv: Move, spokes: u32) -> Self {
        let after = before.after(mv);
        let left_a_mill = bits::in_mills(before.us(), spokes) & mv.origin_bit() != 0;
        let closed_a_mill = bits::in_mills(after.them(), spokes) & mv.destination_bit() != 0;
        Self::new(
            self.passed().barred_move().filter(|&back| closes_mill(after, back, spokes)),
            (left_a_mill && closed_a_mill).then(|| mv.reversed()),
        )
    }

    /// The number of moves that are left to the mover.
    pub(crate) fn count_moves(self, state: State, rules: &Rules) -> u32 {
        let mut count = 0;
        movegen::for_each_move(state, rules, |mv| count += u32::from(!self.forbids(mv)));
        count
    }

    /// The mover's barred slide, without captures.
    #[inline(always)]
    pub(crate) fn barred_move(self) -> Option<Move> {
        (self.our_path() != NO_PATH).then(|| Move::from_path(self.our_path()))
    }

    /// The same with the other side to move.
    #[inline(always)]
    pub(crate) fn passed(self) -> Self {
        Self(self.0.rotate_left(u16::BITS))
    }

    #[inline(always)]
    fn our_path(self) -> u16 {
        self.0 as u16
    }
}

/// Whether the mover has a man to make this slide, and it closes a mill.
#[inline(always)]
pub(crate) fn closes_mill(state: State, slide: Move, spokes: u32) -> bool {
    let (origin, destination) = (slide.origin_bit() & state.us(), slide.destination_bit());
    let reached = bits::neighbours(origin, spokes) & state.empty() & destination;
    bits::in_mills(state.us() ^ origin | destination, spokes) & reached != 0
}

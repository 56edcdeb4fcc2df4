use super::bits::{ALL, POINTS, transform};
use crate::Move;

const HAND_SHIFT: u32 = POINTS;
/// The bits of one side.
const HALF: u32 = u32::BITS;

/// Men and hands in one word: the mover in the low half, each hand above its side's men.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State(u64);

impl State {
    #[inline(always)]
    pub const fn new(us: u32, them: u32, our_hand: u32, their_hand: u32) -> Self {
        Self(
            (us | our_hand << HAND_SHIFT) as u64
                | ((them | their_hand << HAND_SHIFT) as u64) << HALF,
        )
    }

    #[inline(always)]
    pub const fn word(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub const fn us(self) -> u32 {
        self.0 as u32 & ALL
    }

    #[inline(always)]
    pub const fn them(self) -> u32 {
        self.passed().us()
    }

    #[inline(always)]
    pub const fn empty(self) -> u32 {
        !(self.us() | self.them()) & ALL
    }

    #[inline(always)]
    pub const fn our_hand(self) -> u32 {
        self.0 as u32 >> HAND_SHIFT
    }

    #[inline(always)]
    pub const fn their_hand(self) -> u32 {
        self.passed().our_hand()
    }

    /// The mover's men, board plus hand.
    #[inline(always)]
    pub const fn our_total(self) -> u32 {
        self.us().count_ones() + self.our_hand()
    }

    #[inline(always)]
    pub const fn their_total(self) -> u32 {
        self.passed().our_total()
    }

    /// The same men with the other side to move.
    #[inline(always)]
    pub const fn passed(self) -> Self {
        Self(self.0.rotate_left(HALF))
    }

    /// The state after a legal move.
    #[inline(always)]
    pub const fn after(self, mv: Move) -> Self {
        // A placement's origin is the lowest bit of the hand, so one subtraction serves both.
        let moved = self.0.wrapping_sub(1 << mv.origin_index()) ^ mv.destination_bit() as u64;
        Self(moved.rotate_left(HALF) ^ mv.capture_bits() as u64)
    }

    /// The image under a symmetry of the board.
    #[inline(always)]
    pub const fn transformed(self, symmetry: u8) -> Self {
        let (us, them) = (transform(self.us(), symmetry), transform(self.them(), symmetry));
        Self::new(us, them, self.our_hand(), self.their_hand())
    }
}

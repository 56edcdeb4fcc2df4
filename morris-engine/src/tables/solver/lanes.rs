//! 256 bits at a time, written so that the compiler uses the widest vectors it may.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::{Pod, Zeroable};

/// The variables that vary within one word, and within one [`Lanes`].
pub const WORD_VARS: u32 = 6;
pub const LANE_VARS: u32 = 8;

/// For each variable, the bits of a word whose subset has it.
pub const WORD_MASKS: [u64; WORD_VARS as usize] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Lanes(pub [u64; 4]);

impl Lanes {
    pub const NONE: Self = Self([0; 4]);
    pub const ALL: Self = Self([!0; 4]);

    #[inline(always)]
    pub fn splat(word: u64) -> Self {
        Self([word; 4])
    }

    /// The bits whose subset has `var`, which is below [`LANE_VARS`].
    #[inline(always)]
    pub fn having(var: u32) -> Self {
        match var {
            6 => Self([0, !0, 0, !0]),
            7 => Self([0, 0, !0, !0]),
            _ => Self::splat(WORD_MASKS[var as usize]),
        }
    }

    #[inline(always)]
    pub fn up(self, bits: u32) -> Self {
        let [a, b, c, d] = self.0;
        Self([a << bits, b << bits, c << bits, d << bits])
    }

    #[inline(always)]
    pub fn down(self, bits: u32) -> Self {
        let [a, b, c, d] = self.0;
        Self([a >> bits, b >> bits, c >> bits, d >> bits])
    }

    /// Toggles variable 6.
    #[inline(always)]
    pub fn swap_words(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([b, a, d, c])
    }

    /// Toggles variable 7.
    #[inline(always)]
    pub fn swap_halves(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([c, d, a, b])
    }
}

macro_rules! by_lane {
    ($operator:ident, $method:ident) => {
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
                Self([a.$method(e), b.$method(f), c.$method(g), d.$method(h)])
            }
        }
    };
}

by_lane!(BitAnd, bitand);
by_lane!(BitOr, bitor);
by_lane!(BitXor, bitxor);

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

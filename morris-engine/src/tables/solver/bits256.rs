//! 256 bits at a time, written so that the compiler uses the widest vectors it may.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use bytemuck::{Pod, Zeroable};

/// The variables that vary within one word, and within one [`Bits256`].
pub const WORD_VARS: u32 = 6;
pub const VECTOR_VARS: u32 = 8;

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
pub struct Bits256(pub [u64; 4]);

impl Bits256 {
    pub const NONE: Self = Self([0; 4]);
    pub const ALL: Self = Self([!0; 4]);

    /// The bits whose subset has all of `vars`, of which those beyond the vector are ignored.
    #[inline(always)]
    pub fn holding(vars: usize) -> Self {
        static SUPERSETS: [Bits256; 256] = {
            let (mut masks, mut cell) = ([Bits256::NONE; 256], 0);
            while cell < 256 * 256 {
                let (vars, subset) = (cell / 256, cell % 256);
                masks[vars].0[subset / 64] |= ((subset & vars == vars) as u64) << (subset % 64);
                cell += 1;
            }
            masks
        };
        SUPERSETS[vars % 256]
    }

    /// Exchanges the subsets that differ in variable 6.
    #[inline(always)]
    pub fn swap_words(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([b, a, d, c])
    }

    /// Exchanges the subsets that differ in variable 7.
    #[inline(always)]
    pub fn swap_halves(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([c, d, a, b])
    }
}

/// Implements an operator word by word. `$words` gives the words of its right side.
macro_rules! by_word {
    ($operator:ident, $method:ident, $right:ty, $words:expr) => {
        impl $operator<$right> for Bits256 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: $right) -> Self {
                let ([a, b, c, d], [e, f, g, h]) = (self.0, $words(other));
                Self([a.$method(e), b.$method(f), c.$method(g), d.$method(h)])
            }
        }
    };
}

by_word!(BitAnd, bitand, Self, |other: Self| other.0);
by_word!(BitOr, bitor, Self, |other: Self| other.0);
by_word!(BitXor, bitxor, Self, |other: Self| other.0);
by_word!(Shl, shl, usize, |bits| [bits; 4]);
by_word!(Shr, shr, usize, |bits| [bits; 4]);

impl Not for Bits256 {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

/// Stops the compiler from vectorising a loop over [`Bits256`] a second time, across iterations,
/// which only adds shuffles.
#[inline(always)]
pub fn one_vector_per_iteration() {
    std::sync::atomic::compiler_fence(std::sync::atomic::Ordering::SeqCst);
}

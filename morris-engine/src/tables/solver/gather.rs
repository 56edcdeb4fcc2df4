//! Moves the bits under a mask to the bottom of a word, and back.

use morris_core::internal::cpu::{Avx2, Cpu};

/// The tuned path, unless this processor runs PEXT in microcode, as AMD's did before Zen 3.
pub fn fast_cpu() -> Option<Avx2> {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::__cpuid;
        let (vendor, signature) = (__cpuid(0).ebx.to_le_bytes(), __cpuid(1).eax);
        let family = (signature >> 8 & 15) + (signature >> 20 & 255);
        if matches!(&vendor, b"Auth" | b"Hygo") && family < 0x19 {
            return None;
        }
    }
    Avx2::detect()
}

#[inline(always)]
pub fn extract<C: Cpu>(_: C, word: u64, mask: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if C::AVX2 {
        // SAFETY: a value of `C` proves that the processor has BMI2.
        return unsafe { std::arch::x86_64::_pext_u64(word, mask) };
    }
    let (mut packed, mut filled) = (0, 0);
    for (byte, mask) in word.to_le_bytes().into_iter().zip(mask.to_le_bytes()) {
        packed |= u64::from(EXTRACTED[usize::from(mask)][usize::from(byte)]) << filled;
        filled += mask.count_ones();
    }
    packed
}

#[inline(always)]
pub fn deposit<C: Cpu>(_: C, mut packed: u64, mut mask: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if C::AVX2 {
        // SAFETY: a value of `C` proves that the processor has BMI2.
        return unsafe { std::arch::x86_64::_pdep_u64(packed, mask) };
    }
    let mut word = 0;
    while mask != 0 {
        word |= mask & mask.wrapping_neg() & (packed & 1).wrapping_neg();
        (packed, mask) = (packed >> 1, mask & (mask - 1));
    }
    word
}

/// By mask, then byte. Each row builds on that of the mask without its lowest bit.
static EXTRACTED: [[u8; 256]; 256] = {
    let mut table = [[0; 256]; 256];
    let mut cell = 256usize;
    while cell < 256 * 256 {
        let (mask, byte) = (cell / 256, cell % 256);
        let rest = mask & (mask - 1);
        table[mask][byte] = table[rest][byte] << 1 | (byte & (mask ^ rest) != 0) as u8;
        cell += 1;
    }
    table
};

/// The indices of the bits of `word`, lowest first.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        index
    })
}

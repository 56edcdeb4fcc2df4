//! Moves the bits under a mask to the bottom of a word and back, and picks the instruction set.

use morris_core::internal::cpu::{Avx2, Cpu};

/// The instructions that the solver uses: with `None`, only those of every processor.
pub type InstructionSet = Option<Avx2>;

/// AVX2, unless this processor runs PEXT in microcode, as AMD's did before Zen 3.
pub fn fastest_instruction_set() -> InstructionSet {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::__cpuid;
        const ZEN_3: u32 = 0x19;
        let (vendor, signature) = (__cpuid(0).ebx.to_le_bytes(), __cpuid(1).eax);
        let family = (signature >> 8 & 15) + (signature >> 20 & 255);
        if matches!(&vendor, b"Auth" | b"Hygo") && family < ZEN_3 {
            return None;
        }
    }
    Avx2::detect()
}

/// Compiles a hot loop once for each instruction set. The code around it is compiled once.
macro_rules! on_cpu {
    ($instruction_set:expr, |$cpu:pat_param| $work:expr) => {{
        use morris_core::internal::cpu::{Cpu, Portable};
        match $instruction_set {
            Some(avx2) => avx2.run(
                #[inline(always)]
                move || {
                    let $cpu = avx2;
                    $work
                },
            ),
            None => Portable.run(
                #[inline(always)]
                move || {
                    let $cpu = Portable;
                    $work
                },
            ),
        }
    }};
}
pub(super) use on_cpu;

/// The bits of `word` under `mask`, which lies in the lowest `BYTES` bytes, packed together.
#[inline(always)]
pub fn pext<const BYTES: usize>(cpu: impl Cpu, word: u64, mask: u64) -> u64 {
    if has_bmi2(cpu) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: `cpu` proves that the processor has BMI2.
        return unsafe { std::arch::x86_64::_pext_u64(word, mask) };
    }
    let (mut packed, mut filled) = (0, 0);
    for (byte, mask) in word.to_le_bytes().into_iter().zip(mask.to_le_bytes()).take(BYTES) {
        packed |= u64::from(EXTRACTED[usize::from(mask)][usize::from(byte)]) << filled;
        filled += mask.count_ones();
    }
    packed
}

/// The inverse of [`pext`].
#[inline(always)]
pub fn pdep<const BYTES: usize>(cpu: impl Cpu, mut packed: u64, mask: u64) -> u64 {
    if has_bmi2(cpu) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: `cpu` proves that the processor has BMI2.
        return unsafe { std::arch::x86_64::_pdep_u64(packed, mask) };
    }
    let mut word = 0;
    for (nth, mask) in mask.to_le_bytes().into_iter().enumerate().take(BYTES) {
        word |= u64::from(DEPOSITED[usize::from(mask)][packed as usize % 256]) << (8 * nth);
        packed >>= mask.count_ones();
    }
    word
}

#[inline(always)]
fn has_bmi2<C: Cpu>(_: C) -> bool {
    C::AVX2
}

/// By mask, then byte. Each row builds on that of the mask without its lowest bit.
static EXTRACTED: [[u8; 256]; 256] = {
    let (mut table, mut cell) = ([[0; 256]; 256], 256usize);
    while cell < 256 * 256 {
        let (mask, byte) = (cell / 256, cell % 256);
        let rest = mask & (mask - 1);
        table[mask][byte] = table[rest][byte] << 1 | (byte & (mask ^ rest) != 0) as u8;
        cell += 1;
    }
    table
};

static DEPOSITED: [[u8; 256]; 256] = {
    let (mut table, mut cell) = ([[0; 256]; 256], 256usize);
    while cell < 256 * 256 {
        let (mask, packed) = (cell / 256, cell % 256);
        let rest = mask & (mask - 1);
        table[mask][packed] = table[rest][packed / 2] | ((mask ^ rest) * (packed % 2)) as u8;
        cell += 1;
    }
    table
};

/// A bit for each of up to 64 `items`, set if it passes `test`.
///
/// This neither branches nor stores, so the tests' cache misses overlap. A store whose address
/// hangs on a test would hold up the next one, wherever loads may not pass stores.
#[inline(always)]
pub fn passing<T: Copy>(items: &[T], test: impl Fn(T) -> bool) -> u64 {
    let mut passed = 0;
    for &item in items.iter().rev() {
        passed = 2 * passed + u64::from(test(item));
    }
    passed
}

/// The indices of the bits of `word`, lowest first.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        index
    })
}

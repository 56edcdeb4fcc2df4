//! Run-time choice of instruction set, because a dependant's build ignores our flags.

/// An instruction set that this processor is known to have.
///
/// # Safety
///
/// `AVX2` may be true only if a value of the type proves that the processor has AVX2 and BMI2.
/// Callers execute those instructions on its word.
pub unsafe trait Cpu: Copy + Send + Sync + 'static {
    /// Whether AVX2 and BMI2 may be used.
    const AVX2: bool;

    /// Calls `work` in a function compiled for this instruction set. Only code inlined into that
    /// function benefits, so mark the closure and its hot callees `#[inline(always)]`.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// Asks for the cache line that `value` starts in, without waiting for it.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    let _address: *const T = value;
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch reads nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch is only a hint, which neither faults nor changes any state.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) _address, options(nostack, readonly, preserves_flags));
    }
}

/// The instructions that every processor of the target has.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

// SAFETY: it claims nothing.
unsafe impl Cpu for Portable {
    const AVX2: bool = false;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // WebAssembly's vectors are off by default, though every current host has them.
        #[inline(never)]
        #[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
        fn apart<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        apart(work)
    }
}

/// AVX2, BMI1, BMI2, LZCNT and POPCNT.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
        {
            return Some(Self(()));
        }
        None
    }
}

// SAFETY: the field is private, and `detect` makes a value only after it has found the features.
unsafe impl Cpu for Avx2 {
    const AVX2: bool = cfg!(target_arch = "x86_64");

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: an `Avx2` comes only from `detect`, which found all of these features.
        unsafe { with_avx2(work) }
    }

    #[cfg(not(target_arch = "x86_64"))]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        Portable.run(work)
    }
}

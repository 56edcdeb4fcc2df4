//! Products of the small matrices of a batch.

use morris_core::internal::cpu::{Avx2, Cpu};

/// Floats to a vector.
pub const VECTOR: usize = 8;
pub type Vector = [f32; VECTOR];

/// AVX2 with fused multiplication, which the engine has no use for.
#[derive(Clone, Copy)]
pub struct Fused(());

impl Fused {
    pub fn detect() -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        if !is_x86_feature_detected!("fma") {
            return None;
        }
        Avx2::detect().map(|_| Self(()))
    }
}

// SAFETY: the field is private, and `detect` makes a value only where it finds AVX2 and BMI2.
unsafe impl Cpu for Fused {
    const AVX2: bool = Avx2::AVX2;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[cfg_attr(
            target_arch = "x86_64",
            target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,fma")
        )]
        unsafe fn with_fma<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: a `Fused` comes only from `detect`, which found all of these features.
        unsafe { with_fma(work) }
    }
}

/// `sum + factor * vector`, rounded once on every processor.
#[inline(always)]
pub fn add_scaled<C: Cpu>(_: C, sum: Vector, factor: f32, vector: Vector) -> Vector {
    // Left to itself, the compiler does not keep these loops in vector registers.
    #[cfg(target_arch = "x86_64")]
    if std::any::TypeId::of::<C>() == std::any::TypeId::of::<Fused>() {
        use bytemuck::cast;
        use std::arch::x86_64::{_mm256_fmadd_ps, _mm256_set1_ps};
        // SAFETY: a `Fused` proves that the processor has these instructions.
        return cast(unsafe { _mm256_fmadd_ps(_mm256_set1_ps(factor), cast(vector), cast(sum)) });
    }
    std::array::from_fn(|nth| factor.mul_add(vector[nth], sum[nth]))
}

/// Adds to `product` that of `left`, given by row and column, and `right`.
#[inline(always)]
pub fn add_product<C: Cpu, const N: usize>(
    cpu: C,
    product: &mut [[f32; N]],
    left: impl Fn(usize, usize) -> f32,
    right: &[[f32; N]],
) {
    if N == VECTOR {
        add_in_blocks::<C, N, 8, 1>(cpu, product, left, right);
    } else {
        add_in_blocks::<C, N, 2, 4>(cpu, product, left, right);
    }
}

/// Works on blocks of `ROWS` by `VECTORS`, whose sums fill half the registers.
#[inline(always)]
fn add_in_blocks<C: Cpu, const N: usize, const ROWS: usize, const VECTORS: usize>(
    cpu: C,
    product: &mut [[f32; N]],
    left: impl Fn(usize, usize) -> f32,
    right: &[[f32; N]],
) {
    for (block, rows) in product.as_chunks_mut::<ROWS>().0.iter_mut().enumerate() {
        for part in 0..N / VECTOR / VECTORS {
            let mut sums = [[[0.0; VECTOR]; VECTORS]; ROWS];
            for row in 0..ROWS {
                sums[row] = rows[row].as_chunks().0.as_chunks().0[part];
            }
            for (inner, right) in right.iter().enumerate() {
                let right: &[Vector; VECTORS] = &right.as_chunks().0.as_chunks().0[part];
                for (row, sums) in sums.iter_mut().enumerate() {
                    let factor = left(block * ROWS + row, inner);
                    for nth in 0..VECTORS {
                        sums[nth] = add_scaled(cpu, sums[nth], factor, right[nth]);
                    }
                }
            }
            for row in 0..ROWS {
                rows[row].as_chunks_mut().0.as_chunks_mut().0[part] = sums[row];
            }
        }
    }
}

#[inline(always)]
pub fn column_sums<const N: usize>(matrix: &[[f32; N]]) -> [f32; N] {
    let mut sums = [0.0; N];
    for row in matrix {
        sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
    }
    sums
}

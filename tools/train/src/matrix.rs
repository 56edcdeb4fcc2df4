//! Products of the small matrices of a batch.

use morris_core::internal::cpu::Cpu;

/// Floats to a vector.
pub const VECTOR: usize = 8;
pub type Vector = [f32; VECTOR];

/// `sum + factor * vector`. It is not fused, so that every processor rounds alike.
#[inline(always)]
pub fn add_scaled<C: Cpu>(_: C, sum: Vector, factor: f32, vector: Vector) -> Vector {
    // Left to itself, the compiler does not keep these loops in vector registers.
    #[cfg(target_arch = "x86_64")]
    if C::AVX2 {
        use bytemuck::cast;
        use std::arch::x86_64::{_mm256_add_ps, _mm256_mul_ps, _mm256_set1_ps};
        // SAFETY: a value of `C` proves that the processor has AVX2.
        return cast(unsafe {
            _mm256_add_ps(cast(sum), _mm256_mul_ps(_mm256_set1_ps(factor), cast(vector)))
        });
    }
    std::array::from_fn(|nth| sum[nth] + factor * vector[nth])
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

//! Logistic regression by Newton's method.

use morris_engine::internal::features::FEATURES;

/// The move, the mover's features, and the opponent's.
pub const TERMS: usize = 1 + 2 * FEATURES;
pub type Vector = [f64; TERMS];

/// Holds a weight near its last value where the games say little about it.
const INERTIA: f64 = 30.0;

pub fn logistic(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}

pub fn fit(start: Vector, samples: &[(Vector, f64)]) -> Vector {
    let mut weights = start;
    for _ in 0..3 {
        let mut gradient: Vector =
            std::array::from_fn(|term| INERTIA * (start[term] - weights[term]));
        let mut curvature = [[0.0; TERMS]; TERMS];
        (0..TERMS).for_each(|term| curvature[term][term] = INERTIA);
        for (terms, target) in samples {
            let expected =
                logistic(terms.iter().zip(weights).map(|(term, weight)| term * weight).sum());
            let slope = (expected * (1.0 - expected)).max(0.02);
            for ((row, gradient), term) in curvature.iter_mut().zip(&mut gradient).zip(terms) {
                *gradient += (target - expected) * term;
                row.iter_mut().zip(terms).for_each(|(cell, other)| *cell += slope * term * other);
            }
        }
        weights
            .iter_mut()
            .zip(solve(curvature, gradient))
            .for_each(|(weight, step)| *weight += step);
    }
    weights
}

/// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut matrix: [Vector; TERMS], mut values: Vector) -> Vector {
    for pivot in 0..TERMS {
        let (pivot_row, pivot_value) = (matrix[pivot], values[pivot]);
        for row in (0..TERMS).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / pivot_row[pivot];
            matrix[row].iter_mut().zip(pivot_row).for_each(|(cell, above)| *cell -= factor * above);
            values[row] -= factor * pivot_value;
        }
    }
    std::array::from_fn(|term| values[term] / matrix[term][term])
}

//! Where a position lies in a table. This order is part of the file format.
//!
//! The mover's men are reduced to a *class*, their smallest image under the symmetries. The
//! opponent's men are then a subset of the free points, ranked in numeric order.

use std::cmp::Ordering;
use std::sync::OnceLock;

use morris_core::internal::State;
use morris_core::internal::bits::{self, POINTS, SYMMETRIES, indices, transform};

/// The most men that any rules give a side.
pub const MAX_MEN: u32 = 12;

/// The smallest image of `men`, and a symmetry that gives it.
#[inline]
pub fn canonical(men: u32) -> (u32, u8) {
    let tagged = |symmetry| transform(men, symmetry) << 4 | u32::from(symmetry);
    let smallest = (0..SYMMETRIES).map(tagged).fold(u32::MAX, u32::min);
    (smallest >> 4, smallest as u8 & 15)
}

/// The classes of `size` men, in rising order.
pub fn classes(size: u32) -> &'static [u32] {
    &ClassList::of(size).classes
}

struct ClassList {
    classes: Vec<u32>,
    /// For each pattern of the inner and the middle ring, the number of its first class.
    starts: Vec<u32>,
}

impl ClassList {
    #[inline]
    fn of(size: u32) -> &'static Self {
        static ALL: [OnceLock<ClassList>; MAX_MEN as usize + 1] = [const { OnceLock::new() }; _];
        ALL[size as usize].get_or_init(|| Self::list(size))
    }

    fn list(size: u32) -> Self {
        let least_image: Vec<u32> = (0..256).map(|ring| canonical(ring).0).collect();
        let rings_of = |men| (0..256u32).filter(|ring| ring.count_ones() == men).collect();
        let by_men: Vec<Vec<u32>> = (0..=size).map(rings_of).collect();
        let (mut classes, mut starts) = (Vec::new(), vec![0; 1 << 16]);
        // The inner ring holds the top bits, so no image of either end ring may be smaller.
        for inner in (0..256).filter(|&inner| least_image[inner as usize] == inner) {
            let keeps_inner = |&symmetry: &u8| transform(inner << 16, symmetry) == inner << 16;
            let ties: Vec<u8> = (1..SYMMETRIES).filter(keeps_inner).collect();
            let is_least = |&men: &u32| match least_image[men as usize & 0xFF].cmp(&inner) {
                Ordering::Less => false,
                Ordering::Equal => canonical(men).0 == men,
                Ordering::Greater => ties.iter().all(|&symmetry| transform(men, symmetry) >= men),
            };
            for upper in (0..256).map(|middle| inner << 16 | middle << 8) {
                let Some(left) = size.checked_sub(upper.count_ones()) else { continue };
                starts[upper as usize >> 8] = classes.len() as u32;
                let sets = by_men[left as usize].iter().map(|outer| upper | outer);
                classes.extend(sets.filter(is_least));
            }
        }
        Self { classes, starts }
    }

    #[inline]
    fn number(&self, class: u32) -> usize {
        let start = self.starts[class as usize >> 8] as usize;
        start + self.classes[start..].iter().take_while(|&&other| other < class).count()
    }
}

/// A set of men, located among the classes of its size.
#[derive(Clone, Copy)]
pub struct Class {
    pub number: usize,
    /// The points that the class leaves free.
    pub free: u32,
    /// Maps the set onto its class.
    pub symmetry: u8,
}

impl Class {
    #[inline]
    pub fn of(men: u32) -> Self {
        let (class, symmetry) = canonical(men);
        let number = ClassList::of(men.count_ones()).number(class);
        Self { number, free: bits::ALL ^ class, symmetry }
    }

    /// The rank of the opponent's `men` among the subsets of their size.
    #[inline(always)]
    pub fn rank(self, men: u32) -> u64 {
        let slot = |point: u32| (self.free & ((1 << point) - 1)).count_ones();
        let points = indices(transform(men, self.symmetry));
        points.zip(1..).map(|(point, nth)| binomial(slot(point), nth)).sum()
    }
}

/// The subset of `free` that has this size and rank.
pub fn unrank(free: u32, size: u32, mut rank: u64) -> u32 {
    let (mut men, mut left) = (0, size);
    for point in (0..POINTS).rev().filter(|point| free >> point & 1 != 0) {
        let below = binomial((free & ((1 << point) - 1)).count_ones(), left);
        if left > 0 && rank >= below {
            (men, left, rank) = (men | 1 << point, left - 1, rank - below);
        }
    }
    men
}

/// The subsets of `free` that have this size, in the order of their ranks.
pub fn subsets(free: u32, size: u32) -> impl Iterator<Item = u32> {
    let lowest =
        move |count: u32| indices(free).take(count as usize).map(|at| 1 << at).sum::<u32>();
    std::iter::successors(Some(lowest(size)), move |&men: &u32| {
        // The top man of the lowest run moves up one free point, and the rest drop to the bottom.
        let raised = (men | !free).wrapping_add(men & men.wrapping_neg()) & free;
        (raised != 0).then(|| raised | lowest(size - raised.count_ones()))
    })
}

#[inline(always)]
pub fn binomial(of: u32, choose: u32) -> u64 {
    static PASCAL: [[u32; 16]; 32] = {
        let mut rows = [[0; 16]; 32];
        let mut cell = 0;
        while cell < 32 * 16 {
            let (of, choose) = (cell / 16, cell % 16);
            rows[of][choose] = match (of, choose) {
                (_, 0) => 1,
                (0, _) => 0,
                _ => rows[of - 1][choose - 1] + rows[of - 1][choose],
            };
            cell += 1;
        }
        rows
    };
    PASCAL[of as usize % 32][choose as usize % 16].into()
}

/// The positions of one subspace with given numbers of men on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slice {
    pub mover: u32,
    pub opponent: u32,
}

impl Slice {
    #[inline(always)]
    pub fn of(state: State) -> Self {
        Self { mover: state.us().count_ones(), opponent: state.them().count_ones() }
    }

    /// The opponent's subsets for one class.
    #[inline]
    pub fn subsets(self) -> u64 {
        binomial(POINTS - self.mover, self.opponent)
    }

    /// The words that one class takes: its bits are padded to a whole number of them.
    #[inline]
    pub fn stride(self) -> usize {
        self.subsets().div_ceil(64) as usize
    }

    pub fn words(self) -> usize {
        self.stride() * CLASS_COUNTS[self.mover as usize]
    }
}

/// The lengths of [`classes`], so that a file can be laid out without listing them.
pub const CLASS_COUNTS: [usize; MAX_MEN as usize + 1] =
    [1, 4, 30, 158, 757, 2830, 8774, 22188, 46879, 82880, 124124, 157668, 170854];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_class_counts_match_the_lists() {
        assert_eq!((0..=MAX_MEN).map(|size| classes(size).len()).collect::<Vec<_>>(), CLASS_COUNTS);
    }

    #[test]
    fn ranks_count_the_subsets_in_numeric_order() {
        let class = Class::of(classes(7)[1234]);
        let subsets: Vec<u32> =
            (0..binomial(17, 4)).map(|rank| unrank(class.free, 4, rank)).collect();
        assert!(super::subsets(class.free, 4).eq(subsets.iter().copied()));
        assert!(subsets.is_sorted_by(|a, b| a < b));
        assert!(subsets.iter().zip(0..).all(|(&men, rank)| class.rank(men) == rank));
    }
}

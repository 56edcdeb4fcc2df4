use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};
use std::str::FromStr;

use crate::internal::bits::{self, Indices};

const NAMES: [&str; bits::POINTS as usize] = [
    "a7", "d7", "g7", "g4", "g1", "d1", "a1", "a4", "b6", "d6", "f6", "f4", "f2", "d2", "b2", "b4",
    "c5", "d5", "e5", "e4", "e3", "d3", "c3", "c4",
];

/// A place where a man can stand, written `a1` to `g7`.
///
/// [`Board::points`](crate::Board::points) lists those of a board.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point(u8);

impl Point {
    /// The point in this column and row, both counted from 0 at `a1`, if there is one.
    pub fn at(file: u8, rank: u8) -> Option<Self> {
        Points(bits::ALL).iter().find(|point| (point.file(), point.rank()) == (file, rank))
    }

    /// The column, from 0 for `a`.
    pub fn file(self) -> u8 {
        self.name().as_bytes()[0] - b'a'
    }

    /// The row, from 0 for `1` at the bottom.
    pub fn rank(self) -> u8 {
        self.name().as_bytes()[1] - b'1'
    }

    fn name(self) -> &'static str {
        NAMES[usize::from(self.0)]
    }

    #[inline]
    pub(crate) const fn from_index(index: u32) -> Self {
        Self(index as u8)
    }

    #[inline]
    pub(crate) const fn index(self) -> u32 {
        self.0 as u32
    }

    #[inline]
    pub(crate) const fn bit(self) -> u32 {
        1 << self.0
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that names no point.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a point of the board")]
pub struct ParsePointError(String);

impl FromStr for Point {
    type Err = ParsePointError;

    /// Reads a name in either case.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let index = NAMES.iter().position(|name| name.eq_ignore_ascii_case(text));
        index.map(|index| Self(index as u8)).ok_or_else(|| ParsePointError(crate::excerpt(text)))
    }
}

/// A set of points, with `|`, `&` and `-` for union, intersection and difference.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Points(pub(crate) u32);

impl Points {
    /// The number of points.
    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `point` is in the set.
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        self.0 & point.bit() != 0
    }

    /// The points, in the order of position text.
    #[inline]
    pub fn iter(self) -> PointsIter {
        PointsIter(bits::indices(self.0))
    }
}

impl fmt::Debug for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl From<Point> for Points {
    fn from(point: Point) -> Self {
        Self(point.bit())
    }
}

impl FromIterator<Point> for Points {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        Self(points.into_iter().fold(0, |set, point| set | point.bit()))
    }
}

impl IntoIterator for Points {
    type Item = Point;
    type IntoIter = PointsIter;

    #[inline]
    fn into_iter(self) -> PointsIter {
        self.iter()
    }
}

impl BitOr for Points {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Points {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Points {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// The iterator over [`Points`].
#[derive(Clone, Debug)]
pub struct PointsIter(Indices);

impl Iterator for PointsIter {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        self.0.next().map(Point::from_index)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for PointsIter {}

use crate::internal::bits;
use crate::{Move, Point, Points};

const GRID_SIZE: u8 = 7;

/// The points and lines that a game is played on. It comes from [`Rules::board`](crate::Rules::board).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) spokes: u32,
}

impl Board {
    /// The number of columns, and of rows, in the grid that the points lie on.
    pub fn size(self) -> u8 {
        GRID_SIZE
    }

    /// Every point.
    pub fn points(self) -> Points {
        Points(bits::ALL)
    }

    /// A point's number, or `None` if it is not on this board.
    ///
    /// Points count from 0 in the order of position text: the outer, middle and inner square, each
    /// clockwise from its top left corner. The numbers never change between releases.
    #[inline]
    pub fn point_number(self, point: Point) -> Option<usize> {
        Some(point.index() as usize)
    }

    /// The point with this [number](Self::point_number).
    #[inline]
    pub fn point_by_number(self, number: usize) -> Option<Point> {
        (number < self.points().len()).then(|| Point::from_index(number as u32))
    }

    /// The points one step along a line from `point`.
    pub fn neighbours(self, point: Point) -> Points {
        Points(bits::neighbours(point.bit(), self.spokes))
    }

    /// Every line of three points.
    pub fn mills(self) -> impl Iterator<Item = Points> + Clone {
        bits::mill_lines(self.spokes).map(Points)
    }

    /// Every way to map the board onto itself, the identity first.
    pub fn symmetries(self) -> impl Iterator<Item = Symmetry> + Clone {
        (0..bits::SYMMETRIES).map(Symmetry)
    }
}

/// A turn, a mirror image, an exchange of the outer and inner squares, or a mix of these.
///
/// [`Position::transformed`](crate::Position::transformed) applies one to a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry(pub(crate) u8);

impl Symmetry {
    /// The symmetry that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        Self(bits::inverse(self.0))
    }

    /// The image of a point.
    pub fn map_point(self, point: Point) -> Point {
        Point::from_index(bits::transform(point.bit(), self.0).trailing_zeros())
    }

    /// The image of a move.
    pub fn map_move(self, mv: Move) -> Move {
        let origin = mv.origin().map(|point| self.map_point(point));
        let image = Move::new(origin, self.map_point(mv.destination()));
        mv.captures_in_order().fold(image, |image, point| image.also_taking(self.map_point(point)))
    }
}

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};
use std::str::FromStr;

use smallvec::SmallVec;

use crate::internal::bits::ALL;
use crate::{ParsePointError, Point, Points};

/// The origin of a placement.
pub(crate) const HAND: u32 = 24;
const NO_CAPTURE: u32 = 31;

/// A whole turn: `d6`, `d6-d5`, `g7xb6`, `d6-f6xa1` or `g7xb6xd2`.
///
/// A move is only syntax until a [`Position`](crate::Position) accepts it. It remembers the order
/// of two captures, since one order may be illegal, but both orders compare equal.
#[derive(Clone, Copy)]
pub struct Move(u32); // Five bits each: destination, origin, first and second capture.

impl Move {
    /// Puts a man from the hand on `destination`.
    pub fn place(destination: Point) -> Self {
        Self::new(None, destination)
    }

    /// Slides or flies a man.
    pub fn shift(origin: Point, destination: Point) -> Self {
        Self::new(Some(origin), destination)
    }

    /// The same move, taking `victim` and nothing else.
    #[must_use]
    pub fn taking(self, victim: Point) -> Self {
        self.without_captures().also_taking(victim)
    }

    /// The same move, taking `first` and then `second`.
    #[must_use]
    pub fn taking_both(self, first: Point, second: Point) -> Self {
        self.taking(first).also_taking(second)
    }

    /// The point left, or `None` for a placement.
    #[inline]
    pub fn origin(self) -> Option<Point> {
        (self.origin_index() != HAND).then(|| Point::from_index(self.origin_index()))
    }

    /// The point reached.
    #[inline]
    pub fn destination(self) -> Point {
        Point::from_index(self.0 & 31)
    }

    /// The men taken.
    #[inline]
    pub fn captures(self) -> Points {
        Points(self.capture_bits())
    }

    /// The men taken, in the order that they leave the board.
    pub fn captures_in_order(self) -> impl Iterator<Item = Point> + Clone {
        let slots = [self.0 >> 10 & 31, self.0 >> 15 & 31];
        slots.into_iter().filter(|&index| index != NO_CAPTURE).map(Point::from_index)
    }

    /// Whether a man is taken.
    #[inline]
    pub fn is_capture(self) -> bool {
        self.0 >> 10 & 31 != NO_CAPTURE
    }

    /// Reads moves that white space separates. A capture may be its own token, as in `g7 xb6`.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, ParseMoveError> {
        let mut moves: Vec<Self> = Vec::new();
        for token in text.split_whitespace() {
            match (token.strip_prefix(['x', 'X']), moves.last_mut()) {
                (Some(victims), Some(last)) => *last = last.with_capture_text(victims, token)?,
                _ => moves.push(Self::parse_token(token)?),
            }
        }
        Ok(moves)
    }

    fn parse_token(token: &str) -> Result<Self, ParseMoveError> {
        let (path, victims) = match token.split_once(['x', 'X']) {
            Some(("", _)) => return Err(ParseMoveError::new(token, Fault::LoneCapture)),
            Some((path, victims)) => (path, Some(victims)),
            None => (token, None),
        };
        let mv = match path.split_once('-') {
            Some((from, to)) => Self::shift(parse_point(from, token)?, parse_point(to, token)?),
            None => Self::place(parse_point(path, token)?),
        };
        victims.map_or(Ok(mv), |victims| mv.with_capture_text(victims, token))
    }

    fn with_capture_text(mut self, victims: &str, token: &str) -> Result<Self, ParseMoveError> {
        for victim in victims.split(['x', 'X']) {
            if self.captures_in_order().count() == 2 {
                return Err(ParseMoveError::new(token, Fault::TooManyCaptures));
            }
            self = self.also_taking(parse_point(victim, token)?);
        }
        Ok(self)
    }

    pub(crate) fn new(origin: Option<Point>, destination: Point) -> Self {
        Self::from_indices(origin.map_or(HAND, Point::index), destination.index())
    }

    pub(crate) fn without_captures(self) -> Self {
        Self::new(self.origin(), self.destination())
    }

    /// Adds a capture to a move that has fewer than two.
    pub(crate) fn also_taking(self, victim: Point) -> Self {
        if self.is_capture() {
            self.with_second_capture(victim.index())
        } else {
            self.with_first_capture(victim.index())
        }
    }

    #[inline(always)]
    pub(crate) const fn from_indices(origin: u32, destination: u32) -> Self {
        Self(destination | origin << 5 | NO_CAPTURE << 10 | NO_CAPTURE << 15)
    }

    #[inline(always)]
    pub(crate) const fn with_first_capture(self, victim: u32) -> Self {
        Self(self.0 & !(31 << 10) | victim << 10)
    }

    #[inline(always)]
    pub(crate) const fn with_second_capture(self, victim: u32) -> Self {
        Self(self.0 & !(31 << 15) | victim << 15)
    }

    #[inline(always)]
    pub(crate) const fn code(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub(crate) const fn from_code(code: u32) -> Self {
        Self(code)
    }

    #[inline(always)]
    pub(crate) const fn origin_index(self) -> u32 {
        self.0 >> 5 & 31
    }

    #[inline(always)]
    pub(crate) const fn origin_bit(self) -> u32 {
        1 << self.origin_index() & ALL
    }

    #[inline(always)]
    pub(crate) const fn destination_bit(self) -> u32 {
        1 << (self.0 & 31)
    }

    #[inline(always)]
    pub(crate) const fn capture_bits(self) -> u32 {
        (1 << (self.0 >> 10 & 31) | 1 << (self.0 >> 15 & 31)) & ALL
    }

    /// The code with the captures sorted.
    #[inline]
    fn identity(self) -> u32 {
        let (first, second) = (self.0 >> 10 & 31, self.0 >> 15 & 31);
        self.0 & 0x3FF | first.min(second) << 10 | first.max(second) << 15
    }
}

fn parse_point(name: &str, token: &str) -> Result<Point, ParseMoveError> {
    name.parse().map_err(|error| ParseMoveError::new(token, Fault::Point(error)))
}

impl PartialEq for Move {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Move {}

impl Hash for Move {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = match self.origin() {
            Some(origin) => format!("{origin}-{}", self.destination()),
            None => self.destination().to_string(),
        };
        text.extend(self.captures_in_order().map(|victim| format!("x{victim}")));
        f.pad(&text)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Move {
    type Err = ParseMoveError;

    /// Reads one move in either case. A capture may follow a space.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match Self::parse_list(text)?[..] {
            [mv] => Ok(mv),
            _ => Err(ParseMoveError::new(text, Fault::NotOneMove)),
        }
    }
}

/// Text that is not a move in any position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{token:?} is not a move: {fault}")]
pub struct ParseMoveError {
    token: String,
    fault: Fault,
}

impl ParseMoveError {
    fn new(token: &str, fault: Fault) -> Self {
        Self { token: crate::excerpt(token), fault }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Point(ParsePointError),
    #[error("a capture needs a move before it")]
    LoneCapture,
    #[error("a move takes at most two men")]
    TooManyCaptures,
    #[error("write one move, such as d6, d6-d5 or g7xb6")]
    NotOneMove,
}

/// A list of moves, which derefs to a slice and seldom allocates.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moves(pub(crate) SmallVec<[Move; 64]>);

impl Deref for Moves {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl DerefMut for Moves {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.0
    }
}

impl<'a> IntoIterator for &'a Moves {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for Moves {
    type Item = Move;
    type IntoIter = MovesIter;

    #[inline]
    fn into_iter(self) -> MovesIter {
        MovesIter(self.0.into_iter())
    }
}

/// The iterator that consumes [`Moves`].
#[derive(Clone, Debug)]
pub struct MovesIter(smallvec::IntoIter<[Move; 64]>);

impl Iterator for MovesIter {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for MovesIter {}

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};
use std::str::FromStr;

use smallvec::SmallVec;

use crate::internal::bits::{ALL, POINTS};
use crate::{ParsePointError, Point, Points};

/// The origin of a placement.
pub(crate) const HAND: u32 = POINTS;

/// A move's code is four fields, each the index of a point. The destination is the lowest.
const FIELD_BITS: u32 = 5;
const FIELD: u32 = (1 << FIELD_BITS) - 1;
const ORIGIN: u32 = FIELD_BITS;
const FIRST_CAPTURE: u32 = 2 * FIELD_BITS;
const SECOND_CAPTURE: u32 = 3 * FIELD_BITS;
/// The destination and the origin.
const PATH: u32 = (1 << FIRST_CAPTURE) - 1;
/// Like `HAND`, it lies beyond the points, so masking its bit with `ALL` leaves nothing.
const NO_CAPTURE: u32 = FIELD;

/// The moves that a list holds before it allocates.
const INLINE_MOVES: usize = 64;

/// A whole turn: `d6`, `d6-d5`, `g7xb6`, `d6-f6xa1` or `g7xb6xd2`.
///
/// A move is only syntax until a [`Position`](crate::Position) accepts it. It remembers the order
/// of two captures, since one order may be illegal, but both orders compare equal.
#[derive(Clone, Copy)]
pub struct Move(u32);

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
        Point::from_index(self.0 & FIELD)
    }

    /// The men taken.
    #[inline]
    pub fn captures(self) -> Points {
        Points(self.capture_bits())
    }

    /// The men taken, in the order that they leave the board.
    pub fn captures_in_order(self) -> impl Iterator<Item = Point> + Clone {
        let fields = [self.field(FIRST_CAPTURE), self.field(SECOND_CAPTURE)];
        fields.into_iter().filter(|&index| index != NO_CAPTURE).map(Point::from_index)
    }

    /// Whether a man is taken.
    #[inline]
    pub fn is_capture(self) -> bool {
        self.field(FIRST_CAPTURE) != NO_CAPTURE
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
            Some(("", _)) => return Err(ParseMoveError::new(token, MoveSyntaxError::LoneCapture)),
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
                return Err(ParseMoveError::new(token, MoveSyntaxError::TooManyCaptures));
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
        Self(
            destination
                | origin << ORIGIN
                | NO_CAPTURE << FIRST_CAPTURE
                | NO_CAPTURE << SECOND_CAPTURE,
        )
    }

    #[inline(always)]
    pub(crate) const fn with_first_capture(self, victim: u32) -> Self {
        Self(self.0 & !(FIELD << FIRST_CAPTURE) | victim << FIRST_CAPTURE)
    }

    #[inline(always)]
    pub(crate) const fn with_second_capture(self, victim: u32) -> Self {
        Self(self.0 & !(FIELD << SECOND_CAPTURE) | victim << SECOND_CAPTURE)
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
        self.field(ORIGIN)
    }

    #[inline(always)]
    pub(crate) const fn origin_bit(self) -> u32 {
        1 << self.origin_index() & ALL
    }

    #[inline(always)]
    pub(crate) const fn destination_bit(self) -> u32 {
        1 << (self.0 & FIELD)
    }

    #[inline(always)]
    pub(crate) const fn capture_bits(self) -> u32 {
        (1 << (self.field(FIRST_CAPTURE)) | 1 << (self.field(SECOND_CAPTURE))) & ALL
    }

    /// The origin and the destination as one number.
    #[inline(always)]
    pub(crate) const fn path(self) -> u16 {
        (self.0 & PATH) as u16
    }

    #[inline(always)]
    pub(crate) const fn from_path(path: u16) -> Self {
        Self::from_indices(path as u32 >> ORIGIN, path as u32 & FIELD)
    }

    /// The way back for a man who has slid or flown.
    #[inline(always)]
    pub(crate) const fn reversed(self) -> Self {
        Self::from_indices(self.0 & FIELD, self.origin_index())
    }

    #[inline(always)]
    const fn field(self, shift: u32) -> u32 {
        self.0 >> shift & FIELD
    }

    /// The code with the captures sorted.
    #[inline]
    fn identity(self) -> u32 {
        let (first, second) = (self.field(FIRST_CAPTURE), self.field(SECOND_CAPTURE));
        self.0 & PATH | first.min(second) << FIRST_CAPTURE | first.max(second) << SECOND_CAPTURE
    }
}

fn parse_point(name: &str, token: &str) -> Result<Point, ParseMoveError> {
    name.parse().map_err(|error| ParseMoveError::new(token, MoveSyntaxError::Point(error)))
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
        // Nearly all moves are one token, which needs no list.
        if !text.is_empty() && !text.contains(char::is_whitespace) {
            return Self::parse_token(text);
        }
        match Self::parse_list(text)?[..] {
            [mv] => Ok(mv),
            _ => Err(ParseMoveError::new(text, MoveSyntaxError::NotOneMove)),
        }
    }
}

/// Text that is not a move in any position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{token:?} is not a move: {cause}")]
pub struct ParseMoveError {
    token: String,
    cause: MoveSyntaxError,
}

impl ParseMoveError {
    fn new(token: &str, cause: MoveSyntaxError) -> Self {
        Self { token: crate::excerpt(token), cause }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum MoveSyntaxError {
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
pub struct Moves(pub(crate) SmallVec<[Move; INLINE_MOVES]>);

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
pub struct MovesIter(smallvec::IntoIter<[Move; INLINE_MOVES]>);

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

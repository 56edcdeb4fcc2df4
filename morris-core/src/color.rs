use std::fmt;
use std::ops::Not;
use std::str::FromStr;

use crate::{ParseNameError, names};

/// One of the two sides. `!color` is the other. It prints and parses as `White` or `Black`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Color {
    /// The side that begins, unless a set-up says otherwise.
    White,
    /// The other side.
    Black,
}

impl Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::White => "White",
            Self::Black => "Black",
        })
    }
}

impl FromStr for Color {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, ParseNameError> {
        names::parse(text, "a colour", [Self::White, Self::Black])
    }
}

use std::fmt;
use std::str::FromStr;

use morris_core::internal::MIN_MEN;

use crate::ParseValueError;

/// The men of the two sides in an ending, whoever has which. It prints as `7v4`, the greater number
/// first, and parses in either order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Material {
    more: u32,
    fewer: u32,
}

impl Material {
    pub(super) fn new(one: u32, other: u32) -> Self {
        Self { more: one.max(other), fewer: one.min(other) }
    }

    /// The men of the side that has more.
    pub fn more(self) -> u32 {
        self.more
    }

    /// The men of the other side.
    pub fn fewer(self) -> u32 {
        self.fewer
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}v{}", self.more, self.fewer))
    }
}

impl FromStr for Material {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let men = |text: &str| text.trim().parse().ok().filter(|&men| men >= MIN_MEN);
        let sides = text.split_once(['v', 'V']).and_then(|(one, other)| men(one).zip(men(other)));
        let error = || ParseValueError::new(text, "the men of both sides, from 3 up, as in `7v4`");
        sides.map(|(one, other)| Self::new(one, other)).ok_or_else(error)
    }
}

#[cfg(feature = "serde")]
morris_core::serde_as_text!(Material);

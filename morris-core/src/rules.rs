use std::fmt;

use crate::Board;
use crate::internal::{MIN_MEN, bits};

/// As many as fill the board.
const MAX_MEN: u32 = bits::POINTS / 2;
/// Fifty moves by each side.
const DEFAULT_DRAW_LIMIT: u16 = 100;
const NO_LIMIT: u16 = 0;

/// The rules that are on or off share a byte. That keeps `Rules` to one word, which every new
/// position copies.
const DIAGONALS: u8 = 1;
const FLYING: u8 = 1 << 1;
const DOUBLE_CAPTURE: u8 = 1 << 2;
const REPETITION: u8 = 1 << 3;
const MILL_RETURN: u8 = 1 << 4;

/// A named set of rules. It prints and parses as `nine`, `twelve`, `morabaraba` or `lasker`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Nine Men's Morris.
    #[default]
    Nine,
    /// Twelve men, with diagonals. On a full board the side to move is blocked and loses.
    Twelve,
    /// As [`Twelve`](Self::Twelve), but a full board draws.
    Morabaraba,
    /// Ten men, and a side with men in hand may place or slide.
    Lasker,
}

impl Variant {
    /// Every variant of this release.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [Self::Nine, Self::Twelve, Self::Morabaraba, Self::Lasker].into_iter()
    }
}

/// When a man in a mill is safe from capture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MillProtection {
    /// `standard`: safe unless all his side's men are in mills.
    #[default]
    UnlessAllInMills,
    /// `always`: he can never be taken.
    Always,
    /// `never`: he can be taken like any other.
    Never,
}

/// A variant, with any house rules on top.
///
/// Its text is the variant's name and then each house rule that differs from it.
///
/// ```
/// use morris_core::{Rules, Variant};
///
/// let rules = Rules::new(Variant::Twelve).with_flying(false).with_draw_limit(None)?;
/// assert_eq!(rules.to_string(), "twelve flying=off draw-limit=none");
/// assert_eq!(rules.to_string().parse(), Ok(rules));
/// # Ok::<(), morris_core::RulesError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules {
    variant: Variant,
    men: u8,
    switches: u8,
    mill_protection: MillProtection,
    draw_limit: u16,
    endgame_draw_limit: u16,
}

impl Rules {
    /// A variant with no house rules.
    pub const fn new(variant: Variant) -> Self {
        let (men, diagonals) = match variant {
            Variant::Nine => (9, 0),
            Variant::Twelve | Variant::Morabaraba => (12, DIAGONALS),
            Variant::Lasker => (10, 0),
        };
        Self {
            variant,
            men,
            switches: diagonals | FLYING | REPETITION | MILL_RETURN,
            mill_protection: MillProtection::UnlessAllInMills,
            draw_limit: DEFAULT_DRAW_LIMIT,
            endgame_draw_limit: NO_LIMIT,
        }
    }

    /// Morabaraba as tournaments play it: no man may go straight back to the mill that he left,
    /// and once a side has three men, ten moves without a capture draw. This reads "ten moves" as
    /// ten by each side, and counts a full board as a draw.
    pub const fn tournament_morabaraba() -> Self {
        Self { endgame_draw_limit: 20, ..Self::new(Variant::Morabaraba).with_mill_return(false) }
    }

    /// Sets the men that each side starts with, from 3 to 12.
    pub fn with_men(self, men: u32) -> Result<Self, RulesError> {
        match men {
            MIN_MEN..=MAX_MEN => Ok(Self { men: men as u8, ..self }),
            _ => Err(RulesError::bad_value("men", &men.to_string())),
        }
    }

    /// Sets whether the four corner diagonals are lines and mills.
    #[must_use]
    pub const fn with_diagonals(self, diagonals: bool) -> Self {
        self.with_switch(DIAGONALS, diagonals)
    }

    /// Sets whether a side with three men may move to any empty point.
    #[must_use]
    pub const fn with_flying(self, flying: bool) -> Self {
        self.with_switch(FLYING, flying)
    }

    /// Sets when a man in a mill is safe.
    #[must_use]
    pub const fn with_mill_protection(self, mill_protection: MillProtection) -> Self {
        Self { mill_protection, ..self }
    }

    /// Sets whether closing two mills at once takes two men.
    #[must_use]
    pub const fn with_double_capture(self, double_capture: bool) -> Self {
        self.with_switch(DOUBLE_CAPTURE, double_capture)
    }

    /// Sets whether the same position a third time is a draw.
    #[must_use]
    pub const fn with_repetition(self, repetition: bool) -> Self {
        self.with_switch(REPETITION, repetition)
    }

    /// Sets the plies without a capture or placement that draw: 1 to 65,535, or no limit.
    pub fn with_draw_limit(self, plies: Option<u32>) -> Result<Self, RulesError> {
        Ok(Self { draw_limit: checked_limit("draw-limit", plies)?, ..self })
    }

    /// Sets the draw limit that takes over once a side has three men, board plus hand: 1 to 65,535
    /// plies. With `None` the ordinary limit holds to the end.
    pub fn with_endgame_draw_limit(self, plies: Option<u32>) -> Result<Self, RulesError> {
        Ok(Self { endgame_draw_limit: checked_limit("endgame-draw-limit", plies)?, ..self })
    }

    /// Sets whether a man who left one mill to close another may go back and close the first on his
    /// side's next move.
    #[must_use]
    pub const fn with_mill_return(self, mill_return: bool) -> Self {
        self.with_switch(MILL_RETURN, mill_return)
    }

    /// The variant under the house rules.
    #[inline]
    pub const fn variant(&self) -> Variant {
        self.variant
    }

    /// The points and lines.
    #[inline]
    pub const fn board(&self) -> Board {
        Board { spokes: self.spokes() }
    }

    /// The men that each side starts with.
    #[inline]
    pub const fn men(&self) -> u32 {
        self.men as u32
    }

    /// Whether the four corner diagonals are lines and mills.
    #[inline]
    pub const fn diagonals(&self) -> bool {
        self.switches & DIAGONALS != 0
    }

    /// Whether a side with three men may move to any empty point.
    #[inline]
    pub const fn flying(&self) -> bool {
        self.switches & FLYING != 0
    }

    /// When a man in a mill is safe.
    #[inline]
    pub const fn mill_protection(&self) -> MillProtection {
        self.mill_protection
    }

    /// Whether closing two mills at once takes two men.
    #[inline]
    pub const fn double_capture(&self) -> bool {
        self.switches & DOUBLE_CAPTURE != 0
    }

    /// Whether the same position a third time is a draw.
    #[inline]
    pub const fn repetition(&self) -> bool {
        self.switches & REPETITION != 0
    }

    /// The plies without a capture or placement that draw the game.
    /// [`Position::draw_limit`](crate::Position::draw_limit) also counts the endgame limit.
    #[inline]
    pub const fn draw_limit(&self) -> Option<u32> {
        if self.draw_limit == NO_LIMIT { None } else { Some(self.draw_limit as u32) }
    }

    /// The draw limit that takes over once a side has three men.
    #[inline]
    pub const fn endgame_draw_limit(&self) -> Option<u32> {
        if self.endgame_draw_limit == NO_LIMIT {
            None
        } else {
            Some(self.endgame_draw_limit as u32)
        }
    }

    /// Whether a man who left one mill to close another may go straight back and close the first.
    #[inline]
    pub const fn mill_return(&self) -> bool {
        self.switches & MILL_RETURN != 0
    }

    /// Whether a side with men in hand may move instead of placing.
    #[inline]
    pub const fn moves_while_placing(&self) -> bool {
        matches!(self.variant, Variant::Lasker)
    }

    /// Whether a full board is a draw, and not a loss for the side to move.
    #[inline]
    pub const fn full_board_draws(&self) -> bool {
        matches!(self.variant, Variant::Morabaraba)
    }

    const fn with_switch(self, switch: u8, on: bool) -> Self {
        Self { switches: if on { self.switches | switch } else { self.switches & !switch }, ..self }
    }

    /// The points that have a line to the next ring.
    #[inline(always)]
    pub(crate) const fn spokes(&self) -> u32 {
        if self.diagonals() { bits::ALL } else { bits::MIDPOINTS }
    }
}

fn checked_limit(rule: &str, plies: Option<u32>) -> Result<u16, RulesError> {
    let Some(plies) = plies else { return Ok(NO_LIMIT) };
    let limit = u16::try_from(plies).ok().filter(|&limit| limit != NO_LIMIT);
    limit.ok_or_else(|| RulesError::bad_value(rule, &plies.to_string()))
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(Variant::Nine)
    }
}

impl From<Variant> for Rules {
    fn from(variant: Variant) -> Self {
        Self::new(variant)
    }
}

/// A variant or house rule that does not exist.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// No variant has this name.
    #[error("unknown variant {0:?}: choose nine, twelve, morabaraba or lasker")]
    UnknownVariant(String),
    /// No house rule has this name.
    #[error(
        "unknown house rule {0:?}: choose men, diagonals, flying, mill-protection, \
         double-capture, mill-return, repetition, draw-limit or endgame-draw-limit"
    )]
    UnknownRule(String),
    /// The house rule cannot take this value.
    #[error("{rule} cannot be {value:?}: it takes {}", crate::rules_text::accepted_values(rule))]
    #[non_exhaustive]
    BadValue {
        /// The rule's name.
        rule: String,
        /// The value refused.
        value: String,
    },
}

impl RulesError {
    pub(crate) fn bad_value(rule: &str, value: &str) -> Self {
        Self::BadValue { rule: rule.to_owned(), value: crate::excerpt(value) }
    }
}

use crate::internal::State;
use crate::{Color, Point, Points, Position, Rules};

/// A position under construction, which [`build`](Self::build) validates.
///
/// ```
/// use morris_core::{Color, Rules, Setup};
///
/// let position = Setup::new(Rules::default())
///     .with_man("d6".parse()?, Some(Color::White))
///     .with_hand(Color::White, 8)
///     .with_side_to_move(Color::Black)
///     .build()?;
/// assert_eq!(position.to_string(), "......../.W....../........ b 8 9 0 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    rules: Rules,
    men: [Points; 2],
    hands: [u32; 2],
    side_to_move: Color,
    quiet_plies: u32,
    move_number: u32,
}

impl Setup {
    /// Starts from the empty board, with full hands and White to move.
    pub fn new(rules: Rules) -> Self {
        Position::new(rules).into()
    }

    /// Puts a man on `point`, or clears it.
    #[must_use]
    pub fn with_man(mut self, point: Point, man: Option<Color>) -> Self {
        self.men = self.men.map(|men| men - point.into());
        if let Some(color) = man {
            self.men[color as usize].0 |= point.bit();
        }
        self
    }

    /// Sets the men that a side has yet to place.
    #[must_use]
    pub fn with_hand(mut self, color: Color, men: u32) -> Self {
        self.hands[color as usize] = men;
        self
    }

    /// Sets whose turn it is.
    #[must_use]
    pub fn with_side_to_move(self, side_to_move: Color) -> Self {
        Self { side_to_move, ..self }
    }

    /// Sets the plies since the last capture or placement.
    #[must_use]
    pub fn with_quiet_plies(self, quiet_plies: u32) -> Self {
        Self { quiet_plies, ..self }
    }

    /// Sets the move number, which starts at 1.
    #[must_use]
    pub fn with_move_number(self, move_number: u32) -> Self {
        Self { move_number, ..self }
    }

    /// Sets the rules, and keeps the men and hands.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The position, which need not be reachable in play.
    pub fn build(&self) -> Result<Position, SetupError> {
        let Self { rules, men, hands, side_to_move, quiet_plies, move_number } = *self;
        let total =
            |color: Color| men[color as usize].len() as u64 + u64::from(hands[color as usize]);
        for color in [Color::White, Color::Black] {
            if total(color) > rules.men().into() {
                return Err(SetupError::TooManyMen {
                    color,
                    men: total(color),
                    limit: rules.men(),
                });
            }
        }
        if total(Color::White) < 3 && total(Color::Black) < 3 {
            return Err(SetupError::BothSidesLost);
        }
        if move_number == 0 {
            return Err(SetupError::MoveNumberZero);
        }
        let (us, them) = (side_to_move as usize, !side_to_move as usize);
        let state = State::new(men[us].0, men[them].0, hands[us], hands[them]);
        Ok(Position { state, rules, side_to_move, quiet_plies, move_number })
    }
}

impl From<Position> for Setup {
    fn from(position: Position) -> Self {
        let colors = [Color::White, Color::Black];
        Self {
            rules: position.rules,
            men: colors.map(|color| position.men(color)),
            hands: colors.map(|color| position.in_hand(color)),
            side_to_move: position.side_to_move,
            quiet_plies: position.quiet_plies,
            move_number: position.move_number,
        }
    }
}

/// Why a set-up is no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A side has more men than the rules give it.
    #[error("{color} has {men} men, board plus hand, but the rules give a side {limit}")]
    #[non_exhaustive]
    TooManyMen {
        /// The side.
        color: Color,
        /// Its men, board plus hand.
        men: u64,
        /// The men that the rules give it.
        limit: u32,
    },
    /// Neither side has three men.
    #[error("both sides have fewer than three men")]
    BothSidesLost,
    /// Move numbers start at 1.
    #[error("the move number is 0, but moves are counted from 1")]
    MoveNumberZero,
}

use crate::internal::{BarredReturns, MIN_MEN, State, barred_returns, movegen};
use crate::{Color, Move, Point, Points, Position, Rules};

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
    /// Those given by the caller, which `build` checks.
    barred_moves: Vec<Move>,
    /// Those of the position that the set-up was made from. An edit may leave them without a
    /// meaning, and then they lapse.
    inherited_barred_moves: [Option<Move>; 2],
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

    /// Replaces all of a side's men on the board. The other side's stay, so [`build`](Self::build)
    /// refuses a point that both claim.
    #[must_use]
    pub fn with_men(mut self, color: Color, men: impl IntoIterator<Item = Point>) -> Self {
        self.men[color as usize] = men.into_iter().collect();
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

    /// Adds a [barred move](Position::barred_move), for the side whose man stands on its origin.
    #[must_use]
    pub fn with_barred_move(mut self, slide: Move) -> Self {
        self.barred_moves.push(slide);
        self
    }

    /// Sets the rules, and keeps the men and hands.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The position, which need not be reachable in play.
    pub fn build(&self) -> Result<Position, SetupError> {
        let Self { rules, men, hands, side_to_move, quiet_plies, move_number, .. } = *self;
        if let Some(point) = (men[0] & men[1]).iter().next() {
            return Err(SetupError::SharedPoint(point));
        }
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
        if total(Color::White).max(total(Color::Black)) < MIN_MEN.into() {
            return Err(SetupError::BothSidesLost);
        }
        if move_number == 0 {
            return Err(SetupError::MoveNumberZero);
        }
        let (us, them) = (side_to_move as usize, !side_to_move as usize);
        let state = State::new(men[us].0, men[them].0, hands[us], hands[them]);
        let barred = self.barred_returns(state)?;
        Ok(Position { state, barred, rules, side_to_move, quiet_plies, move_number })
    }

    fn barred_returns(&self, state: State) -> Result<BarredReturns, SetupError> {
        let (rules, sides) = (&self.rules, [state, state.passed()]);
        let side_of = |slide: Move| {
            let can_bar = !rules.mill_return() && !slide.is_capture();
            let fits = |side| {
                movegen::may_move(side, rules)
                    && barred_returns::closes_mill(side, slide, rules.spokes())
            };
            sides.into_iter().position(|side| can_bar && fits(side))
        };
        let mut barred = [None; 2];
        for &slide in &self.barred_moves {
            let side = side_of(slide).filter(|&side| barred[side].is_none());
            barred[side.ok_or(SetupError::CannotBeBarred(slide))?] = Some(slide);
        }
        for slide in self.inherited_barred_moves.into_iter().flatten() {
            if let Some(side) = side_of(slide) {
                barred[side].get_or_insert(slide);
            }
        }
        Ok(BarredReturns::new(barred[0], barred[1]))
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
            barred_moves: Vec::new(),
            inherited_barred_moves: colors.map(|color| position.barred_move(color)),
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
    /// The rule `mill-return` cannot have barred this move.
    #[error(
        "{0} cannot be barred: mill-return=off bars one slide for a side, which would close a mill"
    )]
    CannotBeBarred(Move),
    /// Both sides have a man on this point.
    #[error("both sides have a man on {0}")]
    SharedPoint(Point),
}

use std::fmt;

use crate::internal::{State, bits, movegen};
use crate::{Color, IllegalMove, Move, Moves, Outcome, Point, Points, Reason, Rules, Symmetry};

/// The men, the hands, the side to move and the counters, under a set of rules.
///
/// A position has no history, so it knows no draw by repetition or by the clock: those are for
/// [`Game`](crate::Game). Its text is `......../......../........ w 9 9 0 1`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) state: State,
    pub(crate) rules: Rules,
    pub(crate) side_to_move: Color,
    pub(crate) quiet_plies: u32,
    pub(crate) move_number: u32,
}

/// How a side moves at present. It prints as `placing`, `moving` or `flying`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Phase {
    /// It has men in hand.
    Placing,
    /// It slides along the lines.
    Moving,
    /// It moves to any empty point.
    Flying,
}

impl Position {
    /// The empty board, with White to move.
    pub fn new(rules: Rules) -> Self {
        let state = State::new(0, 0, rules.men(), rules.men());
        Self { state, rules, side_to_move: Color::White, quiet_plies: 0, move_number: 1 }
    }

    /// The rules in force.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whose turn it is.
    #[inline]
    pub fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// Where a side's men stand.
    #[inline]
    pub fn men(&self, color: Color) -> Points {
        Points(self.seen_by(color).us())
    }

    /// The men that a side has yet to place.
    #[inline]
    pub fn in_hand(&self, color: Color) -> u32 {
        self.seen_by(color).our_hand()
    }

    /// The points with no man.
    #[inline]
    pub fn empty_points(&self) -> Points {
        Points(self.state.empty())
    }

    /// Whose man stands on `point`.
    pub fn man_at(&self, point: Point) -> Option<Color> {
        [Color::White, Color::Black].into_iter().find(|&color| self.men(color).contains(point))
    }

    /// A side's men that stand in a mill.
    pub fn men_in_mills(&self, color: Color) -> Points {
        Points(bits::in_mills(self.men(color).0, self.rules.spokes()))
    }

    /// How a side moves at present.
    pub fn phase(&self, color: Color) -> Phase {
        let state = self.seen_by(color);
        if state.our_hand() > 0 {
            Phase::Placing
        } else if movegen::flies(state, &self.rules) {
            Phase::Flying
        } else {
            Phase::Moving
        }
    }

    /// The draw clock: plies since the last capture or placement.
    #[inline]
    pub fn quiet_plies(&self) -> u32 {
        self.quiet_plies
    }

    /// The move number, from 1 and up by one after each Black move.
    #[inline]
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// The end by two men, a block or a full board: exactly when there is no legal move.
    pub fn outcome(&self) -> Option<Outcome> {
        let mover = self.side_to_move;
        if self.state.our_total() < 3 {
            Some(Outcome::win(!mover, Reason::TwoMen))
        } else if self.state.their_total() < 3 {
            Some(Outcome::win(mover, Reason::TwoMen))
        } else if self.state.empty() == 0 && self.rules.full_board_draws() {
            Some(Outcome::draw(Reason::FullBoard))
        } else if movegen::is_blocked(self.state, &self.rules) {
            Some(Outcome::win(!mover, Reason::Blocked))
        } else {
            None
        }
    }

    /// Every legal move. Two orders of a double capture count as one move.
    #[inline]
    pub fn legal_moves(&self) -> Moves {
        let mut moves = Moves::default();
        self.for_each_move(|mv| moves.0.push(mv));
        moves
    }

    /// Visits the [legal moves](Self::legal_moves) without making a list, which is faster.
    #[inline]
    pub fn for_each_move(&self, visit: impl FnMut(Move)) {
        if !movegen::is_decided(self.state) {
            movegen::for_each_move(self.state, &self.rules, visit);
        }
    }

    /// The position after `mv`, or the rule that it breaks.
    pub fn after(&self, mv: Move) -> Result<Self, IllegalMove> {
        crate::legality::check(self, mv)?;
        Ok(self.after_unchecked(mv))
    }

    /// The position after a move known to be legal. An illegal one gives a meaningless position.
    #[inline]
    #[must_use]
    pub fn after_unchecked(&self, mv: Move) -> Self {
        Self {
            state: self.state.after(mv),
            rules: self.rules,
            side_to_move: !self.side_to_move,
            quiet_plies: crate::internal::quiet_plies_after(self.quiet_plies, mv),
            move_number: self
                .move_number
                .saturating_add((self.side_to_move == Color::Black).into()),
        }
    }

    /// The image under a symmetry of the board.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        Self { state: self.state.transformed(symmetry.0), ..*self }
    }

    /// The one image that all symmetric positions share. Which one may change between releases.
    #[must_use]
    pub fn canonical(&self) -> Self {
        let images = (0..bits::SYMMETRIES).map(|symmetry| self.state.transformed(symmetry));
        Self { state: images.fold(self.state, State::min), ..*self }
    }

    /// Whether men, hands and side to move are the same, as the repetition rule asks.
    #[inline]
    pub fn repeats(&self, other: &Self) -> bool {
        self.state == other.state && self.side_to_move == other.side_to_move
    }

    #[inline]
    fn seen_by(&self, color: Color) -> State {
        if color == self.side_to_move { self.state } else { self.state.passed() }
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::new(Rules::default())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self}, {})", self.rules)
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Placing => "placing",
            Self::Moving => "moving",
            Self::Flying => "flying",
        })
    }
}

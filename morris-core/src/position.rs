use std::fmt;
use std::str::FromStr;

use crate::internal::{self, BarredReturns, MIN_MEN, State, bits, movegen};
use crate::{
    Color, IllegalMove, Move, Moves, Outcome, ParseNameError, Point, Points, Reason, Rules,
    Symmetry, names,
};

/// The men, the hands, the side to move and the counters, under a set of rules.
///
/// A position has no history, so it knows no draw by repetition or by the clock: those are for
/// [`Game`](crate::Game). Its text is `......../......../........ w 9 9 0 1`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) state: State,
    pub(crate) barred: BarredReturns,
    pub(crate) rules: Rules,
    pub(crate) side_to_move: Color,
    pub(crate) quiet_plies: u32,
    pub(crate) move_number: u32,
}

/// How a side moves at present. It prints and parses as `placing`, `moving` or `flying`.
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
        let barred = BarredReturns::NONE;
        Self { state, barred, rules, side_to_move: Color::White, quiet_plies: 0, move_number: 1 }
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

    /// The mills that the man of `mv` closes when he comes down. Its captures do not matter.
    pub fn mills_closed_by(&self, mv: Move) -> impl Iterator<Item = Points> + Clone + use<> {
        let men = Points(self.state.us() & !mv.origin_bit() | mv.destination_bit());
        let is_closed =
            move |mill: &Points| mill.contains(mv.destination()) && (*mill - men).is_empty();
        self.rules.board().mills().filter(is_closed)
    }

    /// The slide that a side may not make on its next move, because it returns to a mill where
    /// [`Rules::mill_return`] is off.
    pub fn barred_move(&self, color: Color) -> Option<Move> {
        if color == self.side_to_move { self.barred } else { self.barred.passed() }.barred_move()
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

    /// The draw clock at which a game is drawn here: the rules' endgame limit if there is one and a
    /// side has three men, or else their ordinary limit.
    #[inline]
    pub fn draw_limit(&self) -> Option<u32> {
        internal::draw_limit(self.state, &self.rules)
    }

    /// The move number, from 1 and up by one after each Black move.
    #[inline]
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// The end by two men, a block or a full board: exactly when there is no legal move.
    pub fn outcome(&self) -> Option<Outcome> {
        let mover = self.side_to_move;
        if self.state.our_total() < MIN_MEN {
            Some(Outcome::win(!mover, Reason::TwoMen))
        } else if self.state.their_total() < MIN_MEN {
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
        if movegen::is_decided(self.state) {
            return;
        }
        // Testing the rule, and not the barred moves, lets the compiler drop the same test from
        // an `after_unchecked` in `visit`.
        if self.rules.mill_return() {
            movegen::for_each_move(self.state, &self.rules, visit);
        } else {
            self.unbarred_moves().into_iter().for_each(visit);
        }
    }

    /// Kept out of line, so that other rules pay nothing for the filter.
    #[cold]
    fn unbarred_moves(&self) -> Moves {
        let mut moves = Moves::default();
        movegen::for_each_move(self.state, &self.rules, |mv| moves.0.push(mv));
        moves.0.retain(|mv| !self.barred.forbids(*mv));
        moves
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
            barred: self.barred.after(self.state, mv, &self.rules),
            rules: self.rules,
            side_to_move: !self.side_to_move,
            quiet_plies: internal::quiet_plies_after(self.quiet_plies, mv),
            move_number: self
                .move_number
                .saturating_add((self.side_to_move == Color::Black).into()),
        }
    }

    /// The image under a symmetry of the board.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let image = |color| self.barred_move(color).map(|mv| symmetry.map_move(mv));
        let barred = BarredReturns::new(image(self.side_to_move), image(!self.side_to_move));
        Self { state: self.state.transformed(symmetry.0), barred, ..*self }
    }

    /// The one image that all symmetric positions share. Which one may change between releases.
    #[must_use]
    pub fn canonical(&self) -> Self {
        if !self.barred.is_empty() {
            let images = self.rules.board().symmetries().map(|symmetry| self.transformed(symmetry));
            return images.min_by_key(|image| (image.state, image.barred)).unwrap_or(*self);
        }
        let images = (0..bits::SYMMETRIES).map(|symmetry| self.state.transformed(symmetry));
        Self { state: images.fold(self.state, State::min), ..*self }
    }

    /// Whether men, hands, side to move and [barred moves](Self::barred_move) are the same, as the
    /// repetition rule asks.
    #[inline]
    pub fn repeats(&self, other: &Self) -> bool {
        self.state == other.state
            && self.side_to_move == other.side_to_move
            && self.barred == other.barred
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

impl FromStr for Phase {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, ParseNameError> {
        names::parse(text, "a phase", [Self::Placing, Self::Moving, Self::Flying])
    }
}

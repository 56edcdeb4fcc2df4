//! The steps of a turn as values, and their numbers.

use std::fmt;
use std::str::FromStr;

use crate::{Board, IllegalMove, Move, ParseNameError, Point, Step, Symmetry, Turn};

/// One step of a [`Turn`]. It prints and parses as `lift d6`, `drop d5` or `take a1`.
///
/// Each has a [number](Board::action_number) that never changes, for a model to choose among.
///
/// ```
/// use morris_core::{Position, Turn};
///
/// let mut turn = Turn::new(Position::default());
/// let board = turn.position().rules().board();
/// assert!(turn.action_mask()[33]);
/// turn.apply(board.action_by_number(33).unwrap())?;
/// assert_eq!(turn.finished(), Some("d6".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Action {
    /// Picks up the man on this point.
    Lift(Point),
    /// Puts the lifted man, or one from the hand, on this point.
    Drop(Point),
    /// Takes the opponent's man on this point.
    Take(Point),
}

/// In the order of their numbers.
const KINDS: [fn(Point) -> Action; 3] = [Action::Lift, Action::Drop, Action::Take];

impl Action {
    /// The point acted on.
    pub fn point(self) -> Point {
        let (Self::Lift(point) | Self::Drop(point) | Self::Take(point)) = self;
        point
    }

    /// The index into [`KINDS`].
    fn kind(self) -> usize {
        match self {
            Self::Lift(_) => 0,
            Self::Drop(_) => 1,
            Self::Take(_) => 2,
        }
    }
}

impl Board {
    /// How many actions have a number: three for each point.
    pub fn action_count(self) -> usize {
        KINDS.len() * self.points().len()
    }

    /// An action's number, or `None` if its point is not on this board.
    ///
    /// All lifts come first, then all drops, then all takes, each by its
    /// [point's number](Self::point_number). The numbers never change between releases.
    pub fn action_number(self, action: Action) -> Option<usize> {
        Some(action.kind() * self.points().len() + self.point_number(action.point())?)
    }

    /// The action with this [number](Self::action_number).
    pub fn action_by_number(self, number: usize) -> Option<Action> {
        let points = self.points().len();
        self.point_by_number(number % points).map(KINDS.get(number / points)?)
    }
}

impl Symmetry {
    /// The image of an action.
    pub fn map_action(self, action: Action) -> Action {
        KINDS[action.kind()](self.map_point(action.point()))
    }
}

impl Move {
    /// The steps that make the move.
    pub fn actions(self) -> impl Iterator<Item = Action> + Clone {
        let lift = self.origin().map(Action::Lift);
        let takes = self.captures_in_order().map(Action::Take);
        lift.into_iter().chain([Action::Drop(self.destination())]).chain(takes)
    }
}

impl Turn {
    /// The actions that bring the move nearer its end, by rising number.
    ///
    /// Lifting a second man in place of the first is not among them.
    pub fn legal_actions(&self) -> impl Iterator<Item = Action> + Clone + use<> {
        let lifts = if self.step() == Step::Start { self.liftable() } else { Default::default() };
        let drops = self.destinations().iter().map(Action::Drop);
        lifts.iter().map(Action::Lift).chain(drops).chain(self.takeable().iter().map(Action::Take))
    }

    /// For each [action number](Board::action_number), whether it is among the
    /// [legal actions](Self::legal_actions).
    pub fn action_mask(&self) -> Vec<bool> {
        let board = self.position().rules().board();
        let mut mask = vec![false; board.action_count()];
        for number in self.legal_actions().filter_map(|action| board.action_number(action)) {
            mask[number] = true;
        }
        mask
    }

    /// Makes one step: [`lift`](Self::lift), [`drop_on`](Self::drop_on) or [`take`](Self::take).
    pub fn apply(&mut self, action: Action) -> Result<(), IllegalMove> {
        match action {
            Action::Lift(man) => self.lift(man),
            Action::Drop(point) => self.drop_on(point),
            Action::Take(victim) => self.take(victim),
        }
    }
}

const VERBS: [&str; KINDS.len()] = ["lift", "drop", "take"];

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {}", VERBS[self.kind()], self.point()))
    }
}

impl FromStr for Action {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, ParseNameError> {
        let action = text.split_once(' ').and_then(|(verb, point)| {
            let kind = VERBS.iter().position(|known| known.eq_ignore_ascii_case(verb))?;
            point.parse().ok().map(KINDS[kind])
        });
        let expected = "lift, drop or take, and a point";
        action.ok_or_else(|| ParseNameError::new(text, "an action", expected))
    }
}

use std::fmt;
use std::str::FromStr;

use crate::{Color, IllegalMove, Move, ParseNameError, Point, Points, Position, legality, names};

/// A move in the making, which tells a GUI what can be done next.
///
/// ```
/// use morris_core::{Position, Step, Turn};
///
/// let position: Position = "WW.W..B./...B.B.W/B....... w 0 0 0 20".parse()?;
/// let mut turn = Turn::new(position);
/// turn.lift("g4".parse()?)?;
/// turn.drop_on("g7".parse()?)?;
/// assert_eq!((turn.step(), turn.takeable().len()), (Step::Take, 4));
/// turn.take("a1".parse()?)?;
/// assert_eq!(turn.finished(), Some("g4-g7xa1".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    position: Position,
    lifted: Option<Point>,
    /// The move so far, once the man is down.
    dropped: Option<Move>,
}

/// What a [`Turn`] waits for. It prints and parses as `start`, `drop`, `take` or `done`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// A man to be lifted, or one from the hand to be dropped.
    Start,
    /// The lifted man to be dropped, or another lifted in his place.
    Drop,
    /// A man to be taken.
    Take,
    /// Nothing: the move is [finished](Turn::finished).
    Done,
}

impl Turn {
    /// A turn with nothing done yet. In a finished position nothing can be done.
    pub fn new(position: Position) -> Self {
        Self { position, lifted: None, dropped: None }
    }

    /// The position before the turn.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What comes next.
    pub fn step(&self) -> Step {
        match (self.dropped, self.lifted) {
            (Some(_), _) if self.takeable().is_empty() => Step::Done,
            (Some(_), _) => Step::Take,
            (None, Some(_)) => Step::Drop,
            (None, None) => Step::Start,
        }
    }

    /// The men that can be lifted now: those with somewhere to go.
    pub fn liftable(&self) -> Points {
        let men = self.position.men(self.position.side_to_move());
        men.iter().filter(|&man| self.check_lift(man).is_ok()).collect()
    }

    /// Where the lifted man can go or, with none lifted, where one can be placed.
    pub fn destinations(&self) -> Points {
        if self.dropped.is_some() || legality::check_origin(&self.position, self.lifted).is_err() {
            return Points::default();
        }
        self.lifted.map_or(self.position.empty_points(), |man| legality::reach(&self.position, man))
    }

    /// The men that can be taken now.
    pub fn takeable(&self) -> Points {
        self.dropped
            .map(|so_far| legality::next_victims(&self.position, so_far))
            .unwrap_or_default()
    }

    /// The point that the moving man was lifted from.
    pub fn lifted(&self) -> Option<Point> {
        self.lifted
    }

    /// The point that the moving man was dropped on.
    pub fn dropped(&self) -> Option<Point> {
        self.dropped.map(Move::destination)
    }

    /// The mills that the man has just closed: none until he is dropped.
    pub fn closed_mills(&self) -> impl Iterator<Item = Points> + Clone + use<> {
        self.dropped.map(|mv| self.position.mills_closed_by(mv)).into_iter().flatten()
    }

    /// The men taken so far.
    pub fn taken(&self) -> Points {
        self.dropped.map(Move::captures).unwrap_or_default()
    }

    /// Whose man to draw on `point`. A lifted man stays on his point until he is dropped.
    pub fn man_at(&self, point: Point) -> Option<Color> {
        match self.dropped {
            Some(mv) if mv.destination() == point => Some(self.position.side_to_move()),
            Some(mv) if mv.origin() == Some(point) || mv.captures().contains(point) => None,
            _ => self.position.man_at(point),
        }
    }

    /// The whole move, once nothing is left to do.
    pub fn finished(&self) -> Option<Move> {
        self.dropped.filter(|_| self.step() == Step::Done)
    }

    /// Lifts a man, and puts back any that was lifted before.
    pub fn lift(&mut self, man: Point) -> Result<(), IllegalMove> {
        self.check_lift(man)?;
        self.lifted = Some(man);
        Ok(())
    }

    /// Puts down the lifted man or, with none lifted, one from the hand.
    pub fn drop_on(&mut self, point: Point) -> Result<(), IllegalMove> {
        if self.dropped.is_some() {
            return Err(IllegalMove::OutOfOrder);
        }
        legality::check_path(&self.position, self.lifted, point)?;
        self.dropped = Some(Move::new(self.lifted, point));
        Ok(())
    }

    /// Takes a man after a mill.
    pub fn take(&mut self, victim: Point) -> Result<(), IllegalMove> {
        let so_far = self.dropped.ok_or(IllegalMove::OutOfOrder)?;
        legality::check_capture(&self.position, so_far, victim)?;
        self.dropped = Some(so_far.also_taking(victim));
        Ok(())
    }

    /// Does what a tap on `point` means, and gives the move once it is [finished](Self::finished).
    ///
    /// A tap lifts one of the mover's men, drops a man on an empty point, or takes a man after a
    /// mill. A second tap on the man in motion takes the turn back. A refused tap changes nothing.
    ///
    /// ```
    /// use morris_core::{Position, Turn};
    ///
    /// let position: Position = "WW.W..B./...B.B.W/B....... w 0 0 0 20".parse()?;
    /// let mut turn = Turn::new(position);
    /// assert_eq!(turn.tap("g4".parse()?)?, None);
    /// assert_eq!(turn.tap("g7".parse()?)?, None);
    /// assert_eq!(turn.tap("a1".parse()?)?, Some("g4-g7xa1".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tap(&mut self, point: Point) -> Result<Option<Move>, IllegalMove> {
        let mover = self.position.side_to_move();
        let is_own_man = self.position.men(mover).contains(point);
        match self.step() {
            Step::Done => return Err(IllegalMove::OutOfOrder),
            _ if self.dropped().or(self.lifted) == Some(point) => self.take_back(),
            Step::Take => self.take(point)?,
            Step::Start if self.position.in_hand(mover) == 0 => self.lift(point)?,
            _ if is_own_man => self.lift(point)?,
            _ => self.drop_on(point)?,
        }
        Ok(self.finished())
    }

    /// Takes back everything done in this turn.
    pub fn take_back(&mut self) {
        *self = Self::new(self.position);
    }

    /// The steps that lead from the position to this turn.
    #[cfg(feature = "serde")]
    pub(crate) fn actions_so_far(&self) -> Vec<crate::Action> {
        match self.dropped {
            Some(so_far) => so_far.actions().collect(),
            None => self.lifted.map(crate::Action::Lift).into_iter().collect(),
        }
    }

    /// The captures that are earned and not yet made, or 0 if no man can be taken.
    pub(crate) fn captures_due(&self) -> usize {
        let so_far = self.dropped.filter(|_| self.step() == Step::Take);
        so_far.map_or(0, |mv| legality::captures_earned(&self.position, mv) - mv.captures().len())
    }

    fn check_lift(&self, man: Point) -> Result<(), IllegalMove> {
        if self.dropped.is_some() {
            return Err(IllegalMove::OutOfOrder);
        }
        legality::check_origin(&self.position, Some(man))?;
        if legality::reach(&self.position, man).is_empty() {
            let barred = legality::barred_destination(&self.position, man).iter().next();
            return Err(
                barred.map_or(IllegalMove::ManBlocked(man), |to| IllegalMove::MillReturn(man, to))
            );
        }
        Ok(())
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Start => "start",
            Self::Drop => "drop",
            Self::Take => "take",
            Self::Done => "done",
        })
    }
}

impl FromStr for Step {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, ParseNameError> {
        names::parse(text, "a step of a turn", [Self::Start, Self::Drop, Self::Take, Self::Done])
    }
}

//! Positions as arrays of numbers, the input of a model.

use crate::{Board, Color, Move, Points, Position, Rules, Setup, SetupError, Turn};

const OUR_MEN: usize = 0;
const THEIR_MEN: usize = 1;
const OUR_HAND: usize = 2;
const THEIR_HAND: usize = 3;
const DRAW_CLOCK: usize = 4;
const LIFTED_MAN: usize = 5;
const CAPTURES_DUE: usize = 6;
const OUR_BARRED_MOVE: usize = 7;
const THEIR_BARRED_MOVE: usize = 8;
const PLANES: usize = 9;

impl Board {
    /// The planes of a [position's array](Position::to_array), and the points in each.
    pub fn array_shape(self) -> (usize, usize) {
        (PLANES, self.points().len())
    }
}

impl Position {
    /// The position as the side to move sees it: nine planes one after the other, each with a byte
    /// for every [point number](Board::point_number). The layout never changes between releases.
    ///
    /// | Plane | Holds |
    /// |---|---|
    /// | 0, 1 | 1 on the mover's men; on the opponent's |
    /// | 2, 3 | The mover's hand, on every point; the opponent's |
    /// | 4 | The draw clock up to 255, on every point |
    /// | 5 | 1 on the lifted man, in [mid-turn](Turn::to_array) |
    /// | 6 | The captures still due, on every point, in mid-turn |
    /// | 7, 8 | 1 on both ends of the mover's [barred move](Self::barred_move); of the opponent's |
    pub fn to_array(&self) -> Vec<u8> {
        Turn::new(*self).to_array()
    }

    /// Reads what [`to_array`](Self::to_array) writes. An array holds neither the colours nor the
    /// move number, so White is to move, at move 1.
    pub fn from_array(array: &[u8], rules: Rules) -> Result<Self, ArrayError> {
        let (board, (planes, width)) = (rules.board(), rules.board().array_shape());
        if array.len() != planes * width {
            return Err(ArrayError::Length { expected: planes * width, found: array.len() });
        }
        let marked = |plane: usize| -> Points {
            let cells = board.points().iter().zip(&array[plane * width..]);
            cells.filter(|&(_, &cell)| cell != 0).map(|(point, _)| point).collect()
        };
        let count = |plane: usize| u32::from(array[plane * width]);
        let mut setup = Setup::new(rules).with_quiet_plies(count(DRAW_CLOCK));
        for (color, men, hand, barred) in [
            (Color::White, marked(OUR_MEN), OUR_HAND, marked(OUR_BARRED_MOVE)),
            (Color::Black, marked(THEIR_MEN), THEIR_HAND, marked(THEIR_BARRED_MOVE)),
        ] {
            setup = setup.with_hand(color, count(hand));
            setup = men.iter().fold(setup, |setup, man| setup.with_man(man, Some(color)));
            if let Some((origin, destination)) = (barred & men).iter().zip(barred - men).next() {
                setup = setup.with_barred_move(Move::shift(origin, destination));
            }
        }
        let position = setup.build()?;
        // Writing it again finds every cell that the reading above passed over.
        match position.to_array().iter().zip(array).position(|(ours, theirs)| ours != theirs) {
            Some(cell) => Err(ArrayError::Plane(cell / width)),
            None => Ok(position),
        }
    }
}

impl Turn {
    /// The [array](Position::to_array) of the board as it stands in mid-turn, still seen by the
    /// side whose turn it is.
    pub fn to_array(&self) -> Vec<u8> {
        let position = self.position();
        let (board, us) = (position.rules().board(), position.side_to_move());
        let (planes, width) = board.array_shape();
        let mut array = vec![0; planes * width];

        let lifted: Points = self.lifted().into_iter().collect();
        let (our_men, in_the_air) = match self.dropped() {
            Some(point) => ((position.men(us) - lifted) | point.into(), Points::default()),
            None => (position.men(us), lifted),
        };
        let ends = |mv: Move| mv.origin().into_iter().chain([mv.destination()]).collect();
        let barred = |color| position.barred_move(color).map(ends).unwrap_or_default();
        for (plane, points) in [
            (OUR_MEN, our_men),
            (THEIR_MEN, position.men(!us) - self.taken()),
            (LIFTED_MAN, in_the_air),
            (OUR_BARRED_MOVE, barred(us)),
            (THEIR_BARRED_MOVE, barred(!us)),
        ] {
            for number in points.iter().filter_map(|point| board.point_number(point)) {
                array[plane * width + number] = 1;
            }
        }

        let has_placed = self.dropped().is_some() && lifted.is_empty();
        for (plane, count) in [
            (OUR_HAND, position.in_hand(us) - u32::from(has_placed)),
            (THEIR_HAND, position.in_hand(!us)),
            (DRAW_CLOCK, position.quiet_plies()),
            (CAPTURES_DUE, self.captures_due() as u32),
        ] {
            array[plane * width..][..width].fill(count.try_into().unwrap_or(u8::MAX));
        }
        array
    }
}

/// Why an array is no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ArrayError {
    /// It is too short or too long.
    #[error("a position's array has {expected} cells, but this has {found}")]
    #[non_exhaustive]
    Length {
        /// The cells of an array on this board.
        expected: usize,
        /// The cells given.
        found: usize,
    },
    /// This plane holds what no position between two turns puts there.
    #[error("plane {0} of the array fits no position between two turns")]
    Plane(usize),
    /// The array is well formed, but the rules forbid the set-up.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

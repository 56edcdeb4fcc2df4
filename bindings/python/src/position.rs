use std::collections::HashSet;

use morris_core::{Color, Move, Point, Position, PositionFormat, Setup, Turn};
use morris_engine::Control;
use numpy::{PyArray1, PyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::errors::{IllegalMoveError, OrRaise};
use crate::interrupt;
use crate::rules::{PyRules, RulesArg};
use crate::text::{MoveText, Parsed, ParsedList, color_name, point_names};
use crate::turn::PyTurn;
use crate::values::PyOutcome;

/// The men, the hands, the side to move and the counters. It never changes, and has no history.
///
/// `Position()` is the empty board. The text may also be that of GBGP, Sanmill or MFEN.
#[pyclass(name = "Position", module = "morris_engine", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyPosition(pub Position);

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(signature = (text=None, rules=None))]
    fn new(text: Option<&str>, rules: Option<RulesArg>) -> PyResult<Self> {
        let rules = RulesArg::or_standard(rules);
        let position =
            text.map_or(Ok(Position::new(rules)), |text| Position::parse_any(text, rules));
        position.map(Self).or_value_error()
    }

    /// From the points of each side's men. `in_hand` counts the men that White and Black have yet
    /// to place.
    #[staticmethod]
    #[pyo3(signature = (white, black, *, side_to_move=Parsed(Color::White), in_hand=(0, 0), rules=None))]
    #[pyo3(text_signature = "(white, black, *, side_to_move='white', in_hand=..., rules=None)")]
    fn from_men(
        white: ParsedList<Point>,
        black: ParsedList<Point>,
        side_to_move: Parsed<Color>,
        in_hand: (u32, u32),
        rules: Option<RulesArg>,
    ) -> PyResult<Self> {
        for men in [&white.0, &black.0] {
            let mut seen = HashSet::new();
            if let Some(point) = men.iter().find(|&point| !seen.insert(point)) {
                return Err(PyValueError::new_err(format!("{point} is listed twice")));
            }
        }
        let setup = Setup::new(RulesArg::or_standard(rules))
            .with_men(Color::White, white.0)
            .with_men(Color::Black, black.0)
            .with_hand(Color::White, in_hand.0)
            .with_hand(Color::Black, in_hand.1)
            .with_side_to_move(side_to_move.0);
        setup.build().map(Self).or_value_error()
    }

    /// The rules in force.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.0.rules())
    }

    /// white or black.
    #[getter]
    fn side_to_move(&self) -> &'static str {
        color_name(self.0.side_to_move())
    }

    /// The draw clock: plies since the last capture or placement.
    #[getter]
    fn quiet_plies(&self) -> u32 {
        self.0.quiet_plies()
    }

    /// The move number, from 1.
    #[getter]
    fn move_number(&self) -> u32 {
        self.0.move_number()
    }

    /// The end by two men, a block or a full board. Only a `Game` knows the other ends.
    #[getter]
    fn outcome(&self) -> Option<PyOutcome> {
        self.0.outcome().map(PyOutcome)
    }

    /// Where a side's men stand.
    fn men(&self, color: Parsed<Color>) -> Vec<String> {
        point_names(self.0.men(color.0))
    }

    /// A side's men that stand in a mill.
    fn men_in_mills(&self, color: Parsed<Color>) -> Vec<String> {
        point_names(self.0.men_in_mills(color.0))
    }

    /// The men that a side has yet to place.
    fn in_hand(&self, color: Parsed<Color>) -> u32 {
        self.0.in_hand(color.0)
    }

    /// How a side moves at present: placing, moving or flying.
    fn phase(&self, color: Parsed<Color>) -> String {
        self.0.phase(color.0).to_string()
    }

    /// The slide that `mill_return=False` bars on a side's next move.
    fn barred_move(&self, color: Parsed<Color>) -> Option<MoveText> {
        self.0.barred_move(color.0).map(MoveText)
    }

    /// Whose man stands on a point.
    fn man_at(&self, point: Parsed<Point>) -> Option<&'static str> {
        self.0.man_at(point.0).map(color_name)
    }

    /// Every legal move, each a whole turn.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.0.legal_moves().iter().copied().map(MoveText))
    }

    /// The position after a move. Raises `IllegalMoveError` with the rule that it breaks.
    fn after(&self, r#move: Parsed<Move>) -> PyResult<Self> {
        self.0.after(r#move.0).map(Self).or_raise::<IllegalMoveError>()
    }

    /// Starts to build a move step by step.
    fn turn(&self) -> PyTurn {
        PyTurn(Turn::new(self.0))
    }

    /// The image under each symmetry of the board, this position first.
    fn symmetric_images(&self) -> Vec<Self> {
        let symmetries = self.0.rules().board().symmetries();
        symmetries.map(|symmetry| Self(self.0.transformed(symmetry))).collect()
    }

    /// The one image that all symmetric positions share.
    fn canonical(&self) -> Self {
        Self(self.0.canonical())
    }

    /// The engine's judgement without a search, for the side to move. A likely draw is near 0, and
    /// a likely win 200 or more.
    fn evaluate(&self) -> i32 {
        morris_engine::evaluate(&self.0)
    }

    /// Counts the move sequences of `depth` plies, ignoring draws.
    fn perft(&self, py: Python<'_>, depth: u8) -> PyResult<u64> {
        interrupt::run(py, |control| perft_in_parts(&self.0, depth.into(), control))
    }

    /// Planes by points, as the side to move sees them. The README lists the planes.
    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        self.turn().to_array(py)
    }

    /// For each action number, whether a move can begin with it.
    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        self.turn().action_mask(py)
    }

    /// The position as morris, gbgp, sanmill or mfen text.
    fn to_text(&self, format: Parsed<PositionFormat>) -> PyResult<String> {
        self.0.to_text(format.0).or_value_error()
    }

    /// The board as lines of text.
    fn diagram(&self) -> String {
        self.0.diagram()
    }

    fn _repr_svg_(&self) -> String {
        self.0.to_svg()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}', '{}')", self.0, self.0.rules())
    }

    fn __getnewargs__(&self) -> (String, String) {
        (self.0.to_string(), self.0.rules().to_string())
    }
}

/// The library's count cannot be stopped, so it is given parts that take a moment each.
fn perft_in_parts(position: &Position, depth: u32, control: &Control) -> u64 {
    const DEEPEST_PART: u32 = 4;
    if depth <= DEEPEST_PART {
        return position.perft(depth);
    }
    let moves = interrupt::until_stopped(control, position.legal_moves());
    moves.map(|mv| perft_in_parts(&position.after_unchecked(mv), depth - 1, control)).sum()
}

//! A board and the positions on it, whether of a game, a variation or a puzzle.

use std::collections::BTreeMap;

use morris_core::{Board, Color, Game, Move, Point, Points, Turn};
use serde::Serialize;
use serde_json::{Value, json};

use super::rules::RulesView;
use super::wording::{WORDS, refusal};
use crate::draft::Draft;
use crate::settings::Side;

#[derive(Serialize)]
pub struct LineView {
    rules: RulesView,
    board: Value,
    frames: Vec<Frame>,
}

impl LineView {
    /// `can_move` tells whether the person may move after so many plies.
    pub fn new(game: &Game, can_move: impl Fn(usize) -> bool) -> Self {
        let moves = [None].into_iter().chain(game.moves().iter().copied().map(Some));
        let frames = game.positions().iter().zip(moves).enumerate().map(|(ply, (&at, mv))| {
            let turn = Turn::new(at);
            Frame { turn: can_move(ply).then(|| turn_choices(&turn)), ..Frame::new(&turn, mv) }
        });
        let rules = game.rules();
        Self { rules: rules.into(), board: board(rules.board()), frames: frames.collect() }
    }
}

/// A move that waits for a man to be taken.
pub fn half_move(turn: &Turn, so_far: Move) -> Value {
    json!({ "frame": Frame::new(turn, Some(so_far)), "takeable": turn.takeable() })
}

/// A position that is being set up, and what is wrong or odd about it.
pub fn draft(draft: &Draft) -> Value {
    let force = |color| {
        let hand = draft.in_hand(color);
        json!({ "hand": hand, "men": hand + draft.on_board(color), "phase": "" })
    };
    let points = draft.rules().board().points().iter();
    let frame = Frame {
        position: String::new(),
        mover: Side(draft.mover()),
        number: 1,
        men: points.filter_map(|point| Some((point, Side(draft.man_at(point)?)))).collect(),
        white: force(Color::White),
        black: force(Color::Black),
        mills: Vec::new(),
        r#move: None,
        turn: None,
    };
    let problem = draft.build().err().map(|error| refusal(&error));
    json!({ "draft": draft, "frame": frame, "problem": problem, "doubt": draft.doubt(WORDS) })
}

#[derive(Serialize)]
struct Frame {
    position: String,
    mover: Side,
    number: u32,
    men: BTreeMap<Point, Side>,
    white: Value,
    black: Value,
    mills: Vec<Points>,
    r#move: Option<MoveView>,
    turn: Option<Value>,
}

impl Frame {
    fn new(turn: &Turn, last_move: Option<Move>) -> Self {
        let position = turn.position();
        let board = position.rules().board();
        let men = |color| -> Points {
            board.points().iter().filter(|&point| turn.man_at(point) == Some(color)).collect()
        };
        let (white, black) = (men(Color::White), men(Color::Black));
        let is_closed = |&mill: &Points| (mill - white).is_empty() || (mill - black).is_empty();
        let man = |point: Point| Some((point, Side(turn.man_at(point)?)));
        Self {
            position: position.to_string(),
            mover: Side(position.side_to_move()),
            number: position.move_number(),
            men: board.points().iter().filter_map(man).collect(),
            white: force(turn, Color::White, white),
            black: force(turn, Color::Black, black),
            mills: board.mills().filter(is_closed).collect(),
            r#move: last_move.map(MoveView::from),
            turn: None,
        }
    }
}

fn force(turn: &Turn, color: Color, on_board: Points) -> Value {
    let position = turn.position();
    let placing = turn.dropped().is_some() && turn.lifted().is_none();
    let hand = position.in_hand(color) - u32::from(placing && color == position.side_to_move());
    let men = hand + on_board.len() as u32;
    json!({ "hand": hand, "men": men, "phase": position.phase(color) })
}

#[derive(Serialize)]
pub struct MoveView {
    text: Move,
    from: Option<Point>,
    to: Point,
    takes: Vec<Point>,
}

impl From<Move> for MoveView {
    fn from(mv: Move) -> Self {
        let takes = mv.captures_in_order().collect();
        Self { text: mv, from: mv.origin(), to: mv.destination(), takes }
    }
}

/// Every way to begin the turn, so that a man lights up his points with no request.
fn turn_choices(turn: &Turn) -> Value {
    let (mut reach, mut stuck) = (BTreeMap::new(), BTreeMap::new());
    for man in turn.position().men(turn.position().side_to_move()) {
        let mut lifted = turn.clone();
        match lifted.lift(man) {
            Ok(()) => drop(reach.insert(man, lifted.destinations())),
            Err(reason) => drop(stuck.insert(man, reason.to_string())),
        }
    }
    json!({ "places": turn.destinations(), "reach": reach, "stuck": stuck })
}

fn board(board: Board) -> Value {
    let place = |point: Point| (point, [point.file(), point.rank()]);
    let points: BTreeMap<_, _> = board.points().iter().map(place).collect();
    let lines = board.points().iter().flat_map(|from| {
        board.neighbours(from).iter().filter(move |&to| from < to).map(move |to| [from, to])
    });
    json!({ "size": board.size(), "points": points, "lines": lines.collect::<Vec<_>>() })
}

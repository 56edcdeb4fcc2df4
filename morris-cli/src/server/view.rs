//! A game as the page draws it. `page/types.d.ts` describes the same shapes.

use std::collections::BTreeMap;

use morris_core::{Board, Color, Move, Point, Points, Rules, Turn, Variant};
use serde::Serialize;
use serde_json::{Value, json};

use crate::sitting::{Settings, Sitting, Tally, TallyRow, words};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Table {
    settings: Settings,
    rules: Value,
    board: Value,
    frames: Vec<Frame>,
    turn: Option<Value>,
    half: Option<Value>,
    computer_to_move: bool,
    can_undo: bool,
    warning: Option<&'static str>,
    end: Option<Value>,
    dice: Option<[u8; 2]>,
    tally: Vec<TallyRow>,
    tally_note: Option<String>,
    notice: Option<String>,
}

impl Table {
    pub fn new(sitting: &Sitting, tally: &Tally) -> Self {
        let game = sitting.game();
        let moves = [None].into_iter().chain(game.moves().iter().copied().map(Some));
        let frames = game.positions().iter().zip(moves);
        let end = words::announcement(sitting, ["Light", "Dark"]).map(|(headline, reason)| {
            let result = game.outcome().map(|outcome| outcome.result());
            json!({ "headline": headline, "reason": reason, "result": result })
        });
        Self {
            settings: *sitting.settings(),
            rules: rule_sheet(game.rules()),
            board: board(game.rules().board()),
            frames: frames.map(|(&position, mv)| Frame::new(&Turn::new(position), mv)).collect(),
            turn: sitting.turn().ok().map(|turn| choices(&turn)),
            half: None,
            computer_to_move: sitting.computer_to_move(),
            can_undo: sitting.can_undo(),
            warning: words::leaving_warning(sitting),
            end,
            dice: sitting.dice(),
            tally: tally.rows(),
            tally_note: words::tally_note(sitting, tally.result_of(sitting)),
            notice: None,
        }
    }

    pub fn with_half_move(self, turn: &Turn, so_far: Move) -> Self {
        let frame = Frame::new(turn, Some(so_far));
        Self { half: Some(json!({ "frame": frame, "takeable": names(turn.takeable()) })), ..self }
    }

    pub fn with_notice(self, notice: Option<String>) -> Self {
        Self { notice, ..self }
    }
}

#[derive(Serialize)]
struct Frame {
    position: String,
    mover: &'static str,
    number: u32,
    men: BTreeMap<String, &'static str>,
    white: Value,
    black: Value,
    mills: Vec<Vec<String>>,
    r#move: Option<MoveView>,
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
        let man = |point: Point| Some((point.to_string(), side(turn.man_at(point)?)));
        Self {
            position: position.to_string(),
            mover: side(position.side_to_move()),
            number: position.move_number(),
            men: board.points().iter().filter_map(man).collect(),
            white: force(turn, Color::White, white),
            black: force(turn, Color::Black, black),
            mills: board.mills().filter(is_closed).map(names).collect(),
            r#move: last_move.map(MoveView::from),
        }
    }
}

fn force(turn: &Turn, color: Color, on_board: Points) -> Value {
    let position = turn.position();
    let placing = turn.dropped().is_some() && turn.lifted().is_none();
    let hand = position.in_hand(color) - u32::from(placing && color == position.side_to_move());
    let men = hand + on_board.len() as u32;
    json!({ "hand": hand, "men": men, "phase": position.phase(color).to_string() })
}

#[derive(Serialize)]
pub struct MoveView {
    text: String,
    from: Option<String>,
    to: String,
    takes: Vec<String>,
}

impl From<Move> for MoveView {
    fn from(mv: Move) -> Self {
        Self {
            text: mv.to_string(),
            from: mv.origin().map(|point| point.to_string()),
            to: mv.destination().to_string(),
            takes: names(mv.captures_in_order()),
        }
    }
}

/// Every way to begin the turn, so that a man lights up his points with no request.
fn choices(turn: &Turn) -> Value {
    let (mut reach, mut stuck) = (BTreeMap::new(), BTreeMap::new());
    for man in turn.position().men(turn.position().side_to_move()) {
        let mut lifted = turn.clone();
        match lifted.lift(man) {
            Ok(()) => drop(reach.insert(man.to_string(), names(lifted.destinations()))),
            Err(reason) => drop(stuck.insert(man.to_string(), reason.to_string())),
        }
    }
    json!({ "places": names(turn.destinations()), "reach": reach, "stuck": stuck })
}

fn board(board: Board) -> Value {
    let place = |point: Point| (point.to_string(), [point.file(), point.rank()]);
    let points: BTreeMap<_, _> = board.points().iter().map(place).collect();
    let lines = board.points().iter().flat_map(|from| {
        board.neighbours(from).iter().filter(move |&to| from < to).map(move |to| names([from, to]))
    });
    json!({ "size": board.size(), "points": points, "lines": lines.collect::<Vec<_>>() })
}

/// The house rules that each variant starts from.
pub fn variants() -> Value {
    Variant::all().map(|variant| (variant.to_string(), rule_sheet(variant.into()))).collect()
}

fn rule_sheet(rules: Rules) -> Value {
    let switch = |on| if on { "on" } else { "off" };
    json!({
        "men": rules.men().to_string(),
        "diagonals": switch(rules.diagonals()),
        "flying": switch(rules.flying()),
        "mill-protection": rules.mill_protection().to_string(),
        "double-capture": switch(rules.double_capture()),
        "repetition": switch(rules.repetition()),
        "draw-limit": rules.draw_limit().map_or("none".into(), |plies| plies.to_string()),
    })
}

fn side(color: Color) -> &'static str {
    match color {
        Color::White => "white",
        Color::Black => "black",
    }
}

fn names(points: impl IntoIterator<Item = Point>) -> Vec<String> {
    points.into_iter().map(|point| point.to_string()).collect()
}

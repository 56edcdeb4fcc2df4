//! Reviews, hints and the values of moves, in plain words.

use morris_core::record::GameResult;
use morris_core::{Color, Game, Move, Position};
use morris_engine::Verdict;
use morris_engine::review::{Hint, MoveValue, Review, Severity, numbered};
use serde_json::{Value, json};

use super::line::MoveView;
use super::wording::WORDS;

/// How much of a best line is offered.
const LINE_PLIES: usize = 10;

pub fn review(game: &Game, review: &Review, result: GameResult, notice: Option<String>) -> Value {
    let positions = (0..review.positions().len()).map(|index| assessment(review, index));
    let moves = (0..review.moves().len()).map(|ply| judgement(review, ply));
    json!({
        "positions": positions.collect::<Value>(),
        "moves": moves.collect::<Value>(),
        "complete": review.is_complete(game),
        "basis": review.basis().to_string(),
        "exact": review.basis().is_exact(),
        "deciding": review.deciding_move(result),
        "conclusion": WORDS.conclusion(review, result),
        "notice": notice,
    })
}

fn assessment(review: &Review, index: usize) -> Value {
    let assessment = &review.positions()[index];
    let lines = assessment.lines().iter().map(|best| {
        let mut view = line(assessment.position(), best.moves());
        view["score"] = json!(WORDS.line(assessment, best));
        view
    });
    json!({
        "advantage": assessment.score().advantage(),
        "score": WORDS.position(review, index),
        "lines": lines.collect::<Value>(),
    })
}

fn line(position: &Position, moves: &[Move]) -> Value {
    let moves = &moves[..moves.len().min(LINE_PLIES)];
    let first = moves.first().copied().map(MoveView::from);
    json!({ "first": first, "moves": moves, "text": numbered(position, moves) })
}

fn judgement(review: &Review, ply: usize) -> Value {
    let (judgement, before) = (&review.moves()[ply], review.positions()[ply].position());
    let mistake = judgement.mistake().map(|mistake| {
        json!({
            "mark": mistake.severity().mark(),
            "name": mistake.severity().to_string(),
            "isSerious": mistake.severity() > Severity::Inaccuracy,
            "better": line(before, mistake.line()),
            "explanation": review.explain(ply),
            "isCertain": mistake.is_certain() && mistake.is_better_certain(),
        })
    });
    let verdict = judgement.verdict().map(|exact| verdict(exact, before.side_to_move()));
    json!({ "mistake": mistake, "verdict": verdict })
}

fn verdict(verdict: Verdict, mover: Color) -> Value {
    let value = if verdict.is_proven() { verdict.value().to_string() } else { "unproven".into() };
    json!({ "value": value, "words": WORDS.verdict(verdict, mover) })
}

pub fn hint(hint: &Hint) -> Value {
    json!({
        "move": MoveView::from(hint.best_move()),
        "words": hint.to_string(),
        "basis": WORDS.hint_basis(hint),
        "isEstimate": hint.outlook().source().is_none(),
    })
}

pub fn move_values(game: &Game, values: &[MoveValue]) -> Value {
    let valued = values.iter().map(|value| {
        let mover = game.position().side_to_move();
        let mut view = verdict(value.verdict(), mover);
        view["words"] = json!(WORDS.move_value(value, mover));
        view["move"] = json!(MoveView::from(value.mv()));
        view["standsOut"] = json!(value.makes_progress() || value.trap().is_some());
        view
    });
    valued.collect()
}

//! Reviews, hints and the values of moves, in plain words.

use morris_core::record::GameResult;
use morris_core::{Color, Game, Move, Position};
use morris_engine::Verdict;
use morris_engine::review::{Assessment, Hint, MoveValue, Review, Severity, numbered};
use serde_json::{Value, json};

use super::line::MoveView;
use super::wording::in_page_words;

/// How much of a best line is offered.
const LINE_PLIES: usize = 10;

pub fn review(game: &Game, review: &Review, result: GameResult, notice: Option<String>) -> Value {
    let moves = (0..review.moves().len()).map(|ply| judgement(review, ply));
    json!({
        "positions": review.positions().iter().map(assessment).collect::<Value>(),
        "moves": moves.collect::<Value>(),
        "complete": review.is_complete(game),
        "basis": in_page_words(&review.basis()),
        "exact": review.basis().is_exact(),
        "deciding": review.deciding_move(result),
        "conclusion": review.conclusion(result).as_ref().map(in_page_words),
        "notice": notice,
    })
}

fn assessment(assessment: &Assessment) -> Value {
    let lines = assessment.lines().iter().map(|best| {
        let mut view = line(assessment.position(), best.moves());
        view["score"] = json!(in_page_words(&best.score().in_words()));
        view
    });
    json!({
        "advantage": assessment.score().advantage(),
        "score": in_page_words(&assessment.score().in_words()),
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
            "explanation": review.explain(ply).as_ref().map(in_page_words),
        })
    });
    let verdict = judgement.verdict().map(|exact| verdict(exact, before.side_to_move()));
    json!({ "mistake": mistake, "verdict": verdict })
}

fn verdict(verdict: Verdict, mover: Color) -> Value {
    let value = if verdict.is_proven() { verdict.value().to_string() } else { "unproven".into() };
    json!({ "value": value, "words": in_page_words(&verdict.in_words(mover)) })
}

pub fn hint(hint: &Hint) -> Value {
    json!({
        "move": MoveView::from(hint.best_move()),
        "words": in_page_words(hint),
        "basis": in_page_words(&hint.basis()),
    })
}

pub fn move_values(game: &Game, values: &[MoveValue]) -> Value {
    let valued = values.iter().map(|value| {
        let mut view = verdict(value.verdict(), game.position().side_to_move());
        view["move"] = json!(MoveView::from(value.mv()));
        view["progress"] = json!(value.makes_progress());
        view["trap"] = json!(value.trap());
        view
    });
    valued.collect()
}

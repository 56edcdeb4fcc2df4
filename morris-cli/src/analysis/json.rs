//! A review as JSON. Fields may be added, but none may change.

use morris_core::Color;
use morris_core::record::Record;
use morris_engine::Verdict;
use morris_engine::review::{Assessment, Mistake, Review, ValueLosses, WhiteScore};
use serde_json::{Map, Value, json};

use super::totals::PHASES;

const VERSION: u32 = 1;

pub fn game(
    number: u64,
    record: &Record,
    review: &Review,
    losses: Option<[ValueLosses; 2]>,
) -> Value {
    let tags: Map<_, _> =
        record.tags().map(|(name, value)| (name.to_owned(), value.into())).collect();
    let (deciding_move, basis) = (review.deciding_move(record.result()), review.basis());
    let moves = review.moves().iter().enumerate().map(|(ply, judgement)| {
        json!({
            "move": judgement.played(),
            "exact": judgement.verdict().map(exact),
            "fault": judgement.mistake().map(fault),
            "decisive": deciding_move == Some(ply),
            "imposed": ply < review.opening_plies(),
        })
    });
    json!({
        "version": VERSION,
        "game": number,
        "tags": tags,
        "rules": record.rules().to_string(),
        "result": record.result().to_string(),
        "basis": {
            "text": basis.to_string(),
            // Version 1 has only two sources, and the book belongs to the search.
            "exact": basis.is_exact() && basis.positions_from_book() == 0,
            "from_tables": basis.positions_from_tables(),
            "from_book": basis.positions_from_book(),
            "limitations": basis.limitations(),
            "from_search": basis.positions_from_search() + basis.positions_from_book(),
        },
        "positions": review.positions().iter().map(position).collect::<Value>(),
        "moves": moves.collect::<Value>(),
        "value_losses": losses.map(|losses| {
            let [white, black] = losses.map(value_losses);
            json!({ "white": white, "black": black })
        }),
    })
}

fn position(assessment: &Assessment) -> Value {
    let lines = assessment.lines().iter().map(|line| {
        let exact = line.verdict().map(exact);
        json!({ "score": score(line.score()), "moves": line.moves(), "exact": exact, "known": line.known() })
    });
    let values = (assessment.ranking().iter())
        .map(|&(mv, verdict)| json!({ "move": mv, "exact": exact(verdict) }));
    json!({
        "fen": assessment.position().to_string(),
        "score": score(assessment.score()),
        "depth": assessment.depth(),
        "lines": lines.collect::<Value>(),
        "exact": assessment.verdict().map(exact),
        "known": assessment.known(),
        "outlook": assessment.outlook(),
        "values": values.collect::<Value>(),
    })
}

fn fault(mistake: &Mistake) -> Value {
    json!({
        "severity": mistake.severity(),
        "better": mistake.better(),
        "line": mistake.line(),
        "score": score(mistake.score()),
        "exact": mistake.verdict().map(exact),
        "certain": mistake.is_certain(),
        "better_certain": mistake.is_better_certain(),
    })
}

fn score(score: WhiteScore) -> Value {
    json!({
        "cp": score.for_side(Color::White).as_number(),
        "text": score.to_string(),
        "advantage": (score.advantage() * 1000.0).round() / 1000.0,
    })
}

fn exact(verdict: Verdict) -> Value {
    let mut exact = json!({ "value": verdict.value(), "plies": verdict.plies() });
    if !verdict.is_proven() {
        exact["unproven"] = json!(verdict);
    }
    exact
}

fn value_losses(losses: ValueLosses) -> Value {
    let count = |phase| json!({ "judged": losses.judged(phase), "lost": losses.lost(phase) });
    let phases = PHASES.into_iter().map(|phase| (phase.to_string(), count(Some(phase))));
    phases.chain([("all".into(), count(None))]).collect()
}

//! The analysis of each tab's game, grown a little with each request, and the values of moves.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use morris_core::{Game, Position};
use morris_engine::{Control, Engine, Limits};
use serde_json::{Value, json};

use super::view::MoveView;
use crate::analysis::{Analysis, Analyst, Assessment, Exact, Judgement, numbered};
use crate::sitting::Slot;
use crate::tables_args::Oracle;

const NODES_PER_POSITION: u64 = 600_000;
const TIME_PER_POSITION: Duration = Duration::from_millis(500);
/// After this long a request begins no further position, so that the page can show progress.
const TIME_PER_REQUEST: Duration = Duration::from_millis(400);
const LINES: usize = 3;
const LINE_PLIES: usize = 8;
const TABS_REMEMBERED: usize = 16;

/// The most recently used comes first.
#[derive(Default)]
pub struct Reviews(Mutex<VecDeque<(Slot, Analysis)>>);

impl Reviews {
    pub fn advance(&self, tab: Slot, game: &Game, oracle: &Oracle, control: &Control) -> Value {
        let known = self.lock().iter().find(|(slot, _)| *slot == tab).cloned();
        let mut analysis = known.map(|(_, analysis)| analysis).unwrap_or_default();
        let limits = Limits::new().with_nodes(NODES_PER_POSITION).with_move_time(TIME_PER_POSITION);
        let mut analyst = Analyst::new(Engine::new(), oracle.clone(), limits.with_lines(LINES));
        let started = Instant::now();
        while analysis.step(&mut analyst, game, control) && started.elapsed() < TIME_PER_REQUEST {}
        let review = json!({
            "positions": analysis.positions.iter().map(assessment).collect::<Value>(),
            "moves": analysis.moves.iter().map(judgement).collect::<Value>(),
            "notice": analyst.table_error(),
        });
        let mut reviews = self.lock();
        reviews.retain(|(slot, _)| *slot != tab);
        reviews.push_front((tab, analysis));
        reviews.truncate(TABS_REMEMBERED);
        review
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<(Slot, Analysis)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn assessment(assessment: &Assessment) -> Value {
    let lines = assessment.lines.iter().map(|line| {
        json!({
            "score": line.score.to_string(),
            "first": MoveView::from(line.moves[0]),
            "moves": numbered(&assessment.position, &line.moves[..line.moves.len().min(LINE_PLIES)]),
        })
    });
    json!({ "advantage": assessment.score.advantage(), "lines": lines.collect::<Value>() })
}

fn judgement(judgement: &Judgement) -> Value {
    let fault = judgement.fault.as_ref().map(|fault| {
        let (mark, name) = (fault.severity.mark(), fault.severity.name());
        json!({ "mark": mark, "name": name, "better": fault.better.to_string() })
    });
    json!({ "fault": fault, "verdict": judgement.exact, "decisive": judgement.decisive })
}

pub fn ranked_moves(position: &Position, oracle: &Oracle) -> anyhow::Result<Value> {
    let Some(ranking) = oracle.rank_moves(position)? else { return Ok(Value::Null) };
    let moves = ranking.into_iter().map(|(mv, verdict)| {
        let mut ranked = json!(Exact::from(verdict));
        ranked["move"] = json!(MoveView::from(mv));
        ranked
    });
    Ok(moves.collect())
}

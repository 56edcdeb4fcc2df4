//! All that the opening explorer says is true, with tables and without, and the draw that it lists
//! first is harder to meet than the one that it lists last.

use std::collections::HashSet;

use anyhow::Result;
use fastrand::Rng;
use morris_core::{Move, Position};
use morris_engine::review::{Analyst, Exploration, ExploredMove};
use morris_engine::tables::Tables;
use morris_engine::{Control, Engine, Limits, Source, Strength, Value};

use crate::audit::Audit;
use crate::findings::{Fault, Finding};
use crate::players::{Budget, Player, Search};
use crate::truth::{Ranking, without_draw_limit};

const GAMES: usize = 5;
/// Through the book, across its edge and into the moving phase.
const PLIES: usize = 30;
const NODES: u64 = 20_000;
/// The step of the ladder that tries to meet the draws.
const OPPONENT: u32 = 7;

pub fn check(audit: &Audit) -> Result<Vec<Finding>> {
    let (positions, mut findings) = (positions(audit)?, Vec::new());
    for (name, tables) in [("with tables", Some(&audit.tables)), ("no tables", None)] {
        let explorations = Player { threads: 1, tables }.map(&positions, |engine, &position| {
            let mut analyst = Analyst::new(engine, Limits::new().with_nodes(NODES));
            analyst.explore(&position.into(), &Control::new()).expect("nothing stops it")
        })?;
        let results = explorations.iter().map(|exploration| {
            let text = |flaw| format!("morris explore --fen '{}' | {flaw}", exploration.position());
            let flaw = flaw(&audit.tables, exploration)?;
            Ok(flaw.map(|flaw| Fault { severity: 0, text: text(flaw) }))
        });
        let results = results.collect::<Result<Vec<_>>>()?;
        findings.push(Finding::always(format!("false explorations, {name}"), results));
        if tables.is_some() {
            findings.push(order_of_draws(&audit.tables, &explorations)?);
        }
    }
    Ok(findings)
}

/// The figure is the opponent's losing replies to the last draw, and the bound those to the first.
fn order_of_draws(tables: &Tables, explorations: &[Exploration]) -> Result<Finding> {
    let mut opponent = Engine::new();
    opponent.set_strength(Strength::new(OPPONENT));
    let (mut cases, mut errors) = (0, [0; 2]);
    for exploration in explorations {
        let is_draw = |it: &&ExploredMove| it.value() == Some(Value::Draw) && it.replies() > 0;
        let mut draws = exploration.moves().iter().filter(is_draw);
        let Some(ends) = draws.next().zip(draws.next_back()) else { continue };
        cases += 1;
        for (explored, errors) in <[_; 2]>::from(ends).into_iter().zip(&mut errors) {
            let position = exploration.position().after(explored.mv())?;
            let search = Search { position, budget: Budget::Nodes(NODES), lines: 1 };
            let reply = search.run(&mut opponent, |_| {}).best_move().expect("there is a reply");
            let verdict = Ranking::of(&position, tables)?.verdict_on(reply);
            *errors += usize::from(verdict.value() == Value::Loss);
        }
    }
    let claim = format!("errors of step {OPPONENT} after the last draw, against the first");
    Ok(Finding { claim, cases, figure: errors[1], bound: errors[0], faults: Vec::new() })
}

/// From random games in which three moves in four keep the value.
fn positions(audit: &Audit) -> Result<Vec<Position>> {
    let (mut random, mut positions) = (Rng::with_seed(audit.seed), Vec::new());
    for _ in 0..audit.scaled(GAMES) {
        let mut position = Position::new(audit.rules);
        for _ in 0..PLIES {
            if position.outcome().is_some() {
                break;
            }
            positions.push(position);
            let (ranking, may_err) = (Ranking::of(&position, &audit.tables)?, random.u8(..4) == 0);
            let best = ranking.best().1.value();
            let choices = ranking.moves().partition_point(|it| may_err || it.1.value() == best);
            position = position.after(ranking.moves()[random.usize(..choices)].0)?;
        }
    }
    let mut seen = HashSet::new();
    positions.retain(|position| seen.insert(position.canonical()));
    Ok(positions)
}

fn flaw(tables: &Tables, exploration: &Exploration) -> Result<Option<String>> {
    let (position, moves) = (exploration.position(), exploration.moves());
    let ranking = Ranking::of(position, tables)?;
    let listed: Vec<Move> = moves.iter().flat_map(images).collect();
    if listed.len() != ranking.moves().len()
        || !ranking.moves().iter().all(|it| listed.contains(&it.0))
    {
        return Ok(Some("the moves are not the legal ones".into()));
    }
    let values = moves.iter().filter_map(ExploredMove::value);
    if !values.is_sorted_by(|first, next| first >= next) {
        return Ok(Some("a worse move stands above a better".into()));
    }
    for explored in moves {
        for mv in images(explored) {
            let (truth, known) = (ranking.verdict_on(mv), explored.known());
            let is_from_tables = known.is_some_and(|known| known.source() == Source::Tables);
            let exact = if is_from_tables { truth.value() } else { truth.result() };
            if explored.value().is_some_and(|value| value != exact)
                || explored.plies().is_some_and(|plies| Some(plies) != truth.plies())
                || known.is_some_and(|it| !(it.at_least()..=it.at_most()).contains(&truth.result()))
            {
                return Ok(Some(format!("{mv} is a {truth}")));
            }
        }
        if let Some(flaw) = flaw_in_replies(tables, position.after(explored.mv())?, explored)? {
            return Ok(Some(format!("after {}, {flaw}", explored.mv())));
        }
    }
    Ok(None)
}

fn images(explored: &ExploredMove) -> impl Iterator<Item = Move> {
    explored.same().iter().copied().chain([explored.mv()])
}

/// `position` is the one after the move.
fn flaw_in_replies(
    tables: &Tables,
    mut position: Position,
    explored: &ExploredMove,
) -> Result<Option<String>> {
    let replies = tables.rank_moves(&position)?.unwrap_or_default();
    let losing = replies.iter().filter(|it| without_draw_limit(it.1) == Value::Loss).count();
    if explored.replies() != replies.len() || explored.losing_replies().is_some_and(|n| n != losing)
    {
        return Ok(Some(format!("{losing} of {} replies lose", replies.len())));
    }
    let wanted = [Value::Loss, Value::Win].into_iter().cycle();
    for (&mv, wanted) in explored.punishment().iter().zip(wanted) {
        let verdict = Ranking::of(&position, tables)?.verdict_on(mv);
        if verdict.value() != wanted {
            return Ok(Some(format!("{mv} of the punishment is a {verdict}")));
        }
        position = position.after(mv)?;
    }
    Ok(None)
}

//! The answers of a won position, from the tables.
//!
//! A solution runs to the solver's first capture or to the end of the game. That is what the
//! tables' distances count, and a small search over the winning moves counts it where they have none.

use morris_core::{Game, Move, Position};

use super::answers::{Accepted, Answers, Refuted, after, best_reply};
use crate::review::Analyst;
use crate::review::tactics::is_same_step;
use crate::tables::{TableError, Tables};
use crate::{Control, Value, Verdict};

/// The longest solution where the tables have distances, and where they have none.
const MOST_PLIES: u32 = 11;
const MOST_SEARCHED_PLIES: u32 = 5;

/// The only step that wins, if it is no capture and forces one soon, with the plies that takes.
pub fn key_move(tables: &Tables, position: &Position) -> Result<Option<(Move, u32)>, TableError> {
    let Some(verdict) = tables.probe(position)?.filter(|found| found.value() == Value::Win) else {
        return Ok(None);
    };
    let limit = if verdict.plies().is_some() { MOST_PLIES } else { MOST_SEARCHED_PLIES };
    if verdict.plies().is_some_and(|plies| plies > limit) {
        return Ok(None);
    }
    let ranking = tables.rank_moves(position)?.unwrap_or_default();
    let Some(&(key, _)) = ranking.first().filter(|(key, _)| !key.is_capture()) else {
        return Ok(None);
    };
    // A win that only the draw limit spoils would make a second solution for most players.
    if ranking.iter().any(|&(mv, verdict)| !is_same_step(mv, key) && verdict.value() > Value::Draw)
    {
        return Ok(None);
    }
    Ok(plies_with(tables, position, key, limit)?.map(|plies| (key, plies)))
}

/// The plies that the winning move `mv` takes to a capture or the end, if at most `limit`.
fn plies_with(
    tables: &Tables,
    position: &Position,
    mv: Move,
    limit: u32,
) -> Result<Option<u32>, TableError> {
    let next = position.after_unchecked(mv);
    if mv.is_capture() || next.outcome().is_some() {
        return Ok(Some(1));
    }
    let Some(rest) = limit.checked_sub(2).filter(|&rest| rest > 0) else { return Ok(None) };
    let mut longest = 0;
    for reply in next.legal_moves() {
        let Some(plies) = plies_to_win(tables, &next.after_unchecked(reply), rest)? else {
            return Ok(None);
        };
        longest = longest.max(plies);
    }
    Ok(Some(longest + 2))
}

/// As [`plies_with`], with the best move of a won position.
fn plies_to_win(
    tables: &Tables,
    position: &Position,
    limit: u32,
) -> Result<Option<u32>, TableError> {
    if position.in_hand(position.side_to_move()) == 0
        && let Some(plies) = tables.probe(position)?.and_then(Verdict::plies)
    {
        return Ok((plies <= limit).then_some(plies));
    }
    let mut moves = position.legal_moves().to_vec();
    moves.sort_by_key(|mv| !mv.is_capture());
    let mut fastest = None;
    for mv in moves {
        let limit = fastest.map_or(limit, |plies: u32| plies - 1);
        let next = position.after_unchecked(mv);
        let may_be_in_time =
            limit >= 3 || limit >= 1 && (mv.is_capture() || next.outcome().is_some());
        if may_be_in_time && tables.probe(&next)?.is_some_and(|reply| reply.value() == Value::Loss)
        {
            fastest = plies_with(tables, position, mv, limit)?.or(fastest);
        }
    }
    Ok(fastest)
}

/// The right moves of a won game that has a solution of `plies`, each with the best defence.
pub fn right_moves(
    tables: &Tables,
    analyst: &mut Analyst,
    game: &Game,
    plies: u32,
) -> Result<Answers, TableError> {
    let mut timed = Vec::new();
    for mv in best_moves(tables, game)? {
        timed.push((plies_with(tables, game.position(), mv, plies)?, mv));
    }
    timed.sort_by_key(|&(plies, _)| plies.unwrap_or(u32::MAX));
    let mut answers = Answers::default();
    for (plies, mv) in timed {
        // The tables cannot call a winning placement slow, so one that leaves the line solves too.
        let sequel = match plies {
            Some(plies @ 3..) => best_defence(tables, analyst, &after(game, mv), plies - 2)?,
            _ => None,
        };
        answers.accepted.push(Accepted { mv, sequel });
    }
    Ok(answers)
}

fn best_defence(
    tables: &Tables,
    analyst: &mut Analyst,
    game: &Game,
    limit: u32,
) -> Result<Option<(Move, Answers)>, TableError> {
    let mut timed = Vec::new();
    for reply in best_moves(tables, game)? {
        timed.push((plies_to_win(tables, &game.position().after_unchecked(reply), limit)?, reply));
    }
    let Some(longest) = timed.iter().filter_map(|&(plies, _)| plies).max() else { return Ok(None) };
    let stubborn = timed.into_iter().filter(|&(plies, _)| plies == Some(longest));
    let stubborn: Vec<Move> = stubborn.map(|(_, reply)| reply).collect();
    let Some(reply) = best_reply(analyst, game, &stubborn, &Control::new()) else {
        return Ok(None);
    };
    let answers = right_moves(tables, analyst, &after(game, reply), longest)?;
    Ok((!answers.accepted.is_empty()).then_some((reply, answers)))
}

fn best_moves(tables: &Tables, game: &Game) -> Result<Vec<Move>, TableError> {
    let ranking = tables.rank_moves(game.position())?.unwrap_or_default();
    let best = ranking.first().map(|&(_, verdict)| verdict);
    Ok(ranking
        .into_iter()
        .filter(|&(_, verdict)| Some(verdict) == best)
        .map(|(mv, _)| mv)
        .collect())
}

/// Adds every move that `answers` does not accept, with its result and the reply that shows it.
pub fn refute_other_moves(
    tables: &Tables,
    analyst: &mut Analyst,
    game: &Game,
    answers: &mut Answers,
) -> Result<(), TableError> {
    let ranking = tables.rank_moves(game.position())?.unwrap_or_default();
    for mv in game.position().legal_moves() {
        let verdict = ranking.iter().find(|(ranked, _)| *ranked == mv);
        let next = after(game, mv);
        match answers.accepted.iter_mut().find(|accepted| accepted.mv == mv) {
            Some(Accepted { sequel: Some((reply, later)), .. }) => {
                refute_other_moves(tables, analyst, &after(&next, *reply), later)?;
            }
            Some(_) => {}
            None => answers.refuted.extend(verdict.map(|(_, verdict)| Refuted {
                mv,
                result: verdict.result(),
                reply: best_reply(analyst, &next, &[], &Control::new()),
            })),
        }
    }
    Ok(())
}

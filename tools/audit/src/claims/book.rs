//! The opening book orders the moves by their values, under the draw limit if it counts that.
//!
//! A search of one node leaves the order to the book, and asking for every line shows all of it.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, ensure};
use fastrand::Rng;
use morris_core::internal::{RulesKey, state_of};
use morris_core::{Move, Position, Rules};
use morris_engine::internal::network::file::NetworkFile;
use morris_engine::internal::network::files_for;
use morris_engine::{Value, Verdict};

use crate::audit::Audit;
use crate::findings::{Fault, Finding};
use crate::players::{Budget, Player, Search};
use crate::truth::{Ranking, without_draw_limit};

const GAMES: usize = 3000;

pub fn check(audit: &Audit) -> Result<Vec<Finding>> {
    let Some((depth, counts_limit)) = book_depth(audit.rules)? else {
        ensure!(!audit.is_standard_game(), "the standard game has lost its opening book");
        return Ok(Vec::new());
    };
    let (mut random, mut seen) = (Rng::with_seed(audit.seed), HashSet::new());
    let mut cases = Vec::new();
    for _ in 0..audit.scaled(GAMES) {
        let game = random_game(audit.rules, &mut random).take(depth).enumerate();
        cases.extend(game.filter(|(_, position)| seen.insert(position.canonical())));
    }
    let player = Player::with_threads(1);
    let results = player.map(&cases, |engine, &(placed, position)| {
        let ranking = Ranking::of(&position, &audit.tables)?;
        let search = Search { position, budget: Budget::Nodes(1), lines: ranking.moves().len() };
        let report = search.run(engine, |_| {});
        // Telling a win from a draw takes the book's values after the replies.
        let best_known = if placed + 2 <= depth { Value::Win } else { Value::Draw };
        let result = if counts_limit { Verdict::result } else { without_draw_limit };
        let value = |mv: Move| result(ranking.verdict_on(mv)).min(best_known);
        let order: Vec<Move> = report.lines().iter().map(|line| line.first_move()).collect();
        let is_left_out = report.lines()[0].known().is_none() && have_both_lost_men(&position);
        let swapped = order.array_windows().find(|&&[first, next]| value(first) < value(next));
        Ok(swapped.filter(|_| !is_left_out).map(|&[first, next]| Fault {
            severity: u32::from(first == order[0]),
            text: format!(
                "{} | ranks {first} ({}) above {next} ({})",
                player.describe(search),
                value(first),
                value(next)
            ),
        }))
    })?;
    let results: Vec<_> = results.into_iter().collect::<Result<_>>()?;
    Ok(vec![Finding::always(format!("misordered moves, book of {depth} men placed"), results)])
}

/// Then a mill may be closed again sooner than the book reckons with.
fn have_both_lost_men(position: &Position) -> bool {
    let state = state_of(position);
    state.our_total().max(state.their_total()) < position.rules().men()
}

fn random_game(rules: Rules, random: &mut Rng) -> impl Iterator<Item = Position> {
    std::iter::successors(Some(Position::new(rules)), |position| {
        random.choice(position.legal_moves()).map(|mv| position.after_unchecked(mv))
    })
}

/// The most men placed in a position of the book, if these rules have one, and whether it counts
/// their draw limit.
fn book_depth(rules: Rules) -> Result<Option<(usize, bool)>> {
    let Some(name) = files_for(&rules).pop() else { return Ok(None) };
    let networks = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../morris-engine/networks");
    let file = NetworkFile::read(&std::fs::read(
        networks.join(name.trim_end_matches(".nnue")).join(name),
    )?)?;
    let book = file.book().filter(|_| file.key == RulesKey::of(&rules));
    Ok(book.and_then(|book| {
        // Whether the book has an answer does not depend on the network's logit.
        let is_held = |position: &Position| book.wins(state_of(position), &|_| 0).is_some();
        let held = random_game(rules, &mut Rng::with_seed(0)).take_while(is_held).count();
        Some((held.checked_sub(1)?, book.counts_limits_of(&rules)))
    }))
}

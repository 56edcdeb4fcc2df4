//! What the tables know of a position: its moves' values, and how soon the game can be ended.

use std::collections::HashMap;

use anyhow::{Context, Result};
use morris_core::{Color, Move, Position};
use morris_engine::tables::Tables;
use morris_engine::{Value, Verdict};

/// The verdict on every legal move of an unfinished position, the best first.
pub struct Ranking(Vec<(Move, Verdict)>);

impl Ranking {
    pub fn of(position: &Position, tables: &Tables) -> Result<Self> {
        let ranked = tables.rank_moves(position)?.filter(|ranked| !ranked.is_empty());
        ranked.map(Self).with_context(|| format!("the tables rank no moves in {position}"))
    }

    pub fn moves(&self) -> &[(Move, Verdict)] {
        &self.0
    }

    pub fn best(&self) -> (Move, Verdict) {
        self.0[0]
    }

    pub fn verdict_on(&self, mv: Move) -> Verdict {
        self.0.iter().find(|(ranked, _)| *ranked == mv).expect("the move is legal").1
    }
}

/// The value as it would be with no draw limit.
pub fn without_draw_limit(verdict: Verdict) -> Value {
    match verdict.value() {
        Value::CursedWin => Value::Win,
        Value::BlessedLoss => Value::Loss,
        value => value,
    }
}

/// Proves or refutes forced ends. The tables count only to the next capture, so this searches the
/// game's tree, and skips the moves that they show to be wrong or too slow.
pub struct MateProver<'a> {
    tables: &'a Tables,
    known: HashMap<(Position, Color, u32), bool>,
    rankings_left: u32,
}

impl<'a> MateProver<'a> {
    /// It ranks the moves of at most `rankings` positions, over all questions.
    pub fn new(tables: &'a Tables, rankings: u32) -> Self {
        Self { tables, known: HashMap::new(), rankings_left: rankings }
    }

    /// Whether `winner` can force the game's end within `plies`, or `None` if the work ran out.
    pub fn wins_within(
        &mut self,
        position: Position,
        winner: Color,
        plies: u32,
    ) -> Result<Option<bool>> {
        if plies <= 1 || position.outcome().is_some() || is_drawn_by_clock(&position) {
            return Ok(Some(wins_at_once(&position, winner, plies)));
        }
        if let Some(&known) = self.known.get(&(position, winner, plies)) {
            return Ok(Some(known));
        }
        let Some(left) = self.rankings_left.checked_sub(1) else { return Ok(None) };
        self.rankings_left = left;
        let winner_moves = position.side_to_move() == winner;
        let wanted = if winner_moves { Value::Win } else { Value::Loss };
        // One good move settles it for the side that has it.
        let mut wins = !winner_moves;
        for &(mv, verdict) in Ranking::of(&position, self.tables)?.moves() {
            let is_in_time = verdict.value() == wanted && verdict.plies().unwrap_or(0) <= plies;
            let next = position.after_unchecked(mv);
            let answer =
                if is_in_time { self.wins_within(next, winner, plies - 1)? } else { Some(false) };
            let Some(answer) = answer else { return Ok(None) };
            wins = answer;
            if wins == winner_moves {
                break;
            }
        }
        self.known.insert((position, winner, plies), wins);
        Ok(Some(wins))
    }
}

fn is_drawn_by_clock(position: &Position) -> bool {
    position.draw_limit().is_some_and(|limit| position.quiet_plies() >= limit)
}

/// Whether `winner` has won, or with a ply to spare wins by the next move.
fn wins_at_once(position: &Position, winner: Color, plies: u32) -> bool {
    if let Some(outcome) = position.outcome() {
        return outcome.winner() == Some(winner);
    }
    if plies == 0 || is_drawn_by_clock(position) {
        return false;
    }
    let moves = position.legal_moves();
    let wins = |&mv: &Move| wins_at_once(&position.after_unchecked(mv), winner, 0);
    if position.side_to_move() == winner { moves.iter().any(wins) } else { moves.iter().all(wins) }
}

#[cfg(test)]
mod tests {
    use morris_engine::tables::Solver;

    use super::*;

    /// With three men a side the next capture ends the game, so the tables have the answer.
    #[test]
    fn forced_ends_take_as_long_as_the_tables_say() {
        let dir = tempfile::tempdir().unwrap();
        Solver::new(dir.path()).with_max_men(3).solve().unwrap();
        let tables = Tables::open(dir.path()).unwrap();
        let start: Position = "....W..B/W....W.B/.......B w 0 0 0 24".parse().unwrap();
        let mut longest = 0;
        for mv in start.legal_moves() {
            let position = start.after_unchecked(mv);
            let verdict = tables.probe(&position).unwrap().unwrap();
            let Some(plies @ ..=5) = verdict.plies() else { continue };
            let winner = if verdict.value() == Value::Win { Color::Black } else { Color::White };
            let mut prover = MateProver::new(&tables, u32::MAX);
            let mut wins = |side, plies| prover.wins_within(position, side, plies).unwrap();
            assert_eq!([wins(winner, plies - 1), wins(winner, plies)], [Some(false), Some(true)]);
            assert_eq!(wins(!winner, plies), Some(false));
            longest = longest.max(plies);
        }
        assert!(longest >= 2);
        let mut idle = MateProver::new(&tables, 0);
        assert_eq!(idle.wins_within(start, Color::White, 3).unwrap(), None);
    }
}

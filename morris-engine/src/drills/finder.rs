//! Draws drills from the tables.

use std::collections::{HashSet, VecDeque};
use std::ops::RangeInclusive;

use fastrand::Rng;
use morris_core::internal::{State, bits, position_from};
use morris_core::{Move, Position, Rules};

use super::drill::Drill;
use super::material::Material;
use crate::tables::{TableError, Tables};
use crate::{Value, Verdict};

/// The random positions to try for one drill, before giving up on a side.
const MOST_TRIES: usize = 300_000;
/// A shorter win is a tactic, and a longer one leaves a player no slack under the 50-move rule.
const WIN_PLIES: RangeInclusive<u32> = 7..=41;
/// A draw is barely held only if some move loses this slowly, and so not in plain sight.
const SLOW_LOSS: u32 = 6;

/// An iterator over new drills, drawn at random from the tables. No two are mirror images.
///
/// The player has each side in turn, as long as that side gives drills. The iterator is empty unless
/// the tables hold the material with distances, and the goal is a win or a draw.
#[derive(Debug)]
pub struct DrillFinder {
    tables: Tables,
    rules: Rules,
    goal: Value,
    /// The player's men and the computer's.
    sides: VecDeque<(u32, u32)>,
    random: Rng,
    seen: HashSet<Position>,
}

impl DrillFinder {
    /// For the standard game, with seed 0.
    pub fn new(tables: Tables, material: Material, goal: Value) -> Self {
        let (more, fewer) = (material.more(), material.fewer());
        Self {
            tables,
            rules: Rules::default(),
            goal,
            sides: [(more, fewer), (fewer, more)].into(),
            random: Rng::with_seed(0),
            seen: HashSet::new(),
        }
    }

    /// Sets the rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Sets the seed. The same seed and tables give the same drills.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { random: Rng::with_seed(seed), ..self }
    }

    fn find(&mut self, (ours, theirs): (u32, u32)) -> Result<Option<Drill>, TableError> {
        if ours.max(theirs) > self.rules.men() {
            return Ok(None);
        }
        for _ in 0..MOST_TRIES {
            let us = self.random_men(ours, 0);
            let state = State::new(us, self.random_men(theirs, us), 0, 0);
            let position = position_from(state, self.rules, 0);
            let Some(verdict) = self.tables.probe(&position)? else { break };
            if verdict.value() == self.goal
                && self.is_worth_drilling(&position, verdict)?
                && self.seen.insert(position.canonical())
            {
                return Ok(Some(Drill { position, verdict }));
            }
        }
        Ok(None)
    }

    fn is_worth_drilling(&self, position: &Position, verdict: Verdict) -> Result<bool, TableError> {
        Ok(match verdict.value() {
            Value::Win => verdict.plies().is_some_and(|plies| WIN_PLIES.contains(&plies)),
            Value::Draw => self.tables.rank_moves(position)?.is_some_and(|it| is_barely_held(&it)),
            _ => false,
        })
    }

    fn random_men(&mut self, count: u32, taken: u32) -> u32 {
        let mut men = 0u32;
        while men.count_ones() < count {
            men |= 1 << self.random.u32(..bits::POINTS) & !taken;
        }
        men
    }
}

/// Whether at least half the moves lose, no capture holds, and the draw limit plays no part.
fn is_barely_held(ranked: &[(Move, Verdict)]) -> bool {
    let holds = |(_, verdict): &(Move, Verdict)| verdict.value() == Value::Draw;
    let (holding, others) = ranked.split_at(ranked.partition_point(holds));
    let loses_slowly = |(_, verdict): &(Move, Verdict)| {
        verdict.value() == Value::Loss && verdict.plies() >= Some(SLOW_LOSS)
    };
    holding.len() <= others.len()
        && holding.iter().all(|(mv, _)| !mv.is_capture())
        && others.first().is_some_and(loses_slowly)
}

impl Iterator for DrillFinder {
    type Item = Result<Drill, TableError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let side = self.sides.pop_front()?;
            if let Some(found) = self.find(side).transpose() {
                self.sides.extend(found.is_ok().then_some(side));
                return Some(found);
            }
        }
    }
}

//! Labels positions from the tables.

use std::collections::HashSet;

use anyhow::{Context, Result};
use fastrand::Rng;
use morris_core::internal::cpu::Cpu;
use morris_core::internal::state_of;
use morris_core::{Position, Rules};
use morris_engine::tables::Tables;
use morris_engine::{Value, Verdict};

use crate::network::inputs::{self, Inputs, Orientations};
use crate::network::model::Model;
use crate::network::scoring;
use crate::sample::{Sample, class_key};

/// The successors labelled at each position, which bounds the weight of flying.
const SUCCESSORS: usize = 14;

pub struct Teacher {
    tables: Tables,
    pub rules: Rules,
    pub excluded: HashSet<u64>,
}

pub struct Successor {
    pub position: Position,
    /// For the side that moved.
    pub value: Value,
    pub score: f32,
    /// To the next capture, in a decided position.
    pub plies: f32,
    pub sample: Option<usize>,
}

impl Teacher {
    pub fn new(tables: Tables, excluded: &[Position]) -> Result<Self> {
        let playable =
            excluded.iter().filter(|position| position.outcome().is_none()).map(state_of);
        let known = playable.filter(|&state| inputs::covers(state));
        let excluded = known.map(|state| class_key(Orientations::get().inputs(state))).collect();
        Ok(Self { tables, rules: Rules::default().with_draw_limit(None)?, excluded })
    }

    pub fn verdict(&self, position: &Position) -> Result<Verdict> {
        self.tables.probe(position)?.context("the tables must cover the whole game")
    }

    /// Labels the positions after some or all of the moves, and adds them to `samples`.
    pub fn successors<C: Cpu>(
        &self,
        cpu: C,
        model: &Model,
        position: &Position,
        random: &mut Rng,
        samples: &mut Vec<Sample>,
    ) -> Result<Vec<Successor>> {
        let mut moves = position.legal_moves();
        random.shuffle(&mut moves);
        let rate = |&mv| {
            let next = position.after_unchecked(mv);
            let state = state_of(&next);
            cpu.run(
                #[inline(always)]
                || match next.outcome() {
                    Some(_) => (1000, next, None),
                    None => {
                        let inputs = Orientations::get().inputs(state);
                        (-scoring::score(model.outputs(cpu, inputs), state), next, Some(inputs))
                    }
                },
            )
        };
        let mut rated: Vec<_> = moves.iter().map(rate).collect();
        if rated.len() > SUCCESSORS {
            // The likeliest moves must be among them, or the game could not keep its value.
            let (_, likely) = rated.split_at_mut(SUCCESSORS / 2);
            likely.sort_by_key(|&(score, ..)| -score);
            rated.truncate(SUCCESSORS);
        }
        let label = |(score, position, inputs): (i32, Position, Option<Inputs>)| {
            let verdict = self.verdict(&position)?;
            let sample = inputs.map(|_| samples.len());
            samples.extend(inputs.map(|inputs| Sample::new(inputs, verdict, state_of(&position))));
            let plies =
                if position.quiet_plies() == 0 { 0 } else { verdict.plies().unwrap_or(100) } as f32;
            Ok(Successor { position, plies, value: -verdict.value(), score: score as f32, sample })
        };
        rated.into_iter().map(label).collect()
    }
}

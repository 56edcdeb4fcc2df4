//! Makes training samples: games steered by the network so far, labelled by the tables.
//!
//! A search meets sound lines and every move that branches off them. So the games mostly keep
//! their value, and each position on the way gives its successors as samples too.

use std::collections::HashSet;

use anyhow::{Context, Result};
use fastrand::Rng;
use morris_core::internal::cpu::Cpu;
use morris_core::internal::{State, position_from, state_of};
use morris_core::{Position, Rules};
use morris_engine::tables::Tables;
use morris_engine::{Value, Verdict};

use crate::network::inputs::{self, Inputs, Orientations};
use crate::network::model::Model;
use crate::network::scoring;

/// The successors labelled at each position, which bounds the weight of flying.
const SUCCESSORS: usize = 14;
/// How much of the opponent's risk one ply later counts towards the pressure now.
const PRESSURE_DISCOUNT: f32 = 0.8;
/// One symmetry class in this many is kept for validation.
const VALIDATION_SHARE: u64 = 64;

#[derive(Clone, Copy)]
pub struct Sample {
    pub inputs: Inputs,
    pub value: Value,
    /// The progress of a decided position or the pressure in a drawn one, where known.
    pub extra: Option<f32>,
}

impl Sample {
    fn new(inputs: Inputs, verdict: Verdict, state: State) -> Self {
        let has_progress = verdict.value() != Value::Draw && state.our_hand() == 0;
        let progress = 1.0 - (verdict.plies().unwrap_or(100) as f32 / 100.0).sqrt();
        Self { inputs, value: verdict.value(), extra: has_progress.then_some(progress) }
    }

    /// The inputs are the same for all images of a position, and so is this.
    pub fn is_for_validation(&self) -> bool {
        (class_key(self.inputs) >> 32).is_multiple_of(VALIDATION_SHARE)
    }
}

fn class_key(inputs: Inputs) -> u64 {
    let mix = |key: u64, row: u16| {
        (key ^ key >> 31 ^ u64::from(row) << 8).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    };
    inputs.rows.into_iter().fold(inputs.stage.into(), mix)
}

pub struct Teacher {
    tables: Tables,
    rules: Rules,
    excluded: HashSet<u64>,
}

struct Successor {
    position: Position,
    /// For the side that moved.
    value: Value,
    score: f32,
    sample: Option<usize>,
}

impl Teacher {
    pub fn new(tables: Tables, excluded: &[Position]) -> Result<Self> {
        let playable =
            excluded.iter().filter(|position| position.outcome().is_none()).map(state_of);
        let known = playable.filter(|&state| inputs::covers(state));
        let excluded = known.map(|state| class_key(Orientations::get().inputs(state))).collect();
        Ok(Self { tables, rules: Rules::default().with_draw_limit(None)?, excluded })
    }

    pub fn samples<C: Cpu>(
        &self,
        cpu: C,
        model: &Model,
        count: usize,
        seed: u64,
    ) -> Result<Vec<Sample>> {
        let (mut random, mut samples) = (Rng::with_seed(seed), Vec::with_capacity(count + 2000));
        while samples.len() < count {
            self.play(cpu, model, &mut random, &mut samples)?;
        }
        samples.retain(|sample| !self.excluded.contains(&class_key(sample.inputs)));
        Ok(samples)
    }

    fn verdict(&self, position: &Position) -> Result<Verdict> {
        self.tables.probe(position)?.context("the tables must cover the whole game")
    }

    fn play<C: Cpu>(
        &self,
        cpu: C,
        model: &Model,
        random: &mut Rng,
        samples: &mut Vec<Sample>,
    ) -> Result<()> {
        let from_the_start = random.f32() < 0.6;
        let mut position = if from_the_start { self.opening(random) } else { self.ending(random) };
        let plies = if from_the_start { random.u32(14..70) } else { random.u32(4..30) };
        let (temperature, slips) = (4.0 + 40.0 * random.f32().powi(2), 0.2 * random.f32().powi(2));
        // For each position played: its sample, and the share of its moves that lose a draw.
        let mut line = Vec::new();
        let mut sample = None;
        for _ in 0..plies {
            let successors = self.successors(cpu, model, &position, random, samples)?;
            let Some(best) = successors.iter().map(|next| next.value).max() else { break };
            let losing = successors.iter().filter(|next| next.value < best).count();
            line.push((
                sample,
                (best == Value::Draw).then(|| losing as f32 / successors.len() as f32),
            ));

            // A decided game returns to a draw sooner, as close positions teach the most.
            let slip = random.f32()
                < if best == Value::Win && from_the_start { slips + 0.1 } else { slips };
            let spread = if slip { 150.0 } else { temperature };
            let mut appeal =
                |next: &Successor| next.score - spread * (-random.f32().max(1e-6).ln()).ln();
            let allowed = successors.iter().filter(|next| slip || next.value == best);
            let rated = allowed.map(|next| (appeal(next), next));
            let Some((_, next)) = rated.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            (position, sample) = (next.position, next.sample);
        }
        let mut pressure = None;
        for (sample, risk) in line.into_iter().rev() {
            let later = pressure;
            pressure = risk.map(|risk| -risk - PRESSURE_DISCOUNT * later.unwrap_or(0.0));
            if let Some(sample) =
                sample.filter(|&sample| later.is_some() && samples[sample].value == Value::Draw)
            {
                samples[sample].extra = pressure;
            }
        }
        Ok(())
    }

    /// Labels the positions after some or all of the moves, and adds them to `samples`.
    fn successors<C: Cpu>(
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
            Ok(Successor { position, value: -verdict.value(), score: score as f32, sample })
        };
        rated.into_iter().map(label).collect()
    }

    /// A few men placed at random, which cannot yet have closed a mill.
    fn opening(&self, random: &mut Rng) -> Position {
        let placed = [0, 2, 3, 3, 4, 4, 4, 4][random.usize(..8)];
        let (ours, theirs) = (placed / 2, placed - placed / 2);
        self.scatter(random, (ours, theirs), (9 - ours, 9 - theirs))
    }

    /// Any material, but mostly such as leaves the result open.
    fn ending(&self, random: &mut Rng) -> Position {
        loop {
            let (ours, theirs) = (random.u32(3..=9), random.u32(3..=9));
            let is_open = ours.abs_diff(theirs) <= 2 && ours + theirs <= 14
                || ours.min(theirs) == 3 && ours + theirs <= 11;
            if is_open || random.f32() < 0.2 {
                return self.scatter(random, (ours, theirs), (0, 0));
            }
        }
    }

    fn scatter(&self, random: &mut Rng, men: (u32, u32), hands: (u32, u32)) -> Position {
        let mut points: [u32; 24] = std::array::from_fn(|point| 1 << point);
        random.shuffle(&mut points);
        let (us, them) = points[..(men.0 + men.1) as usize].split_at(men.0 as usize);
        position_from(
            State::new(us.iter().sum(), them.iter().sum(), hands.0, hands.1),
            self.rules,
            0,
        )
    }
}

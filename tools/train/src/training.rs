//! The rounds of training: one thread learns from the last round's samples while the others make
//! the next.

use std::collections::{HashSet, VecDeque};
use std::fmt;
use std::time::Instant;

use anyhow::Result;
use fastrand::Rng;
use morris_core::Rules;
use morris_core::internal::cpu::Cpu;
use morris_engine::internal::network::book::position_hash;
use morris_engine::internal::network::inputs::StageMap;
use morris_engine::internal::network::model::{LARGE, Layers, Model, SMALL};
use morris_engine::tables::Tables;
use rayon::prelude::*;

use crate::dense::BATCH;
use crate::games::TrainingGames;
use crate::labels::Labeller;
use crate::learner::{Learner, Weights};
use crate::sample::{Labelled, Sample};

/// A round's positions come in this many seeded parts, so that the threads cannot change them.
const PARTS_PER_ROUND: usize = 16;
const POSITIONS_PER_PART: usize = 1 << 16;
/// The rounds in which a sample is learned from. Making one costs more than that.
const USES_PER_SAMPLE: usize = 2;
const ROUNDS_PER_REPORT: u64 = 10;

/// Which of a file's two networks is trained.
pub trait Pupil<const BLOCKS: usize>: Sync {
    /// The stages that it has, of those of the whole game.
    fn stages(&self, all: StageMap) -> StageMap;

    /// The networks that play, once it has these weights.
    fn model<'a>(&'a self, weights: &'a Weights<BLOCKS>, map: StageMap) -> Model<'a>;
}

pub struct SmallAlone;

impl Pupil<SMALL> for SmallAlone {
    fn stages(&self, all: StageMap) -> StageMap {
        all
    }

    fn model<'a>(&'a self, weights: &'a Weights<SMALL>, map: StageMap) -> Model<'a> {
        Model { small: weights.layers(), large: None, map }
    }
}

pub struct LargeBeside<'a>(pub Layers<'a, SMALL>);

impl Pupil<LARGE> for LargeBeside<'_> {
    fn stages(&self, all: StageMap) -> StageMap {
        all.crowded()
    }

    fn model<'a>(&'a self, weights: &'a Weights<LARGE>, map: StageMap) -> Model<'a> {
        Model { small: self.0, large: Some(weights.layers()), map }
    }
}

pub struct Training<'a, C> {
    pub cpu: C,
    pub tables: &'a Tables,
    /// With no draw limit.
    pub rules: Rules,
    /// The hashes of the positions never to learn from.
    pub excluded: HashSet<u64>,
    pub book: u32,
    pub book_share: f32,
    /// The share of the full learning rates at the start. It falls evenly to nothing.
    pub rate: f32,
    pub rounds: u64,
}

impl<C: Cpu> Training<'_, C> {
    /// Calls `save` with the networks so far after each report.
    pub fn run<const BLOCKS: usize>(
        &self,
        pupil: &impl Pupil<BLOCKS>,
        learner: &mut Learner<BLOCKS>,
        random: &mut Rng,
        save: impl Fn(Model) -> Result<()>,
    ) -> Result<()> {
        let map = StageMap::new(&self.rules);
        let (started, cpu) = (Instant::now(), self.cpu);
        let (mut waiting, mut recent) = (Vec::new(), VecDeque::new());
        let mut accuracy = Accuracy::default();
        for round in 0..self.rounds {
            let weights = cpu.run(
                #[inline(always)]
                || learner.quantised(),
            );
            let seeds: Vec<u64> = (0..PARTS_PER_ROUND).map(|_| random.u64(..)).collect();
            let share = self.rate * (1.0 - round as f32 / self.rounds as f32);
            let learn = || {
                self.learn(learner, batches(recent.iter().flatten(), &mut waiting, random), share)
            };
            let model = pupil.model(&weights, map);
            let part = |&seed| self.samples(model, pupil.stages(map), seed);
            let ((), parts) = rayon::join(learn, || {
                seeds.par_iter().with_max_len(1).map(part).collect::<Result<Vec<_>>>()
            });
            let (fresh, validation): (Vec<_>, Vec<_>) = parts?.into_iter().unzip();
            recent.push_front(fresh.concat());
            recent.truncate(USES_PER_SAMPLE);
            validation.iter().flatten().for_each(|position| accuracy.add(position));
            if round % ROUNDS_PER_REPORT == 0 || round + 1 == self.rounds {
                eprintln!("round {round}, {} s: {accuracy}", started.elapsed().as_secs());
                accuracy = Accuracy::default();
                save(model)?;
            }
        }
        let last = batches(recent.iter().take(1).flatten(), &mut waiting, random);
        self.learn(learner, last, self.rate / self.rounds as f32);
        Ok(())
    }

    fn learn<const BLOCKS: usize>(
        &self,
        learner: &mut Learner<BLOCKS>,
        batches: Vec<Box<[Sample; BATCH]>>,
        share_of_rates: f32,
    ) {
        for batch in batches {
            self.cpu.run(
                #[inline(always)]
                || learner.learn(self.cpu, &batch, share_of_rates),
            );
        }
    }

    /// The samples to learn from, and the positions to validate on.
    fn samples(
        &self,
        model: Model,
        stages: StageMap,
        seed: u64,
    ) -> Result<(Vec<Sample>, Vec<Labelled>)> {
        let labeller = Labeller::new(self.cpu, model, self.tables, self.rules)?;
        let mut games = TrainingGames {
            labeller,
            random: Rng::with_seed(seed),
            book: self.book,
            book_share: self.book_share,
            is_crowded: model.large.is_some(),
        };
        let (mut samples, mut validation, mut count) = (Vec::new(), Vec::new(), 0);
        while count < POSITIONS_PER_PART {
            games.play_one()?;
            count += games.labeller.labelled.len();
            self.cpu.run(
                #[inline(always)]
                || {
                    for position in games.labeller.labelled.drain(..) {
                        if position.is_for_validation() {
                            validation.extend(stages.stage(position.state).map(|_| position));
                        } else if let Some(sample) = position.sample(stages, &mut games.random)
                            && !self.excluded.contains(&position_hash(position.state))
                        {
                            samples.push(sample);
                        }
                    }
                },
            );
        }
        Ok((samples, validation))
    }
}

/// Sorts the samples into batches of one stage. What is left over waits for the next round.
fn batches<'a>(
    samples: impl Iterator<Item = &'a Sample>,
    waiting: &mut Vec<Vec<Sample>>,
    random: &mut Rng,
) -> Vec<Box<[Sample; BATCH]>> {
    for sample in samples {
        let stage = usize::from(sample.stage);
        waiting.resize_with(waiting.len().max(stage + 1), Vec::new);
        waiting[stage].push(*sample);
    }
    let mut batches = Vec::new();
    for samples in waiting {
        random.shuffle(samples);
        batches.extend(samples.as_chunks::<BATCH>().0.iter().map(|batch| Box::new(*batch)));
        samples.drain(..samples.len() / BATCH * BATCH);
    }
    random.shuffle(&mut batches);
    batches
}

/// How the network does on the classes that it never trains on: while placing, and after.
#[derive(Default)]
struct Accuracy([Totals; 2]);

#[derive(Default)]
struct Totals {
    count: f64,
    entropy: f64,
    right: f64,
}

impl Accuracy {
    fn add(&mut self, position: &Labelled) {
        let [win, loss] = position.chances_of_truth().map(f64::from);
        let totals = &mut self.0[usize::from(position.state.our_hand() == 0)];
        totals.count += 1.0;
        totals.entropy -= (win * loss).max(1e-6).ln();
        totals.right += f64::from(win.min(loss) > 0.5);
    }
}

impl fmt::Display for Accuracy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [placing, moving] = self.0.each_ref().map(|Totals { count, entropy, right }| {
            format!(
                "{:.4} entropy, {:.1}% right of {count}",
                entropy / count,
                100.0 * right / count
            )
        });
        write!(f, "placing {placing}; moving {moving}")
    }
}

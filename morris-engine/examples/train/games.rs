//! Makes training samples: games steered by the network so far, labelled by the tables.
//!
//! A search meets sound lines and every move that branches off them. So the games mostly keep
//! their value, and each position on the way gives its successors as samples too.

use anyhow::Result;
use fastrand::Rng;
use morris_core::Position;
use morris_core::internal::cpu::Cpu;
use morris_core::internal::{State, position_from};
use morris_engine::Value;

use crate::network::model::Model;
use crate::sample::{Sample, class_key};
use crate::teacher::{Successor, Teacher};

/// How much of the opponent's risk one ply later counts towards the pressure now.
const PRESSURE_DISCOUNT: f32 = 0.8;
/// The share of games that practise a slow win.
const SLOW_WIN_SHARE: f32 = 0.2;
/// The material of the slow wins that are practised. Six against four is by far the hardest.
const SLOW_ENDINGS: [(u32, u32); 10] =
    [(6, 4), (6, 4), (6, 4), (6, 4), (6, 4), (6, 4), (7, 4), (6, 5), (7, 5), (7, 3)];

impl Teacher {
    pub fn samples<C: Cpu>(
        &self,
        cpu: C,
        model: &Model,
        count: usize,
        seed: u64,
    ) -> Result<Vec<Sample>> {
        let (mut random, mut samples) = (Rng::with_seed(seed), Vec::with_capacity(count + 2000));
        while samples.len() < count {
            if random.f32() < SLOW_WIN_SHARE {
                self.finish(cpu, model, &mut random, &mut samples)?;
            } else {
                self.play(cpu, model, &mut random, &mut samples)?;
            }
        }
        samples.retain(|sample| !self.excluded.contains(&class_key(sample.inputs)));
        Ok(samples)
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
            let appeal =
                |next: &Successor| next.score - spread * (-random.f32().max(1e-6).ln()).ln();
            let Some(next) = choose(&successors, best, slip, appeal) else { break };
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

    /// Plays out a slow win against a stubborn defence. Such wins run through narrow corridors of
    /// positions, which other games hardly meet.
    fn finish<C: Cpu>(
        &self,
        cpu: C,
        model: &Model,
        random: &mut Rng,
        samples: &mut Vec<Sample>,
    ) -> Result<()> {
        let men = SLOW_ENDINGS[random.usize(..SLOW_ENDINGS.len())];
        let mut position = loop {
            let position = self.scatter(random, men, (0, 0));
            let verdict = self.verdict(&position)?;
            if verdict.value() == Value::Win && verdict.plies().is_none_or(|plies| plies > 12) {
                break position;
            }
        };
        let (guidance, sloppiness) = (random.f32(), 20.0 * random.f32().powi(2));
        for _ in 0..50 {
            let successors = self.successors(cpu, model, &position, random, samples)?;
            let Some(best) = successors.iter().map(|next| next.value).max() else { break };
            let (is_guided, slip) = (random.f32() < guidance, random.f32() < 0.06);
            let appeal = |next: &Successor| match best {
                Value::Loss => next.plies + sloppiness * random.f32(),
                Value::Win if slip => next.score + 600.0 * random.f32(),
                Value::Win if is_guided => -next.plies,
                _ => next.score + 8.0 * random.f32(),
            };
            let Some(next) = choose(&successors, best, slip, appeal) else { break };
            position = next.position;
            if best == Value::Draw && random.f32() < 0.15 {
                break;
            }
        }
        Ok(())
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

/// The most appealing successor: of those that keep the `best` value, or after a `slip` of all.
fn choose(
    successors: &[Successor],
    best: Value,
    slip: bool,
    mut appeal: impl FnMut(&Successor) -> f32,
) -> Option<&Successor> {
    let allowed = successors.iter().filter(|next| slip || next.value == best);
    let rated = allowed.map(|next| (appeal(next), next));
    rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, next)| next)
}

//! Trains the evaluation network from the solved game. `docs/training.md` explains how.

mod dense;
mod games;
mod network;
mod sample;
mod student;
mod teacher;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Parser;
use fastrand::Rng;
use morris_core::Position;
use morris_core::internal::cpu::{Avx2, Cpu, Portable};
use morris_engine::Value;
use morris_engine::tables::Tables;
use rayon::prelude::*;

use network::inputs::STAGES;
use network::model::{ACTIVE, Model, WEIGHT_BITS};
use network::scoring::{LOSS, WIN};
use sample::Sample;
use student::{BATCH, Student, logistic};
use teacher::Teacher;

/// A round's samples come in this many seeded parts, so that the threads cannot change them.
const PARTS_PER_ROUND: u64 = 16;
const SAMPLES_PER_PART: usize = 1 << 16;

/// Trains the evaluation network.
#[derive(Parser)]
struct Args {
    /// The tables of the whole game, with distances
    #[arg(long)]
    tables: PathBuf,
    /// A file of test positions, which are kept out of training with all their images
    #[arg(long)]
    exclude: PathBuf,
    /// Where the weights go
    #[arg(long)]
    out: PathBuf,
    /// Rounds of a million fresh samples
    #[arg(long, default_value_t = 500)]
    rounds: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The most memory for unpacked tables
    #[arg(long, default_value_t = 9000)]
    cache_megabytes: usize,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let tables = Tables::open_with_cache(&args.tables, args.cache_megabytes)?;
    let teacher = Teacher::new(tables, &read_positions(&args.exclude)?)?;
    let model = match Avx2::detect() {
        Some(cpu) => train(cpu, &teacher, &args)?,
        None => train(Portable, &teacher, &args)?,
    };
    fs::write(&args.out, bytemuck::bytes_of(&*model))
        .with_context(|| args.out.display().to_string())
}

/// The first column of a tab-separated file with a heading.
fn read_positions(path: &Path) -> Result<Vec<Position>> {
    let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
    let fields = text
        .lines()
        .skip(1)
        .filter_map(|line| line.split('\t').next())
        .filter(|field| !field.is_empty());
    fields
        .map(|field| field.parse().with_context(|| format!("{}: {field}", path.display())))
        .collect()
}

/// One thread learns from the last round's samples while the others make the next.
fn train<C: Cpu>(cpu: C, teacher: &Teacher, args: &Args) -> Result<Box<Model>> {
    let (started, mut random) = (Instant::now(), Rng::with_seed(args.seed));
    let mut student = Student::new(&mut random);
    let (mut waiting, mut fresh) = (vec![Vec::new(); STAGES], Vec::new());
    for round in 0..=args.rounds {
        let model = student.quantise();
        let seeds: Vec<u64> = (0..PARTS_PER_ROUND).map(|_| random.u64(..)).collect();
        let pace = 1.0 - round as f32 / (args.rounds + 1) as f32;
        let learn = || {
            for batch in batches(&fresh, &mut waiting, &mut random) {
                cpu.run(
                    #[inline(always)]
                    || student.learn(&batch, pace),
                );
            }
        };
        let part = |&seed| teacher.samples(cpu, &model, SAMPLES_PER_PART, seed);
        let ((), next) = rayon::join(learn, || {
            seeds.par_iter().with_max_len(1).map(part).collect::<Result<Vec<_>>>()
        });
        fresh = next?;
        if round % 10 == 0 || round == args.rounds {
            eprintln!(
                "round {round}, {} s: {}",
                started.elapsed().as_secs(),
                validate(cpu, &model, &fresh)
            );
        }
    }
    Ok(student.quantise())
}

/// Sorts the training samples into batches of one stage. What is left over waits for the next round.
fn batches(
    fresh: &[Vec<Sample>],
    waiting: &mut [Vec<Sample>],
    random: &mut Rng,
) -> impl Iterator<Item = [Sample; BATCH]> + use<> {
    for sample in fresh.iter().flatten().filter(|sample| !sample.is_for_validation()) {
        waiting[usize::from(sample.inputs.stage)].push(*sample);
    }
    let mut batches: Vec<Box<[Sample; BATCH]>> = Vec::new();
    for samples in waiting {
        random.shuffle(samples);
        let (whole, rest) = samples.as_chunks::<BATCH>();
        batches.extend(whole.iter().map(|batch| Box::new(*batch)));
        *samples = rest.to_vec();
    }
    random.shuffle(&mut batches);
    batches.into_iter().map(|batch| *batch)
}

/// How the quantised network does on the classes that it never trains on.
fn validate<C: Cpu>(cpu: C, model: &Model, samples: &[Vec<Sample>]) -> String {
    let mut totals = [(0.0, 0.0, 0.0); 2];
    for sample in samples.iter().flatten().filter(|sample| sample.is_for_validation()) {
        let outputs = model.outputs(cpu, sample.inputs);
        let truth = |head, value| {
            let chance = logistic(outputs[head] as f32 / (ACTIVE << WEIGHT_BITS) as f32);
            if sample.value == value { chance } else { 1.0 - chance }
        };
        let (win, loss) = (truth(WIN, Value::Win), truth(LOSS, Value::Loss));
        let (count, entropy, right) = &mut totals[usize::from(sample.inputs.stage >= 18)];
        *count += 1.0;
        *entropy -= (win * loss).max(1e-6).ln();
        *right += f32::from(win.min(loss) > 0.5);
    }
    let [placing, moving] = totals.map(|(count, entropy, right)| {
        format!("{:.4} entropy, {:.1}% right of {count}", entropy / count, 100.0 * right / count)
    });
    format!("placing {placing}; moving {moving}")
}

//! `--count`: positions drawn from games.

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};

use anyhow::ensure;
use fastrand::Rng;
use indicatif::ProgressBar;
use morris_core::internal::State;
use rayon::prelude::*;

use super::games::GameSource;
use super::labels::ExtraColumns;
use super::symmetry_class;

/// Games played side by side. The output does not depend on it.
const BATCH: usize = 16;
/// After this many games in a row with nothing new, the positions asked for count as used up.
const MAX_FRUITLESS_GAMES: u32 = 2000;

/// Writes `count` positions whose symmetry classes are not in `seen`.
pub fn write(
    source: &GameSource,
    count: u32,
    mut random: Rng,
    mut seen: HashSet<State>,
    columns: &ExtraColumns,
) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{}", columns.header())?;
    let progress = ProgressBar::new(count.into());
    let (mut written, mut fruitless_games) = (0, 0);
    while written < count && fruitless_games < MAX_FRUITLESS_GAMES {
        let seeds: Vec<Rng> = (0..BATCH).map(|_| random.fork()).collect();
        let samples: Vec<_> = seeds.into_par_iter().map(|seed| source.sample(seed)).collect();
        for sample in samples {
            fruitless_games += 1;
            for labelled in sample? {
                if written < count && seen.insert(symmetry_class(&labelled.position)) {
                    writeln!(out, "{}", columns.row(&labelled))?;
                    (written, fruitless_games) = (written + 1, 0);
                }
            }
        }
        progress.set_position(written.into());
    }
    progress.finish_and_clear();
    out.flush()?;
    ensure!(
        written == count,
        "found only {written} of {count} such positions: {MAX_FRUITLESS_GAMES} more games gave no \
         new one. --all with --material lists every position of an ending"
    );
    Ok(())
}

//! `--all`: every position of the chosen materials, written as it is found.

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};

use anyhow::Context;
use indicatif::ProgressBar;
use morris_core::internal::State;
use morris_core::{Position, Rules};
use morris_engine::Verdict;
use morris_engine::tables::Tables;
use rayon::prelude::*;

use super::labels::{ExtraColumns, LabelledPosition};
use super::selection::Selection;
use super::symmetry_class;
use crate::output::note;

/// Positions labelled side by side. With the tables' cache, this bounds the memory.
const BATCH: usize = 1 << 14;

pub fn write(
    rules: Rules,
    tables: &Tables,
    selection: &Selection,
    excluded: &HashSet<State>,
    columns: &ExtraColumns,
) -> anyhow::Result<()> {
    let (counts, mut endings, mut total) = (tables.counts_for(rules)?, Vec::new(), 0);
    for material in selection.endings(rules) {
        let ending = tables.ending(rules, material.mover, material.opponent);
        let (ending, counts) = ending.zip(material.find_in(&counts)).with_context(|| {
            let men = material.mover.max(material.opponent);
            format!("the tables do not reach {material}: `morris solve --max-men {men}` adds it")
        })?;
        let with_value = selection.count_with_value(counts);
        endings.extend((with_value > 0).then_some(ending));
        total += with_value;
    }
    let row = |&(position, verdict): &(Position, Verdict)| {
        let ranked = tables.rank_moves(&position)?;
        let ranked = ranked.context("the tables have a gap: `morris tables verify` names it")?;
        let labelled = LabelledPosition::with_value(position, verdict.value(), ranked);
        let is_wanted = selection.accepts(&labelled)
            && (excluded.is_empty() || !excluded.contains(&symmetry_class(&position)));
        anyhow::Ok(is_wanted.then(|| columns.row(&labelled)))
    };

    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{}", columns.header())?;
    let (progress, mut is_empty) = (ProgressBar::new(total), true);
    let mut positions = endings.into_iter().flat_map(|ending| ending.positions()).filter(|found| {
        found.as_ref().map_or(true, |(_, verdict)| selection.has_value(verdict.value()))
    });
    loop {
        let batch = positions.by_ref().take(BATCH).collect::<Result<Vec<_>, _>>()?;
        if batch.is_empty() {
            break;
        }
        let rows = batch.par_iter().map(row).collect::<anyhow::Result<Vec<_>>>()?;
        for row in rows.into_iter().flatten() {
            writeln!(out, "{row}")?;
            is_empty = false;
        }
        progress.inc(batch.len() as u64);
    }
    progress.finish_and_clear();
    out.flush()?;
    if is_empty {
        note("no position meets the request, so the list is empty");
    }
    Ok(())
}

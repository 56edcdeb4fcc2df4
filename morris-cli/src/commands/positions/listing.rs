//! `--all`: every position of the chosen materials, written as it is found.

use std::collections::HashSet;
use std::io::{self, Write};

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

/// Positions scanned between two writes. With the tables' cache, this bounds the memory.
const BATCH: usize = 1 << 14;

pub fn write(
    rules: Rules,
    tables: &Tables,
    selection: &Selection,
    excluded: &HashSet<State>,
    columns: &ExtraColumns,
) -> anyhow::Result<()> {
    let (counts, mut endings) = (tables.counts_for(rules)?, Vec::new());
    for material in selection.endings(rules) {
        let ending = tables.ending(rules, material.mover, material.opponent);
        let (ending, counts) = ending.zip(material.find_in(&counts)).with_context(|| {
            let men = material.mover.max(material.opponent);
            format!("the tables do not reach {material}: `morris solve --max-men {men}` adds it")
        })?;
        let size = counts.wins + counts.losses + counts.draws;
        endings.push((ending, size, selection.count_with_value(counts)));
    }
    let row = |&(position, verdict): &(Position, Verdict)| {
        let ranked = tables.rank_moves(&position)?;
        let ranked = ranked.context("the tables have a gap: `morris tables verify` names it")?;
        let labelled = LabelledPosition::with_value(position, verdict.value(), ranked);
        let is_wanted = selection.accepts(&labelled)
            && (excluded.is_empty() || !excluded.contains(&symmetry_class(&position)));
        anyhow::Ok(is_wanted.then(|| columns.row(&labelled)))
    };

    let mut out = io::stdout().lock();
    writeln!(out, "{}", columns.header())?;
    let progress = ProgressBar::new(endings.iter().map(|(_, size, _)| size).sum());
    let mut is_empty = true;
    for (ending, size, mut left_to_find) in endings {
        let (mut positions, end) = (ending.positions(), progress.position() + size);
        while left_to_find > 0 {
            let mut batch = positions.by_ref().take(BATCH).collect::<Result<Vec<_>, _>>()?;
            if batch.is_empty() {
                break;
            }
            batch.retain(|(_, verdict)| selection.has_value(verdict.value()));
            left_to_find = left_to_find.saturating_sub(batch.len() as u64);
            let rows = batch.par_iter().filter_map(|found| row(found).transpose());
            let rows = rows.collect::<anyhow::Result<Vec<_>>>()?;
            if !rows.is_empty() {
                is_empty = false;
                progress.suspend(|| writeln!(out, "{}", rows.join("\n")))?;
            }
            progress.inc(BATCH as u64);
        }
        progress.set_position(end);
    }
    progress.finish_and_clear();
    if is_empty {
        note("no position meets the request, so the list is empty");
    }
    Ok(())
}

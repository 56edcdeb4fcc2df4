//! Builds the opening book: what must be stored for the network to be right on every position.

use anyhow::{Context, Result};
use morris_core::internal::bits::{ALL, SYMMETRIES, indices, transform};
use morris_core::internal::cpu::Cpu;
use morris_core::internal::{RulesKey, State, movegen};
use morris_core::{Position, Rules};
use morris_engine::internal::network::book::{
    BookHeader, BookShard, CONFIDENCES, MOST_CHECKS, PADDING_BYTES, confidence, is_in_book,
    is_stored, position_code, position_hash, shard_of,
};
use morris_engine::internal::network::model::Model;
use morris_engine::internal::network::scoring::WIN;
use morris_engine::tables::{Coverage, Tables};
use rayon::prelude::*;

use crate::labels::TOO_FEW_TABLES;
use crate::ribbon::{Ribbon, Wanted};

/// Longer shards need more spare bits to have a solution, and shorter ones more offsets.
const BITS_PER_SHARD: f64 = 8000.0;

#[derive(Clone, Copy)]
#[repr(C, packed)]
struct BookPosition {
    hash: u64,
    confidence: u8,
    is_wrong: bool,
}

/// It lists the wins that the draw limit of `rules` spoils, if the tables know them.
pub fn build<C: Cpu>(
    cpu: C,
    model: Model,
    tables: &Tables,
    rules: Rules,
    placements: u32,
) -> Result<Vec<u8>> {
    let knows_limit = tables.coverage(&Position::new(rules)) == Coverage::Exact;
    let rules = if knows_limit { rules } else { rules.with_draw_limit(None)? };
    let (mut entries, mut cursed) = (Vec::new(), Vec::new());
    for placed in
        (0..=placements.min(2 * rules.men() - 2)).filter(|&placed| is_stored(placed, placements))
    {
        let sizes = (0..=placed / 2).flat_map(|size| subsets(ALL, size));
        let is_least = |&men: &u32| (1..SYMMETRIES).all(|symmetry| transform(men, symmetry) >= men);
        let classes: Vec<u32> = sizes.filter(is_least).collect();
        let judge = |&us: &u32| judge_class(cpu, model, tables, rules, placed, us);
        for (judged, spoiled) in classes.par_iter().map(judge).collect::<Result<Vec<_>>>()? {
            entries.extend(judged);
            cursed.extend(spoiled);
        }
        eprintln!(
            "book: {} positions up to {placed} placed, {:.0} bytes, {} cursed wins",
            entries.len(),
            plan(&entries).1 / 8.0,
            cursed.len()
        );
    }
    let (checks, bits) = plan(&entries);
    let shards = (bits / BITS_PER_SHARD) as u32 + 1;
    entries.par_sort_unstable_by_key(|entry| entry.hash);
    let solve = |shard: u32| {
        let start_of =
            |shard| entries.partition_point(|entry| shard_of(entry.hash, shards) < shard as usize);
        solve_shard(&entries[start_of(shard)..start_of(shard + 1)], &checks)
    };
    let ribbons: Vec<Ribbon> = (0..shards).into_par_iter().flat_map_iter(solve).collect();

    let (mut starts, mut bits) = (vec![0], Vec::new());
    for ribbon in ribbons {
        bits.extend(ribbon.0);
        starts.push(u32::try_from(bits.len()).context("the book is too large")?.to_le());
    }
    let header = BookHeader {
        placements: u16::try_from(placements)?.to_le(),
        draw_limit: u16::try_from(rules.draw_limit().unwrap_or(0))?.to_le(),
        shards: shards.to_le(),
        checks,
    };
    cursed.sort_unstable();
    let length = rules.draw_limit().map(|_| cursed.len() as u64);
    let cursed: Vec<u8> = length.into_iter().chain(cursed).flat_map(u64::to_le_bytes).collect();
    let parts = [
        bytemuck::bytes_of(&header),
        &cursed,
        bytemuck::cast_slice(&starts),
        &Ribbon::to_bytes(&bits),
        &[0; PADDING_BYTES],
    ];
    Ok(parts.concat())
}

/// Every position of the book with these men of the mover, its images once, and the codes of
/// the cursed wins among them.
fn judge_class<C: Cpu>(
    cpu: C,
    model: Model,
    tables: &Tables,
    rules: Rules,
    placed: u32,
    us: u32,
) -> Result<(Vec<BookPosition>, Vec<u64>)> {
    let prober = |rules| tables.prober(&Position::new(rules)).context(TOO_FEW_TABLES);
    let (mut unlimited, mut limited) = (prober(rules.with_draw_limit(None)?)?, prober(rules)?);
    let (key, theirs) = (RulesKey::of(&rules), placed - placed / 2);
    let keeping_us: Vec<u8> =
        (1..SYMMETRIES).filter(|&symmetry| transform(us, symmetry) == us).collect();
    let (mut entries, mut cursed) = (Vec::new(), Vec::new());
    for them in (0..=theirs).flat_map(|size| subsets(ALL ^ us, size)) {
        let state = State::new(us, them, rules.men() - placed / 2, rules.men() - theirs);
        let is_least = keeping_us.iter().all(|&symmetry| transform(them, symmetry) >= them);
        if is_least && !movegen::is_decided(state) && is_in_book(state, key, placed) {
            let (hash, logit) = cpu.run(
                #[inline(always)]
                || (position_hash(state), model.outputs(cpu, state)[WIN]),
            );
            let wins = unlimited.wins(state)?.context(TOO_FEW_TABLES)?;
            if wins && limited.wins(state)? == Some(false) {
                cursed.push(position_code(state));
            }
            let is_wrong = wins != (logit > 0);
            entries.push(BookPosition { hash, confidence: confidence(logit) as u8, is_wrong });
        }
    }
    Ok((entries, cursed))
}

/// The subsets of `points` that have `size` members.
fn subsets(points: u32, size: u32) -> Vec<u32> {
    if size == 0 {
        return vec![0];
    }
    let mut all = Vec::new();
    for highest in indices(points).skip(size as usize - 1) {
        let below = subsets(points & ((1 << highest) - 1), size - 1);
        all.extend(below.into_iter().map(|rest| rest | 1 << highest));
    }
    all
}

/// The cheapest number of check bits at each confidence, and the bits that the book then takes.
fn plan(entries: &[BookPosition]) -> ([u8; CONFIDENCES], f64) {
    let mut counts = [[0u32; 2]; CONFIDENCES];
    entries
        .iter()
        .for_each(|entry| counts[usize::from(entry.confidence)][usize::from(entry.is_wrong)] += 1);
    let cheapest = counts.map(|counts| {
        let [right, wrong] = counts.map(f64::from);
        let bits = |checks: u8| wrong * f64::from(checks + 1) + right / f64::from(1 << checks);
        let costs = (0..=MOST_CHECKS).map(|checks| (checks, bits(checks)));
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    });
    (cheapest.map(|(checks, _)| checks), cheapest.iter().map(|(_, bits)| bits).sum())
}

/// The check bits, and then the last bit of every position that passes them.
fn solve_shard(entries: &[BookPosition], checks: &[u8; CONFIDENCES]) -> [Ribbon; 2] {
    let checks_of = |entry: &BookPosition| checks[usize::from(entry.confidence)];
    let check_bits = entries.iter().filter(|entry| entry.is_wrong).flat_map(|entry| {
        (0..checks_of(entry)).map(|nth| Wanted { hash: entry.hash, nth, is_set: true })
    });
    let filter = Ribbon::solve(&check_bits.collect::<Vec<_>>());
    let bytes = [Ribbon::to_bytes(&filter.0), vec![0; PADDING_BYTES]].concat();
    let shard = BookShard { bits: &bytes, start: 0, length: filter.0.len() as u32 };
    let passing = entries
        .iter()
        .filter(|entry| (0..checks_of(entry)).all(|nth| shard.is_set(entry.hash, nth)));
    let last_bits = passing.map(|entry| Wanted {
        hash: entry.hash,
        nth: checks_of(entry),
        is_set: entry.is_wrong,
    });
    [filter, Ribbon::solve(&last_bits.collect::<Vec<_>>())]
}

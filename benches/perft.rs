//! Move generation speed, in leaves a second.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use morris_core::Position;

const CASES: [(&str, &str, u32); 3] = [
    ("placing", "......../......../........ w 9 9 0 1", 5),
    ("moving", "WW.WBBBW/.W....../BW.B..BB w 0 0 0 13", 7),
    ("flying", "W...B.../.W.....B/B...W... w 0 0 0 20", 4),
];

/// Makes every leaf through the public API, as a dependant's own search would.
fn make_every_leaf(position: &Position, depth: u32) -> u64 {
    let mut leaves = 0;
    if depth == 1 {
        position.for_each_move(|mv| {
            black_box(position.after_unchecked(mv));
            leaves += 1;
        });
    } else {
        position.for_each_move(|mv| {
            leaves += make_every_leaf(&position.after_unchecked(mv), depth - 1);
        });
    }
    leaves
}

fn perft(criterion: &mut Criterion) {
    for (phase, text, depth) in CASES {
        let position: Position = text.parse().expect("the position is valid");
        let mut group = criterion.benchmark_group(format!("perft/{phase}"));
        group.sample_size(20).throughput(Throughput::Elements(position.perft(depth)));
        group.bench_function("made", |b| b.iter(|| make_every_leaf(black_box(&position), depth)));
        group.bench_function("counted", |b| b.iter(|| black_box(&position).perft(depth)));
        group.finish();
    }
}

criterion_group!(benches, perft);
criterion_main!(benches);

//! Search speed, in nodes a second.

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use morris_core::{Game, Position, Variant};
use morris_engine::{Engine, Limits};

const NODES: u64 = 2_000_000;
const CASES: [(&str, Variant, &str); 3] = [
    ("placing", Variant::Nine, "......../......../........ w 9 9 0 1"),
    ("moving", Variant::Nine, "WB.WB.B./.WBW.WB./B.W..BW. w 0 0 0 12"),
    ("twelve", Variant::Twelve, "......../......../........ w 12 12 0 1"),
];

fn search(criterion: &mut Criterion) {
    for (name, variant, text) in CASES {
        let game =
            Game::from(Position::parse(text, variant.into()).expect("the position is valid"));
        let mut group = criterion.benchmark_group(format!("search/{name}"));
        group.sample_size(10).throughput(Throughput::Elements(NODES));
        for threads in [1, 2] {
            let fresh = || {
                let mut engine = Engine::new();
                engine.set_threads(threads).expect("the threads start");
                engine
            };
            let run = |engine: &mut Engine| engine.search(&game, &Limits::new().with_nodes(NODES));
            group.bench_function(format!("threads={threads}"), |b| {
                b.iter_batched_ref(fresh, run, BatchSize::PerIteration)
            });
        }
        group.finish();
    }
}

criterion_group!(benches, search);
criterion_main!(benches);

//! The time of one probe, in the tables that `MORRIS_TABLES` names.

use criterion::{Criterion, criterion_group, criterion_main};
use fastrand::Rng;
use morris_benches::random_position;
use morris_core::Position;
use morris_engine::tables::Tables;

/// The positions of random games, as far as the placing goes.
fn placing(random: &mut Rng) -> Position {
    (0..random.u32(8..18)).fold(Position::default(), |position, _| {
        random.choice(position.legal_moves()).map_or(position, |mv| position.after_unchecked(mv))
    })
}

fn moving(random: &mut Rng) -> Position {
    let (white, black) = (random.usize(3..=9), random.usize(3..=9));
    random_position(random, white, black)
}

fn probe(criterion: &mut Criterion) {
    let Some(dir) = std::env::var_os("MORRIS_TABLES").filter(|dir| !dir.is_empty()) else {
        return eprintln!("skipped: set MORRIS_TABLES to the tables of the whole game");
    };
    let mut random = Rng::with_seed(1);
    for (phase, make) in [("placing", placing as fn(&mut Rng) -> Position), ("moving", moving)] {
        // The first set fits the cache. The second is far too large for its own.
        for (name, count, megabytes) in [("cached", 500, 64), ("uncached", 100_000, 1)] {
            let tables = Tables::open_with_cache(&dir, megabytes).expect("the tables open");
            let positions: Vec<Position> = (0..count).map(|_| make(&mut random)).collect();
            let mut next = positions.iter().cycle();
            criterion.bench_function(&format!("probe/{phase}/{name}"), |b| {
                b.iter(|| next.next().map(|position| tables.probe(position)));
            });
        }
    }
}

criterion_group!(benches, probe);
criterion_main!(benches);

//! Checks that need the search's switches.

use morris_core::internal::cpu::Cpu;
use morris_core::{Game, Position, Rules, Variant};

use super::draws::Draws;
use super::node::Node;
use super::*;
use crate::eval::NetworkSet;
use crate::score::WIN;
use crate::{Control, Limits, Report, evaluate};

fn positions(rules: Rules) -> Vec<Position> {
    let (mut random, mut position) = (fastrand::Rng::with_seed(3), Position::new(rules));
    let mut line = Vec::new();
    while let Some(mv) = random.choice(position.legal_moves()).filter(|_| line.len() < 150) {
        line.push(position);
        position = position.after_unchecked(mv);
    }
    line.into_iter().rev().step_by(7).filter(|position| position.quiet_plies() < 90).collect()
}

fn run_on(cpu: impl Cpu, position: Position, style: Style, depth: u32) -> Report {
    let (game, limits, control) =
        (Game::from(position), Limits::new().with_depth(depth), Control::new());
    let hash = HashTable::small(1 << 20);
    let threads = SearchThreads {
        job: &SearchJob::new(&game, &limits, &control, style, &hash, 0),
        timer: Timer::start(&limits, &control),
        network: NetworkSet::BUILT_IN.network_for(&position),
        memories: &mut [ThreadMemory::default()],
        helpers: None,
        progress: &mut |_| {},
    };
    threads.run_on(cpu)
}

/// Every move to `depth`, then every capture.
fn minimax(position: &Position, depth: u32, ply: i32, draws: &Draws) -> i32 {
    let eval = evaluate(position);
    if position.outcome().is_some() {
        return eval.signum() * (WIN - ply);
    }
    let standing =
        (depth == 0).then(|| draws.fade(eval, Node::root(position, position.legal_moves()[0])));
    let moves = position.legal_moves().into_iter().filter(|mv| depth > 0 || mv.is_capture());
    let scores = moves
        .map(|mv| -minimax(&position.after_unchecked(mv), depth.saturating_sub(1), ply + 1, draws));
    scores.chain(standing).max().unwrap()
}

#[test]
fn unpruned_search_equals_plain_minimax() {
    let rules = ["nine", "lasker", "nine men=7 mill-return=off"].map(|text| text.parse().unwrap());
    for position in rules.into_iter().flat_map(positions) {
        let style = Style { noise: 0, selective: false, ..Style::full_strength(&position, 1) };
        let depth = match position.legal_moves().len() {
            0..=8 => 3,
            9..=20 => 2,
            _ => 1,
        };
        let expected = minimax(&position, depth, 0, &Draws::new(&position.into()));
        assert_eq!(
            run_on(Portable, position, style, depth).score().as_number(),
            expected,
            "{position}"
        );
    }
}

#[test]
fn every_processor_path_searches_alike() {
    let Some(avx2) = Avx2::detect() else { return };
    for position in Variant::all().flat_map(|variant| positions(variant.into())) {
        let style = Style::full_strength(&position, 1);
        let (portable, avx2) =
            (run_on(Portable, position, style, 5), run_on(avx2, position, style, 5));
        assert_eq!(
            (portable.lines(), portable.nodes()),
            (avx2.lines(), avx2.nodes()),
            "{position}"
        );
    }
}

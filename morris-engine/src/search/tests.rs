//! Checks that need the search's switches.

use morris_core::internal::cpu::{Avx2, Cpu, Portable};
use morris_core::{Game, Position, Rules, Variant};

use super::draws::Draws;
use super::findings::Findings;
use super::node::Node;
use super::root_move::RootMove;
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

/// Every move to `depth`, then every capture. It gives up when `nodes` run out, as with diagonals
/// the captures alone can take minutes.
fn minimax(
    position: &Position,
    depth: u32,
    ply: i32,
    draws: &Draws,
    nodes: &mut u32,
) -> Option<i32> {
    *nodes = nodes.checked_sub(1)?;
    let eval = evaluate(position);
    if position.outcome().is_some() {
        return Some(eval.signum() * (WIN - ply));
    }
    let moves = position.legal_moves();
    let mut best = if depth == 0 { draws.fade(eval, Node::root(position, moves[0])) } else { -WIN };
    for mv in moves.into_iter().filter(|mv| depth > 0 || mv.is_capture()) {
        let after = position.after_unchecked(mv);
        best = best.max(-minimax(&after, depth.saturating_sub(1), ply + 1, draws, nodes)?);
    }
    Some(best)
}

#[test]
fn unpruned_search_equals_plain_minimax() {
    let learned = ["nine", "lasker", "twelve", "morabaraba", "nine men=7 mill-return=off"];
    let handwritten = ["lasker diagonals=on double-capture=on", "nine men=4"];
    for rules in learned.into_iter().chain(handwritten) {
        let mut compared = 0;
        for position in positions(rules.parse().unwrap()) {
            let network = NetworkSet::BUILT_IN.network_for(&position);
            assert_eq!(network.is_some(), learned.contains(&rules));
            let style = Style { noise: 0, selective: false, ..Style::full_strength(&position, 1) };
            let draws = Draws::new(&position.into());
            for depth in 1..=3 {
                let Some(expected) = minimax(&position, depth, 0, &draws, &mut 30_000) else {
                    break;
                };
                let score = run_on(Portable, position, style, depth).score();
                assert_eq!(score.as_number(), expected, "{rules}: {position} at depth {depth}");
                compared += 1;
            }
        }
        assert!(compared >= 8, "{rules}: {compared}");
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

#[cfg(feature = "tables")]
#[test]
fn a_ponder_hit_starts_the_clock_while_traps_are_planned() {
    let game = Game::new("nine men=3 flying=off".parse().unwrap());
    let dir = tempfile::tempdir().unwrap();
    crate::tables::Solver::new(&dir).with_rules(game.rules()).solve().unwrap();
    let tables = Tables::open(&dir).unwrap();
    let limits =
        Limits::new().with_nodes(5000).with_move_time(std::time::Duration::from_secs(3600));
    let (hash, style) = (HashTable::small(1 << 16), Style::full_strength(game.position(), 1));
    for is_hit in [false, true] {
        let control = Control::pondering();
        let mut timer = Timer::start(&limits, &control);
        if is_hit {
            control.ponder_hit();
        }
        let mut job = SearchJob::new(&game, &limits, &control, style, &hash, 0);
        consult(&mut job, Some(&tables), None, &mut timer);
        assert!(job.root_moves.iter().any(|root| root.bias > style.noise), "no plan was made");
        assert_eq!(timer.is_timed(), is_hit);
    }
}

fn root_move(mv: &str, score: i32, depth: u32) -> RootMove {
    RootMove { score, depth, ..RootMove::new(mv.parse().unwrap(), 0) }
}

fn chosen(found: Findings, count: usize) -> Vec<(String, i32)> {
    let estimate = |root: &RootMove| if root.mv().to_string() == "g7" { 50 } else { -50 };
    found.best(count, estimate).iter().map(|root| (root.mv().to_string(), root.score)).collect()
}

#[test]
fn a_leader_that_any_thread_has_refuted_gives_way() {
    let moves = [root_move("a7", 20, 5), root_move("d7", 10, 5), root_move("g7", 0, 0)];
    let deep = |lines| Findings { moves: moves.to_vec(), finished: moves[..lines].to_vec() };
    let shallow = || {
        let mut found = Findings::new(&[root_move("a7", 0, 0), root_move("d7", 0, 0)]);
        assert_eq!(found.moves[0].with_proofs(6 - WIN, -14, 14), 6 - WIN);
        found
    };
    assert_eq!(chosen(deep(1), 1), [("a7".into(), 20)]);
    assert_eq!(chosen(shallow().merged(deep(1)), 1), [("g7".into(), 20)]);
    assert_eq!(chosen(deep(2).merged(shallow()), 2), [("d7".into(), 10), ("g7".into(), 10)]);
}

#[test]
fn only_a_bound_on_the_right_side_is_a_proof() {
    let mut root = root_move("a7", 0, 0);
    root.with_proofs(WIN - 5, WIN - 5, WIN - 4);
    root.with_proofs(6 - WIN, 5 - WIN, 6 - WIN);
    assert_eq!(root.with_proofs(7, -14, 14), 7);
    root.with_proofs(WIN - 5, -14, 14);
    assert_eq!(root.with_proofs(7, -14, 14), WIN - 5);
}

use std::collections::HashSet;
use std::time::Duration;

use morris_core::{Game, Move, Position};
use morris_engine::{Clock, Control, Engine, EngineError, Limits};

use crate::{MIDDLE_GAME, best, game, search};

#[test]
fn a_node_limit_is_exact() {
    for nodes in [1, 1000, 54_321] {
        let report = Engine::new().search(&Game::default(), &Limits::new().with_nodes(nodes));
        assert_eq!(report.nodes(), nodes);
        assert!(report.best_move().is_some());
    }
}

#[test]
fn a_search_repeats_after_a_new_game() {
    let (game, limits) = (game(MIDDLE_GAME, ""), Limits::new().with_depth(10));
    let mut engine = Engine::new();
    let first = engine.search(&game, &limits);
    engine.new_game();
    let second = engine.search(&game, &limits);
    assert_eq!((first.lines(), first.nodes()), (second.lines(), second.nodes()));
}

#[test]
fn seeds_vary_the_opening() {
    let opening = |seed| {
        let mut engine = Engine::new();
        engine.set_seed(seed);
        best(&engine.search(&Game::default(), &Limits::new().with_depth(6)))
    };
    assert!((0..12).map(opening).collect::<HashSet<_>>().len() >= 3);
}

#[test]
fn progress_comes_once_for_each_depth() {
    let mut depths = Vec::new();
    let limits = Limits::new().with_depth(5);
    Engine::new().search_with(&Game::default(), &limits, &Control::new(), |report| {
        depths.push(report.depth())
    });
    assert_eq!(depths, [1, 2, 3, 4, 5]);
}

#[test]
fn several_lines_are_distinct_and_sorted() {
    for game in [game(MIDDLE_GAME, ""), Game::default()] {
        let report = Engine::new().search(&game, &Limits::new().with_depth(7).with_lines(5));
        let moves: HashSet<Move> = report.lines().iter().map(|line| line.first_move()).collect();
        assert_eq!(moves.len(), 5);
        assert!(report.lines().is_sorted_by_key(|line| -line.score().as_number()));
    }
}

#[test]
fn several_lines_are_those_of_the_last_finished_depth_wherever_the_search_ends() {
    for moves in ["d2 d6 f4 b4 b6 d3", "a1", "d2 d6 f4 b4 b6 d3 f2 b2 f6xd3 a4 c4 d1"] {
        let game = game(&Position::default().to_string(), moves);
        for nodes in (1..7000).step_by(97) {
            let (limits, mut finished) = (Limits::new().with_nodes(nodes).with_lines(4), None);
            let report = Engine::new().search_with(&game, &limits, &Control::new(), |report| {
                finished = Some((report.depth(), report.lines().to_vec()));
            });
            assert!(report.lines().is_sorted_by_key(|line| -line.score()), "{moves}, {nodes}");
            assert!(report.lines().iter().all(|line| !line.is_lower_bound()));
            let (depth, lines) = finished.unwrap_or((0, report.lines().to_vec()));
            assert_eq!((report.depth(), report.lines()), (depth, &lines[..]));
        }
    }
}

#[test]
fn only_a_move_that_has_just_taken_the_lead_has_a_bound_for_its_score() {
    let (game, mut bounds) = (game(MIDDLE_GAME, ""), 0);
    for nodes in (200..30_000).step_by(101) {
        let (limits, mut finished) = (Limits::new().with_nodes(nodes), None);
        let report = Engine::new().search_with(&game, &limits, &Control::new(), |report| {
            assert!(!report.lines()[0].is_lower_bound());
            finished = report.best_move();
        });
        if report.lines()[0].is_lower_bound() {
            assert_ne!(report.best_move(), finished);
            bounds += 1;
        }
    }
    assert!(bounds < 100, "{bounds}");
}

#[test]
fn root_moves_restrict_the_choice() {
    let only =
        |moves| Limits::new().with_depth(4).with_root_moves(Move::parse_list(moves).unwrap());
    assert_eq!(best(&Engine::new().search(&Game::default(), &only("a1 d6-d5"))), "a1");
    assert_eq!(
        best(&Engine::new().search(&Game::default(), &only("d6-d5"))),
        best(&search(&Game::default(), 4))
    );
}

#[test]
fn a_stop_ends_an_unbounded_search_on_several_threads() {
    let (mut engine, control) = (Engine::new(), Control::new());
    engine.set_threads(3).unwrap();
    let report = engine.search_with(&Game::default(), &Limits::new(), &control, |report| {
        if report.depth() == 6 {
            control.stop();
        }
    });
    assert!((6..120).contains(&report.depth()));
}

#[test]
fn pondering_ignores_the_clock_until_the_hit() {
    let control = Control::pondering();
    let limits = Limits::new().with_clock(Clock::new(Duration::ZERO));
    let report = Engine::new().search_with(&Game::default(), &limits, &control, |report| {
        if report.depth() == 7 {
            control.ponder_hit();
        }
    });
    assert_eq!(report.depth(), 7);
}

#[test]
fn impossible_settings_are_refused_and_the_engine_still_works() {
    let mut engine = Engine::new();
    for megabytes in [0, 1 << 30, usize::MAX] {
        assert!(matches!(engine.set_hash_megabytes(megabytes), Err(EngineError::HashSize(_))));
    }
    for threads in [0, 257] {
        assert!(matches!(engine.set_threads(threads), Err(EngineError::Threads(_))));
    }
    assert!(engine.search(&Game::default(), &Limits::new().with_depth(0)).best_move().is_some());
}

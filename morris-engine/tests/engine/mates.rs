//! Mates that the search must see, and mates that it must not claim.

use morris_core::{Color, Game, Move, Position};
use morris_engine::{Control, Engine, Limits, Report, Score};

use crate::game;

/// Whether the mover can end the game within so many of its own moves.
fn mates_within(position: &Position, moves: u32) -> bool {
    let wins = |after: Position| match after.outcome() {
        Some(outcome) => outcome.winner() == Some(position.side_to_move()),
        None => {
            let loses = |&reply: &Move| mates_within(&after.after(reply).unwrap(), moves - 1);
            moves > 1 && after.legal_moves().iter().all(loses)
        }
    };
    position.legal_moves().iter().any(|&mv| wins(position.after(mv).unwrap()))
}

fn allows_mate_in_two(game: &Game, mv: Move) -> bool {
    mates_within(&game.position().after(mv).unwrap(), 2)
}

/// In each, a capture leaves the opponent three men, who then fly.
#[test]
fn no_limit_lets_the_search_walk_into_a_mate_in_two() {
    let depths = [1, 4, 8].map(|depth| Limits::new().with_depth(depth));
    let nodes = [1, 300, 15_000].map(|nodes| Limits::new().with_nodes(nodes));
    for (position, capture) in [
        ("B.B.BW../......../W.B..W.. w 0 0 0 22", "c5-d2xg7"),
        ("W..WW.B./......../....W.BB b 0 0 0 20", "a1-c5xg1"),
        (".W.B.W../......../BW.BB... w 0 0 0 20", "d1-d6xe4"),
    ] {
        let game = game(position, "");
        let capture = capture.parse().unwrap();
        assert!(allows_mate_in_two(&game, capture));
        for limits in depths.iter().chain(&nodes) {
            let chosen = Engine::new().search(&game, limits).best_move().unwrap();
            assert!(!allows_mate_in_two(&game, chosen), "{position}: {chosen} at {limits:?}");
            let forced = Engine::new().search(&game, &limits.clone().with_root_moves([capture]));
            assert_eq!(forced.score(), Score::Loss(4), "{position} at {limits:?}");
        }
    }
}

/// The network is sure of the win after nearly every move, so pruning sees nothing to choose.
#[test]
fn no_limit_lets_the_search_miss_a_mate_in_two() {
    for position in
        [".BBW.W.W/.WBW.B../BBWW.W.W w 0 0 1 15", "B.B.WW.W/.WBW.B../BBWWBW.W w 0 0 8 14"]
    {
        let mut game = game(position, "");
        assert!(mates_within(game.position(), 2));
        let limits = [1, 300, 20_000].map(|nodes| Limits::new().with_nodes(nodes));
        let reports = limits.map(|limits| Engine::new().search(&game, &limits));
        assert!(reports.iter().all(|report| report.score() == Score::Win(3)), "{reports:?}");
        reports[0].lines()[0].moves().iter().for_each(|&mv| game.play(mv).map(drop).unwrap());
        assert_eq!(game.outcome().unwrap().winner(), Some(Color::White));
    }
}

#[test]
fn a_shallow_search_keeps_the_whole_line_of_a_short_mate() {
    let game = game("BWBWBW../BW.W...W/...W.WBW w 0 0 6 60", "");
    let report = Engine::new().search(&game, &Limits::new().with_depth(2));
    assert_eq!((report.score(), report.lines()[0].moves().len()), (Score::Win(3), 3));
}

fn assert_sees_no_loss(game: &Game, report: &Report) {
    assert!(!matches!(report.score(), Score::Loss(_)), "{report:?}");
    assert!(!allows_mate_in_two(game, report.best_move().unwrap()), "{report:?}");
}

/// By the tables, the mover wins the first and draws the second.
const NOT_LOST: [&str; 2] =
    [".W....../..W..BB./......WB w 0 0 0 20", ".....B../W......./WWB.BW.W b 0 0 1 22"];

#[test]
fn a_depth_that_is_cut_short_claims_no_loss() {
    let mut engine = Engine::new();
    engine.set_hash_megabytes(1).unwrap();
    for game in NOT_LOST.map(|position| game(position, "")) {
        for (nodes, lines) in (1..400).flat_map(|nodes| [(nodes, 1), (7 * nodes, 3)]) {
            engine.new_game();
            let limits = Limits::new().with_nodes(nodes).with_lines(lines);
            assert_sees_no_loss(&game, &engine.search(&game, &limits));
        }
    }
}

#[test]
fn threads_that_are_stopped_within_a_depth_claim_no_loss() {
    let mut engine = Engine::new();
    engine.set_hash_megabytes(1).unwrap();
    engine.set_threads(4).unwrap();
    for game in NOT_LOST.map(|position| game(position, "")) {
        for last_depth in (0..60).map(|round| 1 + round % 6) {
            engine.new_game();
            let control = Control::new();
            let report = engine.search_with(&game, &Limits::new(), &control, |report| {
                if report.depth() == last_depth {
                    control.stop();
                }
            });
            assert_sees_no_loss(&game, &report);
        }
    }
}

#[test]
fn a_small_node_limit_gives_the_same_on_any_number_of_threads() {
    let (game, limits) = (game(NOT_LOST[1], ""), Limits::new().with_nodes(15_000));
    let mut engine = Engine::new();
    engine.set_threads(8).unwrap();
    assert_eq!(engine.search(&game, &limits).lines(), Engine::new().search(&game, &limits).lines());
}

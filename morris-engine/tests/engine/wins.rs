use morris_core::{Color, Game, Position, Rules, Variant};
use morris_engine::{Engine, Limits, Score, evaluate};

use crate::{MIDDLE_GAME, best, game, search};

#[test]
fn a_win_by_blocking_is_found_even_on_the_last_ply_of_the_clock() {
    let report = search(&game("BWBWB.BW/.....W../........ w 0 0 99 70", ""), 3);
    assert_eq!((best(&report), report.score()), ("d2-d1".into(), Score::Win(1)));
}

#[test]
fn a_win_is_reported_by_distance_and_converted_in_that_many_plies() {
    let mut game = game("W.W.B.W./W.W.B.../......BW w 0 0 0 30", "");
    let Score::Win(plies) = search(&game, 12).score() else { panic!("no win found") };
    for left in (1..=plies).rev() {
        let report = search(&game, 12);
        assert_eq!(
            report.score(),
            if left % 2 == 1 { Score::Win(left) } else { Score::Loss(left) }
        );
        game.play(report.best_move().unwrap()).unwrap();
    }
    assert_eq!(game.outcome().unwrap().winner(), Some(Color::White));
}

/// Whether White wins when the engine plays both sides. The tables call each board of these tests
/// a win, 9 to 29 plies from the next capture.
fn is_finished(board: &str) -> bool {
    let (mut game, mut engine) = (game(&format!("{board} w 0 0 0 30"), ""), Engine::new());
    while game.outcome().is_none() {
        let report = engine.search(&game, &Limits::new().with_nodes(100_000));
        game.play(report.best_move().unwrap()).unwrap();
    }
    game.outcome().unwrap().winner() == Some(Color::White)
}

#[test]
fn slow_wins_are_finished() {
    for board in
        ["W..W...B/..WW.B../..WWWBW.", "......W./WB.BWW.B/WB.W.B.W", "WB.BWWB./..WWBW../W.B..BBW"]
    {
        assert!(is_finished(board), "{board}");
    }
}

/// So short a search misses about one of these in ten, and any change to it picks another.
#[test]
fn most_wins_of_six_men_against_four_are_finished() {
    let boards = [
        "W..W.W.W/.W..B.B./..BW...B",
        "BB..W..W/..W.W..B/..WW.B..",
        "..W.WBBW/..BW..W./..B...W.",
        "B......W/..BB.W.W/..BW..WW",
        "..BW..WB/B..W..../.W.BWW..",
        ".WBB..W./BWB...../...W.WW.",
    ];
    let missed: Vec<_> = boards.into_iter().filter(|board| !is_finished(board)).collect();
    assert!(missed.len() <= 2, "{missed:?}");
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    let report = search(&game("WW.W..B./...B.B.W/........ w 0 0 0 20", "g4-g7xa1"), 5);
    assert_eq!((report.best_move(), report.score()), (None, Score::Loss(0)));

    let full = "WWBBWWBW/BWWWBBWB/BBWBWBBW w 0 0 0 13";
    let report = search(&Position::parse(full, Variant::Morabaraba.into()).unwrap().into(), 5);
    assert_eq!((report.best_move(), report.score()), (None, Score::Estimate(0)));
}

#[test]
fn every_line_is_legal_under_every_variant_and_house_rule() {
    let house = [
        "",
        "flying=off",
        "double-capture=on mill-protection=always",
        "men=4 draw-limit=none",
        "men=11 mill-return=off endgame-draw-limit=6",
    ];
    // One engine for all, so that what it remembers must not leak between rules.
    let mut engine = Engine::new();
    for (variant, house) in Variant::all().flat_map(|variant| house.map(|house| (variant, house))) {
        let mut game = Game::new(format!("{variant} {house}").parse::<Rules>().unwrap());
        while game.outcome().is_none() && game.moves().len() < 120 {
            let report = engine.search(&game, &Limits::new().with_nodes(3000).with_lines(2));
            for line in report.lines() {
                line.moves()
                    .iter()
                    .try_fold(*game.position(), |position, &mv| position.after(mv))
                    .unwrap();
            }
            game.play(report.best_move().unwrap()).unwrap();
        }
    }
}

#[test]
fn symmetric_positions_evaluate_alike() {
    for text in [
        MIDDLE_GAME,
        ".....B../W.....WW/..B..W.. b 5 6 0 4",
        "W....B../......../........ w 8 8 0 2",
    ] {
        for variant in Variant::all() {
            let position = Position::parse(text, variant.into()).unwrap();
            for symmetry in position.rules().board().symmetries() {
                assert_eq!(evaluate(&position.transformed(symmetry)), evaluate(&position));
            }
        }
    }
}

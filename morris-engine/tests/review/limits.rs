//! Limits and stops hold while repetitions are settled. Work that was left out shows as verdicts
//! that are not proven.

use std::time::Duration;

use morris_core::Game;
use morris_engine::review::{Analyst, ValueLosses};
use morris_engine::{Clock, Control, Limits, Score, Value, Verdict};

use crate::game;
use crate::solved::{engine, four_men};

/// Three men a side, with won positions that have stood twice. White can mate at once.
fn circled() -> Game {
    game("B......./....B.W./...W..WB w 0 0 0 1", "b2-d3 a7-g4 e4-d2 g4-a7 d2-f6 a7-g4 f6-d2 g4-a7")
}

fn unproven(verdicts: impl IntoIterator<Item = Verdict>) -> usize {
    verdicts.into_iter().filter(|verdict| !verdict.is_proven()).count()
}

#[test]
fn a_search_settles_repetitions_only_as_far_as_its_limits_allow() {
    let unsettled = |limits: Limits, control: &Control| {
        let report = engine().search_with(&circled(), &limits.with_lines(99), control, |_| {});
        assert_eq!(report.verdict().unwrap().to_string(), "win 1");
        unproven(report.lines().iter().map(|line| line.verdict().unwrap()))
    };
    let (running, stopped) = (Control::new(), Control::new());
    stopped.stop();
    let with_all_work = unsettled(Limits::new().with_nodes(200_000), &running);
    assert!(unsettled(Limits::new().with_nodes(1), &running) > with_all_work);
    assert!(unsettled(Limits::new().with_depth(1), &running) > with_all_work);
    assert!(unsettled(Limits::new(), &stopped) > with_all_work);
    assert_eq!(engine().search(&circled(), &Limits::new().with_nodes(1)).score(), Score::Win(1));
}

#[test]
fn a_search_of_everyday_size_finds_the_win_that_repetitions_leave() {
    let moves = "g1-e5 g7-c5 e5-d6 c5-d7 d6-e4 d7-b6 e4-d6 b6-d7 d6-e5 d7-c5";
    let game = game("..B.WB../......../.W..BW.. w 0 0 75 80", moves);
    for limits in [Limits::new().with_nodes(15_000), Limits::new().with_depth(4)] {
        assert_eq!(engine().search(&game, &limits).verdict().unwrap().to_string(), "win 15");
    }
}

#[test]
fn an_analysis_keeps_to_its_limits_and_its_stop() {
    let (game, mut engine) = (circled(), engine());
    let ranking = four_men().rank_game_moves(&game).unwrap().unwrap();
    let with_all_work = unproven(ranking.iter().map(|&(_, verdict)| verdict));
    let mut analyst = Analyst::new(&mut engine, Limits::new().with_depth(1));
    let review = analyst.review(&game);
    let ranking = review.positions().last().unwrap().ranking();
    assert!(unproven(ranking.iter().map(|&(_, verdict)| verdict)) > with_all_work);

    let control = Control::new();
    let values = analyst.value_moves(&game, &control).unwrap();
    assert!(unproven(values.iter().map(|value| value.verdict())) > with_all_work);
    control.stop();
    assert_eq!(analyst.value_moves(&game, &control), None);
}

#[test]
fn a_review_gives_the_value_losses_without_a_second_proof() {
    let (game, mut engine) = (circled(), engine());
    let review = Analyst::new(&mut engine, Limits::new().with_nodes(1000)).review(&game);
    let counted = ValueLosses::count(four_men(), &game, 0).unwrap();
    assert_eq!(ValueLosses::of_review(&review, &game), counted);
    assert!(counted[0].judged(None) > 0);
}

#[test]
fn a_win_from_the_tables_takes_little_of_the_clock() {
    let mut random = fastrand::Rng::with_seed(1);
    let is_slow_and_open = |game: &Game| {
        let ranking = four_men().rank_game_moves(game).unwrap().unwrap();
        let best = ranking[0].1;
        best.value() == Value::Win && best.plies() > Some(14) && ranking[1].1 == best
    };
    let won = || Game::from(crate::history::won_position(four_men(), &mut random, [3, 3], 0));
    let game = std::iter::repeat_with(won).find(is_slow_and_open).unwrap();
    let limits = Limits::new().with_clock(Clock::new(Duration::from_secs(600)));
    for control in [Control::new(), Control::pondering()] {
        let report = engine().search_with(&game, &limits, &control, |_| {});
        assert!(report.depth() <= 8, "{report:?}");
        assert_eq!(report.verdict(), four_men().probe(game.position()).unwrap());
    }
}

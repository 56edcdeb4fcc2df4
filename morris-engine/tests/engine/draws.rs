use morris_core::{Game, Position, Reason};
use morris_engine::{Engine, Limits, Score};

use crate::{best, game, search};

/// White has seven men against four.
const LOPSIDED: &str = "W.W.W.W./.W.W.W../B.B.B.B. w 0 0 0 30";
const THERE_AND_BACK: &str = "a7-a4 c5-c4 a4-a7 c4-c5";

#[test]
fn the_side_behind_takes_a_repetition() {
    let game = game(LOPSIDED, &format!("{THERE_AND_BACK} a7-a4 c5-c4 a4-a7"));
    let report = search(&game, 8);
    assert_eq!((best(&report), report.score()), ("c4-c5".into(), Score::Estimate(0)));
}

#[test]
fn a_second_time_is_no_draw() {
    let game = game(LOPSIDED, "a7-a4 c5-c4 a4-a7");
    assert!(search(&game, 8).score().as_number() < -100);
}

#[test]
fn the_side_ahead_steers_clear_of_a_repetition() {
    let game = game(LOPSIDED, &format!("{THERE_AND_BACK} a7-a4 c5-c4"));
    let report = Engine::new().search(&game, &Limits::new().with_depth(6).with_lines(99));
    let back = report.lines().iter().find(|line| line.first_move().to_string() == "a4-a7").unwrap();
    assert_eq!(back.score(), Score::Estimate(0));
    assert!(report.score().as_number() > 100);
}

#[test]
fn the_clock_draws_a_won_position_and_the_table_does_not_carry_that_over() {
    let mut engine = Engine::new();
    let mut score = |clock: u32| {
        let game = game(&format!("W.W.W.W./.W.W.W../B.B.B.B. b 0 0 {clock} 70"), "");
        engine.search(&game, &Limits::new().with_depth(8)).score().as_number()
    };
    assert!(score(0) < -100);
    assert_eq!(score(99), 0);
    assert!(score(0) < -100);
}

#[test]
fn an_unclaimed_draw_still_gets_a_move_however_long_the_history() {
    let game = game(LOPSIDED, &[THERE_AND_BACK; 2500].join(" "));
    assert_eq!(game.outcome().unwrap().reason(), Reason::Repetition);
    assert!(game.position().after(search(&game, 6).best_move().unwrap()).is_ok());
}

#[test]
fn the_endgame_limit_draws_once_a_side_has_three_men() {
    let score = |rules: &str| {
        let position =
            Position::parse("W..W..../..W..W../B..B.B.. w 0 0 19 70", rules.parse().unwrap());
        search(&position.unwrap().into(), 2).score()
    };
    assert_ne!(score("morabaraba"), Score::Estimate(0));
    assert_eq!(score("morabaraba endgame-draw-limit=20"), Score::Estimate(0));
}

/// The hash table holds the win from before any position had stood twice.
#[test]
fn a_remembered_win_is_not_claimed_through_a_repetition() {
    let mut engine = Engine::new();
    let mut won = game("W.W.B.W./W.W.B.../......BW w 0 0 0 30", "");
    let mut random = fastrand::Rng::with_seed(1);
    let mut claims = 0;
    for _ in 0..30 {
        let quiet: Vec<_> = won.legal_moves().into_iter().filter(|mv| !mv.is_capture()).collect();
        let back = won
            .moves()
            .iter()
            .rev()
            .nth(1)
            .map(|mv| morris_core::Move::shift(mv.destination(), mv.origin().unwrap()));
        let mv = back.filter(|back| quiet.contains(back)).or(random.choice(quiet));
        if mv.is_none_or(|mv| won.play(mv).is_err()) || won.outcome().is_some() {
            won = Game::from(*won.start());
        }
        let report = engine.search(&won, &Limits::new().with_depth(9));
        if let Score::Win(plies) = report.score() {
            let mut played = won.clone();
            for _ in 0..plies {
                let Some(mv) =
                    search(&played, 10).best_move().filter(|_| played.outcome().is_none())
                else {
                    break;
                };
                played.play(mv).unwrap();
            }
            assert_eq!(
                played.outcome().and_then(|outcome| outcome.winner()),
                Some(won.position().side_to_move())
            );
            claims += 1;
        }
    }
    assert!(claims > 0);
}

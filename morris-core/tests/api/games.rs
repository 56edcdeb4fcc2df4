use morris_core::{Color, Game, IllegalMove, Move, Position, Reason};
use proptest::prelude::*;

use crate::model::Model;
use crate::samples::{self, seeded};

const QUIET: &str = "W.W.W.W./B.B.B.B./........ w 0 0";
const THREE_MEN: &str = "W.W.W.W./B.B.B.../........ w 0 0";
const THERE_AND_BACK: &str = "a7-d7 b6-d6 d7-a7 d6-b6 ";

fn played(rules: &str, start: &str, moves: &str) -> Game {
    let mut game = Game::from(Position::parse(start, rules.parse().unwrap()).unwrap());
    Move::parse_list(moves).unwrap().into_iter().for_each(|mv| game.play(mv).unwrap());
    game
}

fn outcome(game: &Game) -> String {
    game.outcome().map_or("*".into(), |outcome| outcome.to_string())
}

#[test]
fn each_ending_has_its_reason() {
    let last_point = "WBWBWBWB/BWBWBWBW/WBWBWBW. b 0 1 0 12";
    let twice = THERE_AND_BACK.repeat(2);
    for (rules, start, moves, expected) in [
        ("nine", "WW.W..../B.B.B.../........ w 0 0 0 30", "g4-g7xb6", "1-0 two-men"),
        ("nine", "BWBWBWB./.......W/........ w 0 0 99 80", "b4-a4", "1-0 blocked"),
        ("nine", &format!("{QUIET} 0 20"), &twice, "1/2-1/2 repetition"),
        ("nine repetition=off", &format!("{QUIET} 0 20"), &twice, "*"),
        ("nine", &format!("{QUIET} 98 70"), "a7-d7", "*"),
        ("nine", &format!("{QUIET} 99 70"), "a7-d7", "1/2-1/2 no-capture"),
        ("nine draw-limit=2", &format!("{QUIET} 0 20"), "a7-d7 b6-d6", "1/2-1/2 no-capture"),
        ("nine draw-limit=none", &format!("{QUIET} 99 70"), "a7-d7", "*"),
        ("nine endgame-draw-limit=2", &format!("{QUIET} 5 20"), "a7-d7", "*"),
        ("nine endgame-draw-limit=2", &format!("{THREE_MEN} 0 20"), "a7-d7", "*"),
        ("nine endgame-draw-limit=2", &format!("{THREE_MEN} 1 20"), "a7-d7", "1/2-1/2 no-capture"),
        ("nine endgame-draw-limit=200", &format!("{THREE_MEN} 99 70"), "a7-d7", "*"),
        ("twelve", last_point, "c4", "0-1 blocked"),
        ("morabaraba", last_point, "c4", "1/2-1/2 full-board"),
    ] {
        assert_eq!(outcome(&played(rules, start, moves)), expected, "{rules}: {start}: {moves}");
    }
}

#[test]
fn only_a_draw_can_be_played_past() {
    let mut game = played("nine", &format!("{QUIET} 0 20"), &THERE_AND_BACK.repeat(2));
    let (mv, over) = ("g7-d7".parse().unwrap(), IllegalMove::GameOver(game.outcome().unwrap()));
    assert!(game.legal_moves().is_empty());
    assert_eq!((game.play(mv), game.turn().err()), (Err(over), Some(over)));
    game.play_past_draw(mv).unwrap();
    game.resign(Color::White).unwrap();
    assert!(game.play_past_draw("b6-d6".parse().unwrap()).is_err());
}

#[test]
fn a_resignation_ends_the_game_until_it_is_taken_back() {
    let mut game = played("nine", &Position::default().to_string(), "d6");
    let before = game.clone();
    game.resign(Color::White).unwrap();
    assert_eq!(outcome(&game), "0-1 resignation");
    assert!(game.resign(Color::Black).is_err());
    assert!(game.undo_resignation());
    assert!(!game.undo_resignation());
    assert_eq!(game, before);
    game.resign(Color::Black).unwrap();
    assert_eq!((game.undo(), game.undo()), (Some("d6".parse().unwrap()), None));
    assert_eq!(game, Game::default());
}

#[test]
fn a_game_ends_by_agreement_or_on_time() {
    let before = played("nine", &Position::default().to_string(), "d6");
    let (mut agreed, mut flagged) = (before.clone(), before.clone());
    agreed.agree_draw().unwrap();
    flagged.lose_on_time(Color::Black).unwrap();
    for (mut game, expected) in [(agreed, "1/2-1/2 agreement"), (flagged, "1-0 time")] {
        assert_eq!(outcome(&game), expected);
        assert!(game.play_past_draw("d2".parse().unwrap()).is_err());
        assert!(game.agree_draw().is_err() && game.lose_on_time(Color::White).is_err());
        assert!(!game.undo_resignation());
        assert!(game.undo_ending());
        assert!(!game.undo_ending());
        assert_eq!(game, before);
    }
}

#[test]
fn three_men_each_draw_after_ten_moves_in_tournament_morabaraba() {
    let moves = "g1-b4 d2-g1 a7-g4 e4-d6 g4-d7 g1-d2 f6-e5 d2-g4 b4-b6 c5-a4 \
                 b6-d3 d6-f6 e5-b6 f6-e3 d3-c4 e3-d5 d7-d1 g4-d3 d1-d2 d3-g4";
    let start = "W...W.../..W..B../B..B.... w 0 0 0 40";
    assert_eq!(outcome(&played("morabaraba", start, moves)), "*");
    let rules = morris_core::Rules::tournament_morabaraba().to_string();
    assert_eq!(rules, "morabaraba mill-return=off endgame-draw-limit=20");
    let game = played(&rules, start, moves);
    assert_eq!(outcome(&game), "1/2-1/2 no-capture");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn draws_follow_from_the_whole_history(mut game in samples::game()) {
        loop {
            let (now, rules) = (*game.position(), game.rules());
            let key = |position: &Position| {
                let text = position.to_string();
                let fields: Vec<&str> = text.split(' ').collect();
                [&fields[..4], &fields[6..]].concat().join(" ")
            };
            let occurrences = game.positions().iter().filter(|old| key(old) == key(&now)).count();
            let repeated = rules.repetition() && occurrences >= 3;
            let timed_out = Model::of(&now).draw_limit().is_some_and(|limit| now.quiet_plies() >= limit);
            let draw = repeated.then_some(Reason::Repetition).or(timed_out.then_some(Reason::NoCapture));
            let expected = Model::of(&now).outcome().or(draw.map(|why| format!("1/2-1/2 {why}")));
            prop_assert_eq!(game.occurrences(), occurrences);
            prop_assert_eq!(outcome(&game), expected.unwrap_or("*".into()));
            let Some(mv) = game.undo() else { break };
            prop_assert_eq!(game.position().after(mv), Ok(now));
        }
    }

    #[test]
    fn a_refused_move_changes_nothing(game in samples::game(), mv in samples::any_move()) {
        let mut tried = game.clone();
        if tried.play(mv).is_ok() {
            tried.undo();
        }
        prop_assert_eq!(tried, game);
    }
}

#[test]
fn the_result_follows_the_outcome() {
    let mut game = Game::default();
    assert_eq!(game.result().to_string(), "*");
    game.resign(Color::White).unwrap();
    assert_eq!(game.result().to_string(), "0-1");
    game.undo_ending();
    game.agree_draw().unwrap();
    assert_eq!(game.result().to_string(), "1/2-1/2");
}

use morris_core::{Color, Game, IllegalMove, Move, Position, Reason};
use proptest::prelude::*;

use crate::model::Model;
use crate::samples::{self, seeded};

const QUIET: &str = "W.W.W.W./B.B.B.B./........ w 0 0";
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

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn draws_follow_from_the_whole_history(mut game in samples::game()) {
        loop {
            let (now, rules) = (*game.position(), game.rules());
            let key = |position: &Position| position.to_string().rsplitn(3, ' ').last().map(String::from);
            let occurrences = game.positions().iter().filter(|old| key(old) == key(&now)).count();
            let repeated = rules.repetition() && occurrences >= 3;
            let timed_out = rules.draw_limit().is_some_and(|limit| now.quiet_plies() >= limit);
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

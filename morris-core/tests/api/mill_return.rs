//! The house rule `mill-return=off`.

use morris_core::{Color, Game, IllegalMove, Move, Position, Setup};
use proptest::prelude::*;

use crate::model::Model;
use crate::samples::{self, seeded};

const RULES: &str = "morabaraba mill-return=off";
const START: &str = "WWW...../W.WB.B.B/.B.B.B.. w 0 0 0 30";

fn played(rules: &str, start: &str, moves: &str) -> Game {
    let mut game = Game::from(Position::parse(start, rules.parse().unwrap()).unwrap());
    Move::parse_list(moves).unwrap().into_iter().for_each(|mv| game.play(mv).unwrap());
    game
}

fn mv(text: &str) -> Move {
    text.parse().unwrap()
}

#[test]
fn the_return_is_refused_with_its_reason_for_one_move() {
    let mut game = played(RULES, START, "d7-d6xd5 d3-c3");
    for back in ["d6-d7", "d6-d7xc3"] {
        assert_eq!(
            game.play(mv(back)).unwrap_err().to_string(),
            "the man on d6 has just left a mill to close another, and may not return to d7 at once"
        );
    }
    played(RULES, START, "d7-d6xd5 d3-c3 a7-a4 c3-d3 a4-a7 d3-c3 d6-d7xc3");
    played("morabaraba", START, "d7-d6xd5 d3-c3 d6-d7xc3");
}

#[test]
fn only_a_barred_move_adds_to_the_text() {
    let text = |rules| played(rules, START, "d7-d6xd5 d3-c3").position().to_string();
    assert_eq!(text("morabaraba"), "W.W...../WWWB.B.B/...B..B. w 0 0 1 31");
    assert_eq!(text(RULES), "W.W...../WWWB.B.B/...B..B. w 0 0 1 31 d6-d7");
    assert_eq!(played(RULES, START, "").position().to_string(), START);
}

#[test]
fn a_barred_move_in_text_must_fit_the_position() {
    for (rules, field, cause) in [
        ("morabaraba", "d6-d7", "6 fields, but this has 7"),
        (RULES, "d6", "d6 cannot be barred"),
        (RULES, "d6-d5", "d6-d5 cannot be barred"),
        (RULES, "d6-d7xc3", "d6-d7xc3 cannot be barred"),
        (RULES, "d6-d7,d6-d7", "d6-d7 cannot be barred"),
        (RULES, "soon", "the barred move is \"soon\""),
    ] {
        let text = format!("W.W...../WWWB.B.B/...B..B. w 0 0 1 31 {field}");
        let message = Position::parse(&text, rules.parse().unwrap()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_barred_move_lapses_when_a_set_up_takes_its_meaning_away() {
    let position = *played(RULES, START, "d7-d6xd5 d3-c3").position();
    let setup = Setup::from(position);
    assert_eq!(setup.build(), Ok(position));
    let other_rules = setup.clone().with_rules("morabaraba".parse().unwrap());
    for edited in [other_rules, setup.with_man("a7".parse().unwrap(), None)] {
        assert_eq!(edited.build().unwrap().barred_move(Color::White), None);
    }
}

#[test]
fn lifting_a_man_who_could_only_return_names_the_rule() {
    let game = played(RULES, START, "d7-d6xd3 e4-e5");
    let (d6, d7) = ("d6".parse().unwrap(), "d7".parse().unwrap());
    assert_eq!(game.turn().unwrap().lift(d6), Err(IllegalMove::MillReturn(d6, d7)));
}

#[test]
fn a_position_with_a_barred_move_does_not_repeat_one_without() {
    let round = "d3-c3 a7-a4 c3-d3 a4-a7 ";
    let moves = format!("d7-d6xd5 {round}{round}");
    assert_eq!(played("morabaraba", START, &moves).occurrences(), 3);
    assert_eq!(played(RULES, START, &moves).occurrences(), 2);
}

proptest! {
    #![proptest_config(seeded(300))]

    /// The rule as it is worded, from the moves played and with no state of its own.
    #[test]
    fn the_history_bars_what_the_position_bars(game in samples::game_between_mills()) {
        let permissive = |position: &Position| {
            let rules = position.rules().with_mill_return(true);
            Model::of(&Setup::from(*position).with_rules(rules).build().unwrap())
        };
        for (ply, position) in game.positions().iter().enumerate().skip(2) {
            let (earlier, last) = (permissive(&game.positions()[ply - 2]), game.moves()[ply - 2]);
            let (from, to, now) = (last.origin().unwrap(), last.destination(), permissive(position));
            let changed_mills = earlier.mills_through(from) > 0 && earlier.after(last).mills_through(to) > 0;
            let mut expected = now.moves();
            expected.retain(|&mv| {
                let goes_back = (mv.origin(), mv.destination()) == (Some(to), from);
                !(changed_mills && goes_back && now.after(mv).mills_through(from) > 0)
            });
            let moves = position.legal_moves();
            prop_assert!(expected.iter().all(|mv| moves.contains(mv)));
            prop_assert!(moves.iter().all(|mv| expected.contains(mv)));
        }
    }
}

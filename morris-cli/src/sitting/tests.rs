use std::collections::HashSet;
use std::fs;

use morris_core::Rules;
use morris_engine::Level;

use super::*;
use crate::output::spaced;

const MILL_NEXT: &str = "a7 b6 d7 d6";

fn played(settings: Settings, moves: &str) -> Sitting {
    let mut sitting = Sitting::new(settings, Some(1));
    Move::parse_list(moves).unwrap().into_iter().for_each(|mv| sitting.play(mv).unwrap());
    sitting
}

fn against_normal(moves: &str) -> Sitting {
    played(Settings::default(), moves)
}

fn normal_row(store: &Store) -> [usize; 3] {
    let row = store.tally().unwrap().rows().remove(1);
    assert_eq!(row.level, Level::Normal);
    [row.wins, row.draws, row.losses]
}

fn new_store() -> (tempfile::TempDir, Store) {
    let dir = tempfile::tempdir().unwrap();
    let store = Store::open(dir.path().into()).unwrap();
    (dir, store)
}

#[test]
fn undo_returns_to_the_persons_last_turn() {
    let two_people = Settings { level: None, ..Settings::default() };
    let as_black = Settings { side: Color::Black, ..Settings::default() };
    for (settings, moves, left) in [
        (Settings::default(), "a7 b6 d7 d6", "a7 b6"),
        (Settings::default(), "a7 b6 d7", "a7 b6"),
        (as_black, "a7 b6 d7", "a7"),
        (two_people, "a7 b6 d7 d6", "a7 b6 d7"),
    ] {
        let mut sitting = played(settings, moves);
        sitting.undo().unwrap();
        assert_eq!(spaced(sitting.game.moves()), left);
    }
    assert!(played(as_black, "a7").undo().is_err());
}

#[test]
fn a_mill_waits_for_its_capture() {
    let mut sitting = against_normal(MILL_NEXT);
    let turn = sitting.step("g7".parse().unwrap()).unwrap().unwrap();
    assert_eq!((spaced(turn.takeable()).as_str(), sitting.game.moves().len()), ("b6 d6", 4));
    assert!(sitting.step("g7xb6".parse().unwrap()).unwrap().is_none());
    let refusal = sitting.step("a1".parse().unwrap()).unwrap_err();
    assert_eq!(refusal.to_string(), "it is the computer's turn");
}

#[test]
fn the_higher_throw_begins() {
    let settings = Settings { first: First::Die, ..Settings::default() };
    let beginners = (0..40).map(|seed| {
        let sitting = Sitting::new(settings, Some(seed));
        let ([white, black], first) = (sitting.dice.unwrap(), sitting.game.start().side_to_move());
        assert!(if first == Color::White { white > black } else { black > white });
        first
    });
    assert_eq!(beginners.collect::<HashSet<_>>().len(), 2);
}

#[test]
fn a_game_counts_once_whatever_is_undone_or_copied() {
    let (_dir, store) = new_store();
    let mut sitting = against_normal("a7");
    let mut copy = sitting.clone();
    for _ in 0..2 {
        sitting.resign().unwrap();
        store.settle(&mut sitting).unwrap();
        sitting.undo().unwrap();
    }
    assert!(sitting.is_under_way() && !sitting.leaving_loses());
    store.replace(&mut copy, against_normal("")).unwrap();
    assert_eq!(normal_row(&store), [0, 0, 1]);
}

#[test]
fn wins_and_draws_are_counted_for_the_person() {
    let (_dir, store) = new_store();
    let rules: Rules = "nine men=3 draw-limit=1".parse().unwrap();
    let settings = Settings { rules, ..Settings::default() };
    store.settle(&mut played(settings, "a7 b6 d7 d6 g7xb6")).unwrap();
    store.settle(&mut played(settings, "a7 b6 d7 d6 a1 g1 a1-a4")).unwrap();
    assert_eq!(normal_row(&store), [1, 1, 0]);
}

#[test]
fn only_leaving_a_begun_game_against_the_computer_is_a_loss() {
    let (_dir, store) = new_store();
    let import = Import::read(MILL_NEXT.as_bytes(), Rules::default(), 1).unwrap();
    for (mut sitting, losses) in [
        (against_normal(""), 0),
        (played(Settings { side: Color::Black, ..Settings::default() }, "a7"), 0),
        (played(Settings { level: None, ..Settings::default() }, "a7 b6"), 0),
        (import.into_sitting(Settings::default()), 0),
        (against_normal("a7"), 1),
    ] {
        store.replace(&mut sitting, against_normal("")).unwrap();
        assert_eq!(normal_row(&store), [0, 0, losses]);
    }
}

#[test]
fn a_sitting_comes_back_from_the_shelf_and_from_its_record() {
    let (_dir, store) = new_store();
    let rules = "lasker flying=off".parse().unwrap();
    let settings = Settings { rules, side: Color::Black, first: First::Die, ..Settings::default() };
    let mut sitting = played(settings, "a7 b6 a7-d7");
    sitting.resign().unwrap();
    let (shelf, slot) = (store.shelf("games").unwrap(), Slot::fresh());
    shelf.save(&slot, &sitting).unwrap();
    assert_eq!(shelf.load(&slot).unwrap().as_ref(), Some(&sitting));

    let import = Import::read(sitting.record().as_bytes(), Rules::default(), 1).unwrap();
    assert_eq!((import.opponent, import.side), (Some(settings.level), Color::Black));
    assert_eq!(import.into_sitting(settings).game, sitting.game);
}

#[test]
fn old_idle_games_go_but_none_under_way() {
    let (dir, store) = new_store();
    let (shelf, begun) = (store.shelf("games").unwrap(), Slot::fresh());
    shelf.save(&begun, &against_normal("a7")).unwrap();
    (0..55).for_each(|_| shelf.save(&Slot::fresh(), &against_normal("")).unwrap());
    assert_eq!(store.shelf("games").unwrap().games(drop)[0].0, begun);
    assert_eq!(fs::read_dir(dir.path().join("games")).unwrap().count(), 51);
}

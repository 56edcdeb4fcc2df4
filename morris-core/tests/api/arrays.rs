//! The numbers that models rely on, which may never change.

use std::collections::BTreeSet;

use morris_core::{Action, Color, Point, Position, Rules, Turn};
use proptest::prelude::*;

use crate::model::Model;
use crate::samples::{self, seeded};

fn planes(array: &[u8]) -> Vec<String> {
    array.chunks(24).map(|plane| plane.iter().map(u8::to_string).collect()).collect()
}

#[test]
fn points_and_actions_keep_their_numbers() {
    let board = Rules::default().board();
    let names = "a7 d7 g7 g4 g1 d1 a1 a4 b6 d6 f6 f4 f2 d2 b2 b4 c5 d5 e5 e4 e3 d3 c3 c4";
    for (number, name) in names.split(' ').enumerate() {
        let point: Point = name.parse().unwrap();
        assert_eq!(board.point_number(point), Some(number));
        assert_eq!(board.point_by_number(number), Some(point));
        for (first, verb) in [(0, "lift"), (24, "drop"), (48, "take")] {
            let action: Action = format!("{verb} {name}").parse().unwrap();
            assert_eq!(board.action_number(action), Some(first + number));
            assert_eq!(board.action_by_number(first + number), Some(action));
        }
    }
    assert_eq!((board.action_count(), board.array_shape()), (72, (9, 24)));
    assert_eq!((board.point_by_number(24), board.action_by_number(72)), (None, None));
}

#[test]
fn the_array_follows_a_turn() {
    let rules = "lasker mill-return=off".parse().unwrap();
    let position = Position::parse("B.B...../BBB...../WW.W.W.. b 2 1 7 30", rules).unwrap();
    let mut turn = Turn::new(position);
    let mut expected = vec![
        "101000001110000000000000".to_owned(),
        "000000000000000011010100".to_owned(),
        "1".repeat(24),
        "2".repeat(24),
        "7".repeat(24),
    ];
    expected.resize(9, "0".repeat(24));
    assert_eq!(planes(&position.to_array()), expected);

    turn.apply("lift d6".parse().unwrap()).unwrap();
    expected[5] = "000000000100000000000000".into();
    assert_eq!(planes(&turn.to_array()), expected);

    turn.apply("drop d7".parse().unwrap()).unwrap();
    expected[0] = "111000001010000000000000".into();
    (expected[5], expected[6]) = ("0".repeat(24), "1".repeat(24));
    assert_eq!(planes(&turn.to_array()), expected);

    turn.apply("take c5".parse().unwrap()).unwrap();
    let after = position.after(turn.finished().unwrap()).unwrap();
    assert_eq!(planes(&after.to_array())[7..], ["0".repeat(24), "010000000100000000000000".into()]);
}

#[test]
fn a_bad_array_names_its_fault() {
    let refusal = |cell: usize, value| {
        let mut array = Position::default().to_array();
        array[cell] = value;
        Position::from_array(&array, Rules::default()).unwrap_err().to_string()
    };
    assert!(refusal(0, 1).contains("White has 10 men"));
    assert!(refusal(2 * 24 + 5, 3).contains("plane 2"));
    assert!(refusal(5 * 24, 1).contains("plane 5"));
    let short = Position::from_array(&[0; 24], Rules::default()).unwrap_err();
    assert_eq!(short.to_string(), "a position's array has 216 cells, but this has 24");
}

/// Follows every action of the mask, and gathers the moves that they make.
fn follow_masks(turn: &Turn, taken: &[Action], finished: &mut BTreeSet<String>) {
    let board = turn.position().rules().board();
    if let Some(mv) = turn.finished() {
        assert_eq!(mv.actions().collect::<Vec<_>>(), taken);
        finished.insert(mv.to_string());
    }
    for (number, _) in turn.action_mask().iter().enumerate().filter(|(_, is_legal)| **is_legal) {
        let (mut next, action) = (turn.clone(), board.action_by_number(number).unwrap());
        next.apply(action).unwrap();
        follow_masks(&next, &[taken, &[action]].concat(), finished);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_masks_lead_to_exactly_the_legal_moves(position in samples::position_with_barred_moves()) {
        let mut finished = BTreeSet::new();
        follow_masks(&Turn::new(position), &[], &mut finished);
        prop_assert_eq!(finished, Model::of(&position).spellings());
    }

    #[test]
    fn an_array_gives_back_the_position_with_white_to_move(
        position in samples::position_with_barred_moves(),
    ) {
        let read = Position::from_array(&position.to_array(), position.rules()).unwrap();
        prop_assert_eq!(read.men(Color::White), position.men(position.side_to_move()));
        prop_assert_eq!(read.quiet_plies(), position.quiet_plies());
        prop_assert_eq!(read.legal_moves(), position.legal_moves());
        prop_assert_eq!(read.perft(2), position.perft(2));
    }

    #[test]
    fn symmetries_map_the_actions(position in samples::position_with_barred_moves()) {
        for symmetry in position.rules().board().symmetries() {
            let images = Turn::new(position).legal_actions().map(|action| symmetry.map_action(action));
            let of_image = Turn::new(position.transformed(symmetry)).legal_actions();
            prop_assert_eq!(images.collect::<BTreeSet<_>>(), of_image.collect());
        }
    }
}

//! The bitboards against the model, under every rule switch.

use std::collections::HashSet;

use morris_core::internal::{State, movegen, quiet_plies_after, state_of};
use morris_core::{Color, Move, Position, Rules};
use proptest::prelude::*;

use crate::model::Model;
use crate::samples::{self, seeded};

fn distinct(moves: impl IntoIterator<Item = Move>) -> HashSet<Move> {
    moves.into_iter().collect()
}

fn leaves(model: &Model, depth: u32) -> u64 {
    match depth {
        0 => 1,
        _ => distinct(model.moves()).iter().map(|&mv| leaves(&model.after(mv), depth - 1)).sum(),
    }
}

fn leaves_by_making_every_move(position: &Position, depth: u32) -> u64 {
    let below = |&mv| leaves_by_making_every_move(&position.after_unchecked(mv), depth - 1);
    if depth == 0 { 1 } else { position.legal_moves().iter().map(below).sum() }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn taking_back_is_the_inverse_of_a_quiet_move(position in samples::position_with_barred_moves()) {
        let (state, rules) = (state_of(&position), position.rules());
        let successors = |state: State| {
            let mut states = Vec::new();
            movegen::for_each_move(state, &rules, |mv| {
                states.extend((quiet_plies_after(0, mv) > 0).then(|| state.after(mv)));
            });
            states
        };
        let predecessors = |state: State| {
            let mut states = Vec::new();
            movegen::for_each_quiet_predecessor(state, &rules, |earlier| states.push(earlier));
            states
        };
        prop_assert!(successors(state).into_iter().all(|next| predecessors(next).contains(&state)));
        prop_assert!(predecessors(state).into_iter().all(|last| successors(last).contains(&state)));
    }

    #[test]
    fn the_generator_gives_each_legal_move_once(position in samples::position_with_barred_moves()) {
        let (model, moves) = (Model::of(&position), position.legal_moves());
        let (expected, spellings) = (distinct(model.moves()), model.spellings());
        prop_assert_eq!(moves.len(), expected.len());
        prop_assert_eq!(position.perft(1), expected.len() as u64);
        prop_assert_eq!(distinct(moves.iter().copied()), expected);
        for mv in moves {
            prop_assert!(spellings.contains(&mv.to_string()), "{mv} has an illegal order");
        }
    }

    #[test]
    fn outcomes_and_mills_agree(position in samples::position_with_barred_moves()) {
        let model = Model::of(&position);
        prop_assert_eq!(position.outcome().map(|outcome| outcome.to_string()), model.outcome());
        for color in [Color::White, Color::Black] {
            let in_mills = position.men(color).iter().filter(|&man| model.mills_through(man) > 0);
            prop_assert_eq!(position.men_in_mills(color), in_mills.collect());
        }
    }

    #[test]
    fn exactly_the_legal_moves_are_accepted(
        position in samples::position_with_barred_moves(),
        wild in samples::any_move(),
        victims in samples::victims(),
    ) {
        let model = Model::of(&position);
        let spellings = model.spellings();
        let near_misses = model.moves().into_iter().flat_map(|mv| {
            let mut own: Vec<_> = mv.captures_in_order().collect();
            own.reverse();
            let others = [&own, &own[..own.len().min(1)], &victims, &[]];
            [mv].into_iter().chain(others.map(|victims| samples::taking(mv, victims)))
        });
        for mv in near_misses.chain([wild]) {
            let is_legal = spellings.contains(&mv.to_string());
            prop_assert_eq!(position.after(mv).is_ok(), is_legal, "{}", mv);
        }
    }

    #[test]
    fn text_round_trips(position in samples::position_with_barred_moves(), mv in samples::any_move()) {
        let rules = position.rules();
        prop_assert_eq!(rules.to_string().parse::<Rules>(), Ok(rules));
        prop_assert_eq!(Position::parse(&position.to_string(), rules), Ok(position));
        let text = mv.to_string();
        for spelling in [text.clone(), text.to_uppercase(), text.replace('x', " x")] {
            prop_assert_eq!(&spelling.parse::<Move>().unwrap().to_string(), &text);
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_move_leads_where_the_model_says(position in samples::position_with_barred_moves()) {
        let model = Model::of(&position);
        for mv in model.moves() {
            prop_assert_eq!(Model::of(&position.after(mv).unwrap()), model.after(mv), "{}", mv);
        }
    }

    #[test]
    fn perft_counts_every_leaf(position in samples::position_with_barred_moves()) {
        prop_assert_eq!(position.perft(2), leaves(&Model::of(&position), 2));
        prop_assert_eq!(position.perft(3), leaves_by_making_every_move(&position, 3));
    }

    #[test]
    fn symmetries_keep_the_game(position in samples::position_with_barred_moves()) {
        for symmetry in position.rules().board().symmetries() {
            let image = position.transformed(symmetry);
            prop_assert_eq!(image.transformed(symmetry.inverse()), position);
            prop_assert_eq!(image.canonical(), position.canonical());
            prop_assert_eq!(image.outcome(), position.outcome());
            prop_assert_eq!(image.legal_moves().len(), position.legal_moves().len());
            for mv in position.legal_moves() {
                let expected = position.after_unchecked(mv).transformed(symmetry);
                prop_assert_eq!(image.after(symmetry.map_move(mv)), Ok(expected));
            }
        }
    }
}

#[test]
fn the_sixteen_symmetries_differ() {
    let position: Position = "WB....../......../........ w 8 8 0 2".parse().unwrap();
    let images = position.rules().board().symmetries().map(|s| position.transformed(s));
    assert_eq!(images.collect::<HashSet<_>>().len(), 16);
}

#[test]
fn the_takeable_men_are_judged_again_after_the_first_capture() {
    let rules = Rules::default().with_double_capture(true);
    let position = Position::parse("WW.WW.../BBB...../...B.... w 5 5 0 5", rules).unwrap();
    let verdict = |text: &str| position.after(text.parse().unwrap()).map_err(|e| e.to_string());
    assert!(verdict("g7xe4xb6").is_ok());
    assert_eq!(verdict("g7xb6xe4").unwrap_err(), "b6 is in a mill");
    assert_eq!(verdict("g7xe4").unwrap_err(), "g7 closes two mills, so a second man must be taken");
}

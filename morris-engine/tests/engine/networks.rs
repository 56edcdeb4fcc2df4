use morris_core::{Position, Rules};
use morris_engine::{Engine, Evaluation, Limits, NetworkError};

use crate::{best, game, search};

const STANDARD: &[u8] = include_bytes!("../../networks/nine.nnue");

/// By the tables, just these moves keep the value.
#[test]
fn the_book_keeps_the_value_of_the_first_placements_with_no_search() {
    for (position, keeping) in
        include_str!("../data/book-moves.tsv").lines().filter_map(|line| line.split_once('\t'))
    {
        let report = Engine::new().search(&game(position, ""), &Limits::new().with_nodes(1));
        assert!(keeping.split(' ').any(|mv| mv == best(&report)), "{position}");
    }
}

#[test]
fn the_standard_network_and_its_book_stay_under_six_megabytes() {
    assert!(STANDARD.len() < 6_000_000);
}

#[test]
fn the_network_is_chosen_by_what_decides_values() {
    let evaluation =
        |rules: &str| Engine::new().evaluation(&Position::new(rules.parse::<Rules>().unwrap()));
    let standard = ["nine", "nine repetition=off draw-limit=7", "twelve men=9 diagonals=off"];
    let others = ["twelve", "morabaraba", "lasker", "nine flying=off", "nine double-capture=on"];
    for rules in standard.into_iter().chain(others) {
        assert_eq!(evaluation(rules), Evaluation::Network, "{rules}");
    }
    for rules in ["nine men=7", "nine mill-protection=never", "morabaraba mill-return=off"] {
        assert_eq!(evaluation(rules), Evaluation::NearestNetwork, "{rules}");
    }
    assert_eq!(evaluation("lasker diagonals=on"), Evaluation::Handwritten);
}

#[test]
fn a_loaded_network_plays_as_the_built_in_one_and_a_bad_one_changes_nothing() {
    let (game, mut engine) = (game(crate::MIDDLE_GAME, ""), Engine::new());
    engine.load_network(STANDARD).unwrap();
    assert_eq!(engine.load_network(b"[Event"), Err(NetworkError::NotANetwork));
    assert!(matches!(engine.load_network(&STANDARD[..4096]), Err(NetworkError::Damaged(_))));
    assert_eq!(
        engine.search(&game, &Limits::new().with_depth(7)).lines(),
        search(&game, 7).lines()
    );
}

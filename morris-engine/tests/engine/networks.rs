use morris_core::{Game, Position, Rules};
use morris_engine::internal::network::file::{Contents, NetworkFile};
use morris_engine::internal::network::model::{Layers, Model};
use morris_engine::internal::network::scoring::{LOSS, WIN};
use morris_engine::internal::replace_networks;
use morris_engine::{Engine, Evaluation, Limits, NetworkError, Value};

use crate::{best, game};

const STANDARD: &[u8] = include_bytes!("../../networks/nine/nine.nnue");
const WON_ENDING: &str = "WB.BWWB./..WWBW../W.B..BBW w 0 0 0 30";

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

/// The standard game's network with its chances of a win and of a loss exchanged.
fn contrary_network() -> Vec<u8> {
    let standard = NetworkFile::read(STANDARD).unwrap();
    let model = standard.model(standard.rows().unwrap());
    let mut stages = model.small.stages.to_vec();
    for stage in &mut stages {
        stage.last.swap(WIN, LOSS);
        stage.last_bias.swap(WIN, LOSS);
    }
    let model = Model { small: Layers { stages: &stages, ..model.small }, large: None, ..model };
    Contents { shares_rows: true, ..Contents::new(standard.key, model) }.to_bytes()
}

#[test]
fn a_loaded_network_replaces_the_built_in_one_and_a_bad_one_changes_nothing() {
    let (game, mut engine) = (game(WON_ENDING, ""), Engine::new());
    let scores = |engine: &mut Engine| {
        let searched = engine.search(&game, &Limits::new().with_depth(2)).score();
        [engine.evaluate(game.position()), searched.as_number()]
    };
    let built_in = scores(&mut engine);
    assert!(built_in.iter().all(|&score| score > 200), "{built_in:?}");

    engine.load_network(&contrary_network()).unwrap();
    assert_eq!(engine.load_network(b"[Event"), Err(NetworkError::NotANetwork));
    assert!(matches!(
        replace_networks(&mut engine, &STANDARD[..4096]),
        Err(NetworkError::Damaged(_))
    ));
    let contrary = scores(&mut engine);
    assert!(contrary.iter().all(|&score| score < 0), "{contrary:?}");

    engine.unload_networks();
    assert_eq!(scores(&mut engine), built_in);
}

/// The file was trained on the game of three men without flying, and borrows the rows of `nine`.
#[test]
fn a_network_of_format_1_loads_and_plays() {
    let rules = "nine men=3 flying=off".parse().unwrap();
    let position = Position::parse("WW....../B.B...../........ w 1 1 0 3", rules).unwrap();
    let mut engine = Engine::new();
    assert_eq!(engine.evaluation(&position), Evaluation::Handwritten);
    engine.load_network(include_bytes!("../data/format-1/three-men.nnue")).unwrap();
    assert_eq!(engine.evaluation(&position), Evaluation::Network);
    assert!(engine.evaluate(&position) > 100, "the mover closes a mill and wins");

    replace_networks(&mut engine, &contrary_network()).unwrap();
    assert_eq!(engine.evaluation(&position), Evaluation::Handwritten);
}

/// The same game, with a book of four placements. A book reads right only with its own network.
#[test]
fn a_network_of_format_2_loads_with_its_book() {
    let game = Game::new("nine men=3 flying=off".parse().unwrap());
    let mut engine = Engine::new();
    engine.load_network(include_bytes!("../data/format-2/three-men.nnue")).unwrap();
    let report = engine.search(&game, &Limits::new().with_depth(1).with_lines(24));
    for line in report.lines() {
        let loses = ["b2", "b6", "f2", "f6"].contains(&line.first_move().to_string().as_str());
        let value = if loses { Value::Loss } else { Value::Draw };
        assert_eq!(line.known().unwrap().value(), Some(value), "{line:?}");
    }
}

#[test]
fn the_hand_written_score_is_added_only_where_a_small_network_plays_alone() {
    let lasker = NetworkFile::read(include_bytes!("../../networks/lasker/lasker.nnue")).unwrap();
    let standard = NetworkFile::read(STANDARD).unwrap();
    let both = lasker.model(standard.rows().unwrap());
    let position = Position::parse(WON_ENDING, lasker.key.rules()).unwrap();
    let is_swayed_by_the_flag = |model| {
        let [plain, flagged] = [false, true].map(|adds_handwritten| {
            let contents = Contents { adds_handwritten, ..Contents::new(lasker.key, model) };
            let mut engine = Engine::new();
            engine.load_network(&contents.to_bytes()).unwrap();
            engine.evaluate(&position)
        });
        plain != flagged
    };
    assert!(!is_swayed_by_the_flag(both));
    assert!(is_swayed_by_the_flag(Model { large: None, ..both }));
}

/// Format 1 has no flag for it. The release that wrote such files added the score by their rules.
#[test]
fn a_lasker_network_of_format_1_adds_the_hand_written_score_if_it_borrows_its_rows() {
    const VERSION_AT: usize = 8;
    let lasker = NetworkFile::read(include_bytes!("../../networks/lasker/lasker.nnue")).unwrap();
    let standard = NetworkFile::read(STANDARD).unwrap();
    let small = Model { large: None, ..lasker.model(standard.rows().unwrap()) };
    let position = Position::parse(WON_ENDING, lasker.key.rules()).unwrap();
    let score = |version, shares_rows, adds_handwritten| {
        let contents =
            Contents { shares_rows, adds_handwritten, ..Contents::new(lasker.key, small) };
        let mut bytes = contents.to_bytes();
        bytes[VERSION_AT] = version;
        let mut engine = Engine::new();
        engine.load_network(&bytes).unwrap();
        engine.evaluate(&position)
    };
    let (alone, added) = (score(2, true, false), score(2, true, true));
    assert_ne!(alone, added);
    assert_eq!((score(1, true, false), score(1, false, false)), (added, alone));
}

use morris_core::record::{GameResult, Record};
use morris_core::{Color, Game};
use morris_engine::review::{Analyst, Limitation, Review, Severity};
use morris_engine::{Control, Engine, Level, Limits, Source, Value};

use crate::{THROWN, analyst, game, record, review};

#[test]
fn a_search_alone_names_the_deciding_move_and_says_what_it_rests_on() {
    let record = record(THROWN);
    let review = review(&record.to_game());
    let blunder = review.moves()[0].mistake().unwrap();
    assert!(blunder.severity() == Severity::Blunder && blunder.better().is_capture());
    assert_eq!(review.advantage().map(f64::round).collect::<Vec<_>>(), [-1.0, 1.0, 1.0]);
    let conclusion = review.conclusion(record.result()).unwrap();
    assert!(conclusion.starts_with("30... d2-d3?? decided the game: it turns a win into a loss."));
    assert_eq!(review.basis().limitations(), [Limitation::NoTables]);
    assert!(review.basis().to_string().contains("the computer's estimate"));
}

#[test]
fn no_move_decides_a_game_that_goes_on_or_ends_against_the_board() {
    let mut game = record(THROWN).to_game();
    game.undo();
    let review = review(&game);
    assert_eq!(review.deciding_move(GameResult::Win(Color::White)), Some(0));
    for result in [GameResult::Unknown, GameResult::Draw, GameResult::Win(Color::Black)] {
        assert_eq!(review.deciding_move(result), None);
        assert!(!review.conclusion(result).unwrap().contains("?? decided"));
    }
}

#[test]
fn a_bare_position_has_no_conclusion() {
    let review = review(&game("WW..W.../BB...B../........ b 0 0 0 30", ""));
    assert_eq!((review.positions().len(), review.conclusion(GameResult::Unknown)), (1, None));
}

#[test]
#[allow(deprecated)]
fn a_review_stops_goes_on_and_follows_an_undo() {
    let (mut game, mut engine) = (record(THROWN).to_game(), Engine::new());
    engine.set_level(Level::Easy);
    let mut analyst = analyst(&mut engine);
    let (mut review, stopped) = (Review::default(), Control::new());
    stopped.stop();
    assert!(review.step(&mut analyst, &game, &Control::new()));
    assert!(!review.step(&mut analyst, &game, &stopped));
    assert!(review.step(&mut analyst, &game, &Control::new()));
    assert_eq!(review.deciding_move(GameResult::Win(Color::White)), None);
    while review.step(&mut analyst, &game, &Control::new()) {}
    assert!(review.is_complete(&game) && review.positions()[0].depth() > 1);

    game.undo();
    game.undo();
    game.play(review.moves()[0].mistake().unwrap().better()).unwrap();
    assert!(!review.is_complete(&game));
    while review.step(&mut analyst, &game, &Control::new()) {}
    assert!(review.moves().len() == 1 && review.moves()[0].mistake().is_none());
}

#[test]
fn an_imposed_opening_is_not_marked() {
    let record = record(&format!("[OpeningPlies \"1\"] {THROWN}"));
    let review = analyst(&mut Engine::new()).review_record(&record, &Control::new(), |_, _| {});
    assert!(review.moves()[0].mistake().is_none());
    assert!(review.conclusion(record.result()).unwrap().ends_with("from its imposed opening."));
}

#[test]
fn the_book_makes_a_mark_in_the_opening_certain() {
    let review = review(&record("1. b2 d6 2. a4 g4 3. d3 d2 4. c4 b4").to_game());
    let last = review.positions().last().unwrap();
    assert_eq!(
        (last.outlook().result(), last.outlook().source()),
        (Value::Loss, Some(Source::Book))
    );
    assert_eq!(review.moves()[7].verdict().unwrap().value(), Value::Win);
    let marks: Vec<_> = review.moves().iter().filter_map(|judged| judged.mistake()).collect();
    assert!(marks.iter().any(|mark| mark.severity() == Severity::Blunder));
    assert!(marks.iter().all(|mark| mark.is_certain()) && review.basis().is_exact());
    assert_eq!(review.basis().positions_from_book(), 9);
}

#[test]
fn a_better_move_is_said_to_win_only_if_that_is_proved() {
    let remedy = |game: &Game| {
        let review = Analyst::new(&mut Engine::new(), Limits::new().with_nodes(2000)).review(game);
        assert!(review.moves()[0].mistake().unwrap().is_certain());
        review.explain(0).unwrap()
    };
    let at_the_edge_of_the_book = remedy(&game("W.W.WBWW/......B./..B..... b 4 5 0 5", "c3"));
    assert!(at_the_edge_of_the_book.ends_with(" looks winning."), "{at_the_edge_of_the_book}");
    assert!(remedy(&record(THROWN).to_game()).ends_with(" wins."));
}

/// A game of careless moves, whose scores hold many surprises.
fn careless_game(seed: u64, plies: usize) -> Record {
    let (mut game, mut engine) = (Game::default(), Engine::new());
    engine.set_level(Level::Normal);
    engine.set_seed(seed);
    while game.moves().len() < plies && game.outcome().is_none() {
        game.play(engine.search(&game, &Limits::new()).best_move().unwrap()).unwrap();
    }
    Record::from(&game)
}

#[test]
fn a_review_depends_on_nothing_but_the_game_and_the_limits() {
    let limits = Limits::new().with_nodes(300);
    let go_on = |engine: &mut Engine, limits: &Limits, review: &mut Review, record: &Record| {
        let mut analyst = Analyst::new(engine, limits.clone());
        analyst.continue_review(review, record, &Control::new(), |_, _| {});
    };
    let mut used = Engine::new();
    used.set_seed(7);
    for seed in 0..3 {
        let mut followed = Review::default();
        for plies in (16..=30).rev() {
            let (record, mut fresh) = (careless_game(seed, plies), Review::default());
            go_on(&mut Engine::new(), &limits, &mut fresh, &record);
            go_on(&mut used, &limits, &mut followed, &record);
            assert_eq!(followed, fresh, "after taking moves back");
        }
        let record = careless_game(seed, 30);
        let [mut fresh, mut wide] = [Review::default(), Review::default()];
        go_on(&mut Engine::new(), &limits, &mut fresh, &record);
        go_on(&mut used, &limits, &mut followed, &record);
        assert_eq!(followed, fresh, "after playing them again");
        go_on(&mut used, &limits.clone().with_lines(3), &mut wide, &record);
        assert_eq!(wide.moves(), fresh.moves(), "with more lines");
    }
}

#[test]
fn annotating_again_replaces_the_reviews_notes_and_no_others() {
    let notes = "d2-d3! {mine} {[%eval +0.10] [%depth 3]} (30... d2-f6xa7 {also mine})";
    let mut record = record(&THROWN.replace("d2-d3", notes));
    let review = review(&record.to_game());
    review.annotate(&mut record).unwrap();
    let once = record.to_string();
    let mut again = crate::record(&once);
    review.annotate(&mut again).unwrap();
    assert_eq!(again.to_string(), once);
    let ply = &again.main_line().plies()[0];
    assert_eq!((ply.nags(), ply.comments().len(), ply.variations().len()), (&[1, 4][..], 3, 2));
}

#[test]
fn a_mark_that_no_longer_holds_goes() {
    let stale = "31. g1-g7xd3? {[%eval +0.20] draw; mistake, better g1-a1} (31. g1-a1)";
    let mut record = record(&THROWN.replace("31. g1-g7xd3", stale));
    review(&record.to_game()).annotate(&mut record).unwrap();
    assert!(record.to_string().replace('\n', " ").contains("31. g1-g7xd3 {[%eval 1-0]} 1-0"));
}

#[test]
fn another_games_record_is_left_alone() {
    let mut other = record("1. d6 f4 *");
    assert!(review(&record(THROWN).to_game()).annotate(&mut other).is_err());
    assert_eq!(other, record("1. d6 f4 *"));
}

#[cfg(feature = "serde")]
#[test]
fn a_review_is_stored_and_checked_when_it_is_read() {
    let review = review(&record(THROWN).to_game());
    let text = serde_json::to_string(&review).unwrap();
    assert_eq!(serde_json::from_str::<Review>(&text).unwrap(), review);

    let first = include_str!("review-v1.json");
    let read = |text: &str| serde_json::from_str::<Review>(text);
    assert_eq!(read(first).unwrap().marked_move(0), "30... d2-d3??");
    assert!(read(first).unwrap().explain(0).unwrap().ends_with(" wins."));
    let known = read(first).unwrap().positions()[0].known().unwrap();
    assert_eq!((known.value(), known.source()), (Some(Value::Win), Source::ForcedEnd));
    assert!(read(first).unwrap().basis().to_string().ends_with("there are no tables."));
    let stored_again = serde_json::to_string(&read(first).unwrap()).unwrap();
    assert!(read(&stored_again).unwrap().basis().to_string().contains("network for these rules"));
    let values_only = r#"{"from_tables":1,"from_search":0,"evaluation":null,"limitations":["so"]}"#;
    let values_only: morris_engine::review::Basis = serde_json::from_str(values_only).unwrap();
    assert!(values_only.to_string().ends_with(", but so."), "{values_only}");
    let second = include_str!("review-v2.json");
    assert_eq!(read(second).unwrap().basis().limitations(), [Limitation::NoTables]);
    assert!(read(&second.replace("\"version\":2", "\"version\":3")).is_err());
    assert!(read(&first.replace("\"played\":\"d2-d3\"", "\"played\":\"d2-d1\"")).is_err());
}

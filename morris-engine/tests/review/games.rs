use morris_core::Color;
use morris_core::record::GameResult;
use morris_engine::review::{Review, Severity};
use morris_engine::{Control, Engine, Level};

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
    assert!(review.basis().to_string().ends_with("because there are no tables."));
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
    let record = record(THROWN);
    let mut review = Review::after_opening(1);
    while review.step(&mut analyst(&mut Engine::new()), &record.to_game(), &Control::new()) {}
    assert!(review.moves()[0].mistake().is_none());
    assert!(review.conclusion(record.result()).unwrap().ends_with("from its imposed opening."));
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
    assert!(read(&first.replace("\"version\":1", "\"version\":2")).is_err());
    assert!(read(&first.replace("\"played\":\"d2-d3\"", "\"played\":\"d2-d1\"")).is_err());
}

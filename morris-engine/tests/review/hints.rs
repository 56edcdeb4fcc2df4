use morris_core::{Game, Rules};
use morris_engine::review::{Analyst, Hint, HintReason};
use morris_engine::{Control, Engine, Limits, Source, Value};

use crate::{THROWN, analyst, game, record};

fn hint(game: &Game) -> Option<Hint> {
    analyst(&mut Engine::new()).hint(game, &Control::new())
}

#[test]
fn a_hint_gives_its_reason() {
    let winning = hint(&game("WW..W.../BB...B../........ w 0 0 0 30", "")).unwrap();
    assert_eq!((winning.reason(), winning.is_lost()), (Some(HintReason::WinsTheGame), false));
    let blocking = hint(&game("WW..W.../B......./..B..B.. b 0 0 0 30", "")).unwrap();
    assert_eq!(blocking.best_move().destination().to_string(), "g7");
    assert_eq!(blocking.reason(), Some(HintReason::BlocksMill));
    let closing = hint(&game("WW..W.../BB.B.B.B/........ w 0 0 0 30", "")).unwrap();
    assert!(closing.to_string().contains("g1-g7xb6 closes a mill"), "{closing}");
}

#[test]
fn a_hint_says_when_the_game_is_lost_and_there_is_none_after_it() {
    let lost = hint(&game("WW.W..../WW.W..../B..B.B.. b 0 0 0 30", "")).unwrap();
    assert!(lost.is_lost() && lost.to_string().starts_with("The game is already lost"), "{lost}");
    assert_eq!(hint(&record(THROWN).to_game()), None);
}

#[test]
fn a_hint_leaves_the_memory_of_a_playing_engine_alone() {
    let game = game("WB.....B/B..W..WB/.B.....W w 0 0 2 23", "");
    let nodes_of_second_search = |takes_hint: bool| {
        let (mut engine, limits) = (Engine::new(), Limits::new().with_depth(7));
        engine.search(&game, &limits);
        if takes_hint {
            Analyst::new(&mut engine, limits.clone()).hint(&game, &Control::new()).unwrap();
        }
        engine.search(&game, &limits).nodes()
    };
    assert_eq!(nodes_of_second_search(true), nodes_of_second_search(false));
}

const LOST_OPENINGS: [&str; 2] = ["b2 d6 a4 g4 d3 d2 c4 b4", "e3 d6 d1 f4 f6 b4 a4 b2"];

#[test]
fn a_hint_tells_a_lost_a_won_and_a_drawn_opening_by_the_book() {
    let says = |game: &Game, result, words: &str| {
        let hint = hint(game).unwrap();
        assert_eq!(
            (hint.outlook().result(), hint.outlook().source()),
            (result, Some(Source::Book))
        );
        assert!(hint.to_string().starts_with(words) && hint.basis().is_exact(), "{hint}");
        assert!(result != Value::Loss || !hint.to_string().contains("holds"), "{hint}");
    };
    for moves in LOST_OPENINGS {
        let mut game = record(moves).to_game();
        says(&game, Value::Loss, "The game is already lost");
        game.undo();
        says(&game, Value::Win, "You have a won game");
    }
    says(&Game::default(), Value::Draw, "The game is drawn");
}

#[test]
fn a_line_carries_what_the_book_knows() {
    let game = record(LOST_OPENINGS[0]).to_game();
    let report = Engine::new().search(&game, &Limits::new().with_depth(1).with_lines(99));
    for known in report.lines().iter().map(|line| line.known().unwrap()) {
        assert_eq!((known.value(), known.source()), (Some(Value::Loss), Source::Book));
    }
}

#[test]
fn the_book_claims_no_loss_that_a_short_draw_limit_may_spoil() {
    let mut game = Game::new(Rules::default().with_draw_limit(Some(4)).unwrap());
    record(LOST_OPENINGS[0]).to_game().moves().iter().for_each(|&mv| game.play(mv).unwrap());
    assert_eq!(hint(&game).unwrap().outlook().source(), None);
}

/// By the tables, Black's win takes more than fifty moves without a capture.
#[test]
fn the_book_knows_which_wins_the_usual_draw_limit_spoils() {
    for (limit, known) in [("100", Some(Value::Draw)), ("none", Some(Value::Win)), ("200", None)] {
        let mut game = Game::new(format!("nine draw-limit={limit}").parse().unwrap());
        ["a7", "g4", "a4"].iter().for_each(|mv| game.play(mv.parse().unwrap()).unwrap());
        let outlook = hint(&game).unwrap().outlook();
        assert_eq!(outlook.source().map(|_| outlook.result()), known, "{limit}");
    }
}

#[test]
fn a_book_that_does_not_count_the_draw_limit_still_gives_the_estimate() {
    for (moves, result) in [("b4", Value::Win), ("g4 d3 e4", Value::Loss)] {
        let mut game = Game::new("twelve".parse().unwrap());
        moves.split(' ').for_each(|mv| game.play(mv.parse().unwrap()).unwrap());
        let outlook = hint(&game).unwrap().outlook();
        assert_eq!((outlook.result(), outlook.source()), (result, None), "{moves}");
    }
}

#[test]
fn every_hint_has_a_reason_in_a_players_words() {
    let (mut game, mut engine) = (Game::default(), Engine::new());
    while game.moves().len() < 40
        && let Some(hint) = analyst(&mut engine).hint(&game, &Control::new())
    {
        let words = format!("{hint} {}", hint.basis());
        let jargon = ["network", "tables", " ply", "plies", "`", "good move", "the result"];
        assert!(hint.reason().is_some() && !jargon.iter().any(|it| words.contains(it)), "{words}");
        game.play(hint.best_move()).unwrap();
    }
    assert!(game.moves().len() > 18);
}

#[test]
fn the_book_gives_the_values_of_moves() {
    let game = game(".......W/.B.B.BW./....W... w 6 6 0 4", "");
    let values = analyst(&mut Engine::new()).value_moves(&game, &Control::new()).unwrap();
    let results: Vec<_> = values.iter().map(|value| value.verdict().value()).collect();
    assert_eq!(results, [&[Value::Draw][..], &[Value::Loss; 17]].concat());
}

#[cfg(feature = "serde")]
#[test]
fn a_hint_is_stored_by_names_and_each_version_is_read() {
    let hint = hint(&game("WW..W.../B......./..B..B.. b 0 0 0 30", "")).unwrap();
    let text = serde_json::to_string(&hint).unwrap();
    assert!(!text.contains(' '), "{text}");
    assert_eq!(serde_json::from_str::<Hint>(&text).unwrap(), hint);
    for stored in [include_str!("hint-v1.json"), include_str!("hint-v2.json")] {
        let hint: Hint = serde_json::from_str(stored).unwrap();
        assert_eq!(hint.reason(), Some(HintReason::BlocksMill));
        assert!(hint.to_string().contains("g7 blocks a mill"), "{hint}");
    }
}

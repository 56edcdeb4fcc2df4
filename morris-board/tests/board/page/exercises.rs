//! The lesson, puzzles, the player's mistakes and drills.

use morris_board::exercises::{Drilling, Ending, Lesson};
use morris_core::{Color, Move};
use morris_engine::{drills, puzzles};
use serde_json::{Value, json};

use super::{FillableStorage, LOST_GAME, Page, loading, plies, text};

impl Page {
    fn begin(&mut self, topic: Value) -> Value {
        self.ask("begin-exercise", json!({ "topic": topic }))
    }

    fn deed(&mut self, view: &Value, deed: Value) -> Value {
        self.ask("exercise", json!({ "exercise": view["exercise"], "deed": deed }))
    }

    /// Plays the solution of the puzzle in `view`, which has no move yet.
    fn solve(&mut self, mut view: Value) -> Value {
        let puzzle: puzzles::Puzzle = text(&view["exercise"]["Puzzle"]["puzzle"]).parse().unwrap();
        for mv in puzzle.solution().into_iter().step_by(2) {
            view = self.deed(&view, json!({ "try": mv }));
        }
        view
    }
}

fn solved(view: &Value) -> &Value {
    &view["progress"]["grades"][0]["solved"]
}

#[test]
fn the_lesson_places_takes_slides_flies_and_wins() {
    let (mut lesson, mut played) = (Lesson::default(), Vec::new());
    loop {
        let (before, example) = (*lesson.game().unwrap().position(), lesson.example());
        assert!(lesson.text().contains(&example.destination().to_string()));
        lesson.play(example).unwrap();
        played.push((before.phase(Color::White).to_string(), example.is_capture()));
        let Some(next) = lesson.following() else { break };
        lesson = next;
    }
    let phases = ["placing", "placing", "moving", "flying", "flying"].map(String::from);
    assert_eq!(played, Vec::from_iter(phases.into_iter().zip([false, true, true, false, true])));
    assert_eq!(lesson.game().unwrap().outcome().unwrap().winner(), Some(Color::White));
    let refusal = Lesson::default().following().unwrap().play("a1".parse().unwrap()).unwrap_err();
    assert!(refusal.to_string().contains("closes no mill"));
}

#[test]
fn a_puzzle_counts_only_without_a_hint_or_the_solution() {
    let storage = FillableStorage::default();
    let (mut page, _) = Page::open(&storage, 1);
    let posed = page.begin(json!({ "puzzles": null }));
    let hinted = page.deed(&posed, json!("hint"));
    let helped = page.solve(hinted);
    assert_eq!((&helped["headline"], solved(&helped)), (&json!("Solved, with help"), &json!(0)));
    let shown = page.deed(&posed, json!("solution"));
    assert_eq!((&shown["line"], solved(&shown)), (&helped["line"], &json!(0)));

    assert_eq!(page.solve(posed.clone())["headline"], "Solved!");
    let next = Page::open(&storage, 2).0.begin(json!({ "puzzles": null }));
    assert_eq!(solved(&next), 1);
    assert_ne!(next["line"], posed["line"]);
}

#[test]
fn a_mistake_is_posed_and_a_wrong_try_is_refuted() {
    let (mut page, _) = Page::open(&FillableStorage::default(), 1);
    page.ask("act", loading(LOST_GAME));
    let posed = page.ask("mistakes", json!({}));
    let mut try_move = |mv| page.deed(&posed, json!({ "try": mv }));
    assert!(text(&try_move("c5-a1")["detail"]).contains("Dark answers"));
    assert_eq!(try_move("c5-g7")["half"]["takeable"].as_array().unwrap().len(), 3);
    assert_eq!(try_move("c5-g7xf2")["stage"], "done");
}

#[test]
fn practice_counts_its_puzzles_and_has_an_end() {
    let (mut page, _) = Page::open(&FillableStorage::default(), 1);
    // Each side overlooks a mill that would win at once, and allows the other's.
    page.ask("act", loading(&LOST_GAME.replace("f2-e3xa7 0-1", "f2-b6 31. a1-g7xb6 1-0")));
    let first = page.ask("mistakes", json!({}));
    assert_eq!((&first["title"], &first["isLast"]), (&json!("Mistake 1 of 2"), &json!(false)));
    let first = page.solve(first);
    let second = page.deed(&first, json!("next"));
    assert_eq!((&second["title"], &second["isLast"]), (&json!("Mistake 2 of 2"), &json!(true)));
    let end = page.deed(&second, json!("solution"));
    assert!(text(&end["detail"]).ends_with("You solved 1 of 2 without help."), "{}", end["detail"]);
}

#[test]
fn every_ending_has_drills_to_win_and_to_hold_that_come_round() {
    for material in drills::materials() {
        for is_to_hold in [false, true] {
            let first = Drilling::new(Ending { material, is_to_hold }, 1).unwrap();
            assert_eq!(first.moves_left().is_some(), is_to_hold);
            let later = std::iter::successors(first.following().ok(), |it| it.following().ok());
            let mut later = later.take(drills::shipped().len());
            assert!(later.position(|it| it.title() == first.title()).unwrap() > 1);
        }
    }
}

#[test]
fn a_drill_is_answered_and_taken_back_while_the_game_waits() {
    let (mut page, _) = Page::open(&FillableStorage::default(), 1);
    let posed = page.begin(json!({ "ending": { "material": "7v4", "isToHold": false } }));
    assert!(text(&posed["detail"]).contains("to play and win, with 7 men against 4"));
    let hint: Move = text(&page.deed(&posed, json!("hint"))["move"]["text"]).parse().unwrap();
    let moved = page.deed(&posed, json!({ "try": hint }));
    assert_eq!((&moved["stage"], plies(&moved)), (&json!("waiting"), 1));
    let answered = page.deed(&moved, json!("reply"));
    assert_ne!(answered["stage"], "waiting");
    assert_eq!(page.deed(&answered, json!("undo")), posed);
    assert_eq!(page.ask("games", json!({}))["current"], Value::Null);
    let unknown = json!({ "topic": { "ending": { "material": "9v3", "isToHold": true } } });
    assert!(page.refusal("begin-exercise", unknown).contains("choose among"));
}

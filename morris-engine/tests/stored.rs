//! The serde forms that an app stores: its settings, a turn, an attempt and a report.

use std::fmt::Debug;

use morris_core::{Game, Position, Step, Turn};
use morris_engine::puzzles::{self, Attempt, Feedback};
use morris_engine::{Engine, Level, Limits, Report, Score, Strength};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};

fn version_1(name: &str) -> Value {
    serde_json::from_str::<Value>(include_str!("data/forms-v1.json")).unwrap()[name].take()
}

fn read_and_write<T: Serialize + DeserializeOwned>(name: &str) -> T {
    let value = from_value(version_1(name)).unwrap();
    assert_eq!(json!(value), version_1(name));
    value
}

fn assert_round_trips<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    assert_eq!(&from_value::<T>(json!(value)).unwrap(), value);
}

fn refusal<T: DeserializeOwned + Debug>(name: &str, pointer: &str, value: Value) -> String {
    let mut form = version_1(name);
    *form.pointer_mut(pointer).unwrap() = value;
    from_value::<T>(form).unwrap_err().to_string()
}

#[test]
fn version_1_opens() {
    assert_eq!(read_and_write::<Level>("level"), Level::Easy);
    assert_eq!(read_and_write::<Strength>("strength").step(), 4);
    assert_eq!(read_and_write::<Turn>("turn").step(), Step::Take);
    assert_eq!(read_and_write::<Report>("report").score(), Score::Win(1));
    assert_eq!(read_and_write::<Attempt>("attempt").game().moves().len(), 2);
    assert!(matches!(read_and_write("feedback"), Feedback::Wrong(_)));
}

#[test]
fn reports_read_back() {
    let finished: Position = "WWW...../BB....../........ b 0 0 0 30".parse().unwrap();
    for game in [Game::default(), finished.into()] {
        assert_round_trips(
            &Engine::new().search(&game, &Limits::new().with_depth(4).with_lines(3)),
        );
    }
}

#[test]
fn attempts_and_their_feedback_read_back_at_each_move() {
    for puzzle in puzzles::shipped().iter().step_by(20) {
        let mut attempt = Attempt::new(puzzle.clone());
        while let Some(right) = attempt.next_move() {
            for mv in attempt.game().legal_moves() {
                assert_round_trips(&attempt.clone().play(mv).unwrap());
            }
            attempt.play(right).unwrap();
            assert_round_trips(&attempt);
        }
    }
}

#[test]
fn a_damaged_form_is_refused_with_its_cause() {
    for (message, cause) in [
        (refusal::<Level>("level", "", json!("Expert")), "unknown level"),
        (refusal::<Strength>("strength", "", json!(11)), "from 1 to 10"),
        (refusal::<Turn>("turn", "/actions/1", json!("drop a7")), "a7 is occupied"),
        (refusal::<Turn>("turn", "/version", json!(2)), "version 2"),
        (refusal::<Report>("report", "/lines/0/moves", json!([])), "no move"),
        (refusal::<Report>("report", "/version", json!(2)), "version 2"),
        (refusal::<Attempt>("attempt", "/moves/1", json!("a1-a4")), "do not solve"),
        (refusal::<Feedback>("feedback", "/line", json!([])), "a legal move"),
    ] {
        assert!(message.contains(cause), "{message}");
    }
}

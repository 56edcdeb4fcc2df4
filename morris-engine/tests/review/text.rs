use std::fmt::{Debug, Display};
use std::str::FromStr;

use morris_core::Color;
use morris_engine::puzzles::Theme;
use morris_engine::review::{HintReason, Severity, WhiteScore};
use morris_engine::{Score, Value, Verdict};

fn assert_round_trips<T: Display + FromStr<Err: Debug> + PartialEq + Debug>(value: T) {
    assert_eq!(value.to_string().parse::<T>().unwrap(), value);
}

fn assert_ascending<T: Display + FromStr<Err: Debug> + Ord + Debug>(texts: &[&str]) {
    let values: Vec<T> = texts.iter().map(|text| text.parse().unwrap()).collect();
    assert_eq!(values.iter().map(T::to_string).collect::<Vec<_>>(), texts);
    assert!(values.is_sorted_by(|a, b| a < b), "{values:?}");
}

#[test]
fn scores_print_parse_and_compare() {
    assert_ascending::<Score>(&["-M0", "-M4", "-199.89", "-0.07", "0.00", "+0.35", "+M9", "+M1"]);
    assert_ascending::<WhiteScore>(&["0-1", "#-2", "-win", "-0.50", "+win", "#7", "#1", "1-0"]);
    for estimate in (-3000..3000).chain([i32::MIN, i32::MAX]) {
        assert_round_trips(Score::Estimate(estimate));
    }
    assert!(Score::Estimate(i32::MAX) < Score::Win(u32::MAX));
    for bad in ["", "NaN", "inf", "1e99", "+M", "M-1", "win"] {
        assert!(bad.parse::<Score>().is_err(), "{bad}");
    }
}

#[test]
fn verdicts_print_parse_and_compare() {
    assert_ascending::<Value>(&["loss", "blessed-loss", "draw", "cursed-win", "win"]);
    assert_ascending::<Verdict>(&[
        "loss 2",
        "loss 40",
        "loss",
        "unproven-loss 8",
        "blessed-loss",
        "draw",
        "cursed-win 9",
        "unproven-win 9",
        "unproven-win 7",
        "win",
        "win 11",
        "win 1",
    ]);
    let unproven: Verdict = "unproven-win 9".parse().unwrap();
    assert_eq!((unproven.value(), unproven.is_proven()), (Value::Draw, false));
    for bad in ["", "draw 3", "win -1", "unproven-draw", "win 1 2"] {
        assert!(bad.parse::<Verdict>().is_err(), "{bad}");
    }
}

#[test]
fn marks_and_themes_parse_as_they_print() {
    Severity::all().for_each(assert_round_trips);
    for reason in [HintReason::WinsTheGame, HintReason::OnlyHoldingMove, HintReason::Resists] {
        assert_round_trips(reason);
        assert_eq!(reason.name().parse(), Ok(reason));
    }
    Theme::all().for_each(assert_round_trips);
    assert_eq!("Running-Mill".parse(), Ok(Theme::RunningMill));
}

#[test]
#[allow(deprecated)]
fn words_name_the_winner() {
    let words = |text: &str| text.parse::<Verdict>().unwrap().in_words(Color::Black);
    assert_eq!(words("loss 96"), "White wins, with a capture or the end 48 moves away");
    assert_eq!(words("win"), "Black wins with best play");
    assert!(words("cursed-win").starts_with("A draw: Black needs"));
    let words = |score| WhiteScore::new(score, Color::Black).in_words();
    assert_eq!(words(Score::Win(5)), "Black wins in 3 moves");
    assert_eq!(words(Score::Estimate(-80)), "White is better");
    assert_eq!(words(Score::Estimate(10)), "The game is even");
}

use std::collections::BTreeSet;

use morris_core::{IllegalMove, Point, Points, Position, Step, Turn};
use proptest::prelude::*;

use crate::model::Model;
use crate::samples::{self, seeded};

type StepFn = fn(&mut Turn, Point) -> Result<(), IllegalMove>;

/// Tries every step on every point, and gathers the moves that can be finished.
fn explore(turn: &Turn, finished: &mut BTreeSet<String>) {
    assert_eq!(turn.finished().is_some(), turn.step() == Step::Done);
    let points = turn.position().rules().board().points();
    if let Some(mv) = turn.finished() {
        let after = turn.position().after(mv).unwrap();
        assert!(points.iter().all(|point| turn.man_at(point) == after.man_at(point)));
        finished.insert(mv.to_string());
    }
    #[cfg(feature = "serde")]
    assert_eq!(&serde_json::from_value::<Turn>(serde_json::json!(turn)).unwrap(), turn);
    let steps: [(StepFn, Points); 3] = [
        (Turn::lift, turn.liftable()),
        (Turn::drop_on, turn.destinations()),
        (Turn::take, turn.takeable()),
    ];
    for (index, (action, offered)) in steps.into_iter().enumerate() {
        for point in points {
            let mut next = turn.clone();
            assert_eq!(action(&mut next, point).is_ok(), offered.contains(point));
            let lifts_again = index == 0 && turn.lifted().is_some();
            if offered.contains(point) && turn.lifted() != Some(point) {
                let mut tapped = turn.clone();
                assert_eq!(tapped.tap(point), Ok(next.finished()));
                assert_eq!(tapped, next);
            }
            if !offered.contains(point) {
                assert_eq!(&next, turn);
            } else if !lifts_again {
                explore(&next, finished);
            }
            next.take_back();
            assert_eq!(next, Turn::new(*turn.position()));
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_turn_offers_exactly_the_legal_moves(position in samples::position_with_barred_moves()) {
        let mut finished = BTreeSet::new();
        explore(&Turn::new(position), &mut finished);
        prop_assert_eq!(finished, Model::of(&position).spellings());
    }
}

#[test]
fn refused_steps_name_the_rule() {
    let position: Position = "WWBW..../WBB...../B..B.... w 0 0 0 20".parse().unwrap();
    let point = |name: &str| name.parse::<Point>().unwrap();
    let mut turn = Turn::new(position);
    assert_eq!(turn.lift(point("d7")), Err(IllegalMove::ManBlocked(point("d7"))));
    assert_eq!(turn.drop_on(point("a1")), Err(IllegalMove::EmptyHand));
    assert_eq!(turn.take(point("g7")), Err(IllegalMove::OutOfOrder));
    turn.lift(point("g4")).unwrap();
    turn.lift(point("a7")).unwrap();
    assert_eq!((turn.step(), turn.destinations()), (Step::Drop, point("a4").into()));
}

#[test]
fn a_turn_names_the_mills_that_it_closed() {
    let points =
        |names: &str| names.split(' ').map(|name| name.parse::<Point>().unwrap()).collect();
    let position: Position = "WW.WW.../BB.B..../W.B..... w 4 5 0 5".parse().unwrap();
    let mut turn = Turn::new(position);
    assert_eq!(turn.closed_mills().count(), 0);
    turn.drop_on("g7".parse().unwrap()).unwrap();
    let expected: [Points; 2] = ["a7 d7 g7", "g7 g4 g1"].map(points);
    assert_eq!(turn.closed_mills().collect::<Vec<_>>(), expected);

    // A man who slides along a line has left it short.
    let position: Position = "WW...W../BB.B..../W.B..... w 0 0 0 20".parse().unwrap();
    assert_eq!(position.mills_closed_by("d7-g7".parse().unwrap()).count(), 0);
}

#[test]
fn a_tap_takes_the_turn_back_or_names_the_rule() {
    let position: Position = "WW.W..B./...B.B.W/B....... w 0 0 0 20".parse().unwrap();
    let after = |taps: &str| {
        let mut turn = Turn::new(position);
        let tapped =
            taps.split(' ').try_for_each(|point| turn.tap(point.parse().unwrap()).map(drop));
        tapped.map(|()| turn).map_err(|rule| rule.to_string())
    };
    assert_eq!(after("g4 g4"), Ok(Turn::new(position)));
    assert_eq!(after("g4 g7 g7"), Ok(Turn::new(position)));
    assert_eq!(after("a7 g4"), after("g4"));
    assert_eq!(after("d1").unwrap_err(), "d1 holds no man of the side to move");
    assert_eq!(after("g4 f4").unwrap_err(), "f4 is occupied");
    assert_eq!(after("g4 g7 a7").unwrap_err(), "a7 holds no man of the opponent");
    assert_eq!(after("g4 g1 g1").unwrap_err(), "that step does not come next in this turn");
}

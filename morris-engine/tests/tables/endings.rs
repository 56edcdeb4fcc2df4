//! Questions about a whole material.

use std::collections::HashSet;

use morris_core::Rules;
use morris_engine::Value;
use morris_engine::tables::Tables;

use crate::{four_men, solved};

/// Against three men a capture ends the game, so the plies of three against three and of four
/// against three are the published ones to the end.
#[test]
fn the_longest_win_has_the_plies_that_a_probe_gives() {
    let longest = |mover, opponent| {
        let ending = four_men().ending(Rules::default(), mover, opponent).unwrap();
        let (position, plies) = ending.longest_win().unwrap().unwrap();
        assert_eq!(
            four_men().probe(&position).unwrap().unwrap().to_string(),
            format!("win {plies}")
        );
        plies
    };
    assert_eq!([longest(3, 3), longest(4, 3)], [25, 1]);
    assert!(longest(3, 4) <= 33 && longest(4, 4) <= 9);
}

#[test]
fn the_longest_win_keeps_within_the_draw_limit_that_was_solved() {
    let tables = solved("limit-of-eight", |solver| solver.with_max_men(3).with_draw_limit(8));
    let longest = |rules: &str| {
        let ending = tables.ending(rules.parse().unwrap(), 3, 3).unwrap();
        (ending.has_distances(), ending.longest_win().unwrap().map(|(_, plies)| plies))
    };
    assert_eq!(longest("nine draw-limit=8"), (true, Some(7)));
    assert_eq!(longest("nine draw-limit=none"), (true, Some(7)));
    assert_eq!(longest("nine"), (false, None));
}

#[test]
fn only_what_is_solved_is_an_ending() {
    for (rules, mover, opponent) in [
        ("nine", 5, 4),
        ("nine", 2, 3),
        ("nine", 3, u32::MAX),
        ("nine men=3", 4, 3),
        ("nine draw-limit=30", 3, 3),
        ("twelve", 3, 3),
    ] {
        assert!(four_men().ending(rules.parse().unwrap(), mover, opponent).is_none(), "{rules}");
    }
}

#[test]
fn an_ending_lists_each_position_once_with_the_published_values() {
    let (mut seen, mut values) = (HashSet::new(), Vec::new());
    for found in four_men().ending(Rules::default(), 4, 3).unwrap().positions() {
        let (position, verdict) = found.unwrap();
        assert!(seen.insert(position.canonical()), "{position}");
        values.push(verdict.value());
    }
    let count = |wanted| values.iter().filter(|&&value| value == wanted).count();
    assert_eq!([Value::Win, Value::Loss, Value::Draw].map(count), [75_397, 3095, 681_906]);
}

#[test]
fn a_list_names_the_smaller_file_that_it_lacks() {
    let dir = solved("gap", |solver| solver.with_values_only(true)).dir().to_owned();
    std::fs::remove_file(dir.join("moving-3-4.wins")).unwrap();
    let tables = Tables::open(dir).unwrap();
    let mut positions = tables.ending(Rules::default(), 4, 4).unwrap().positions();
    let error = positions.find_map(Result::err).unwrap();
    assert!(error.to_string().contains("moving-3-4.wins is missing"), "{error}");
}

//! Questions about a whole material.

use morris_core::Rules;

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

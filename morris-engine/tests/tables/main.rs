//! The solver and its tables, on games of few men.

mod endings;
mod files;
mod naive;
mod play;
mod sets;

use std::path::Path;
use std::sync::OnceLock;

use fastrand::Rng;
use morris_core::{Color, Position, Rules, Setup};
use morris_engine::Value;
use morris_engine::tables::{Coverage, Solver, Tables, Thoroughness};

/// A fresh folder under the build directory, which outlives the tests that share it.
fn solved(name: &str, configure: impl Fn(Solver) -> Solver) -> Tables {
    let dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = std::fs::remove_dir_all(&dir);
    configure(Solver::new(&dir).with_max_men(4)).solve().unwrap();
    Tables::open(dir).unwrap()
}

fn four_men() -> &'static Tables {
    static TABLES: OnceLock<Tables> = OnceLock::new();
    TABLES.get_or_init(|| solved("four-men", |solver| solver))
}

fn random_position(random: &mut Rng, rules: Rules, white: usize, black: usize) -> Position {
    let mut points: Vec<_> = rules.board().points().iter().collect();
    random.shuffle(&mut points);
    let empty = Setup::new(rules).with_hand(Color::White, 0).with_hand(Color::Black, 0);
    let colors = [vec![Color::White; white], vec![Color::Black; black]].concat();
    points
        .iter()
        .zip(colors)
        .fold(empty, |setup, (&point, color)| setup.with_man(point, Some(color)))
        .build()
        .unwrap()
}

/// The figures of eigenraum/solving-nine-mens-morris.
#[test]
fn the_counts_are_the_published_ones() {
    let counts = four_men().counts().unwrap();
    let rows: Vec<_> = counts
        .iter()
        .map(|row| (row.mover, row.opponent, row.wins, row.losses, row.draws))
        .collect();
    let published = [
        (3, 3, 140_621, 28_736, 269),
        (3, 4, 102_281, 0, 658_117),
        (4, 3, 75_397, 3095, 681_906),
        (4, 4, 159, 29, 3_225_409),
    ];
    assert_eq!(rows, published);
}

#[test]
fn a_sample_verifies() {
    let result = four_men().verify(Thoroughness::Sample, |_| {});
    assert!(
        result.faults.is_empty() && result.files == 8 && result.positions > 10_000,
        "{result:?}"
    );
}

#[test]
fn what_is_not_covered_is_unknown_and_says_why() {
    let three_men = "WW..B.../.W.....B/B....... w 0 0 0 20";
    for (text, rules, reason) in [
        ("......../......../........ w 9 9 0 1", "nine", "partial"),
        ("WW.WW.W./.B.B.B../........ w 0 0 0 20", "nine", "partial"),
        ("WW..B.../.W.....B/B....... w 0 1 0 20", "nine", "men in hand"),
        (three_men, "twelve", "not solved for `twelve`"),
        (three_men, "nine flying=off", "not solved for `nine flying=off`"),
        (three_men, "nine draw-limit=30", "limit of 100 plies, not 30"),
        (three_men, "nine mill-return=off", "mill-return"),
        (three_men, "nine endgame-draw-limit=20", "endgame-draw-limit"),
    ] {
        let position = Position::parse(text, rules.parse().unwrap()).unwrap();
        assert_eq!(four_men().probe(&position).unwrap(), None, "{position:?}");
        let coverage = four_men().coverage(&position);
        assert!(!coverage.has_value() && coverage.to_string().contains(reason), "{coverage}");
    }
}

#[test]
fn rules_that_change_no_value_keep_the_tables() {
    for rules in ["nine repetition=off", "twelve men=9 diagonals=off", "nine men=4", "lasker"] {
        let text = "WW..B.../.W.....B/B....... w 0 0 0 20";
        let position = Position::parse(text, rules.parse().unwrap()).unwrap();
        assert_eq!(four_men().probe(&position).unwrap().unwrap().to_string(), "win 1");
        assert_eq!(four_men().coverage(&position), Coverage::Exact);
    }
}

#[test]
fn the_clock_curses_a_win_unless_there_is_no_limit_or_no_distances() {
    let mut random = Rng::with_seed(1);
    let slow_win = std::iter::repeat_with(|| random_position(&mut random, Rules::default(), 3, 3))
        .find(|position| four_men().probe(position).unwrap().unwrap().to_string() == "win 9")
        .unwrap();
    let at = |clock| Setup::from(slow_win).with_quiet_plies(clock);
    let verdict =
        |tables: &Tables, setup: Setup| tables.probe(&setup.build().unwrap()).unwrap().unwrap();
    assert_eq!(verdict(four_men(), at(91)).to_string(), "win 9");
    assert_eq!(verdict(four_men(), at(92)).to_string(), "cursed-win 9");
    let unlimited = Rules::default().with_draw_limit(None).unwrap();
    assert_eq!(verdict(four_men(), at(500).with_rules(unlimited)).value(), Value::Win);
    let values_only = solved("values-only", |solver| solver.with_max_men(3).with_values_only(true));
    assert_eq!(verdict(&values_only, at(99)).to_string(), "win");
}

//! The engine with tables.

use fastrand::Rng;
use morris_core::{Color, Game, Position, Rules};
use morris_engine::{Engine, Level, Limits, Value};

use crate::{four_men, random_position};

fn engine() -> Engine {
    let mut engine = Engine::new();
    engine.set_tables(Some(four_men().clone()));
    engine
}

fn positions(white: usize, black: usize, value: Value) -> impl Iterator<Item = Position> {
    let mut random = Rng::with_seed(5);
    std::iter::repeat_with(move || random_position(&mut random, Rules::default(), white, black))
        .filter(move |position| four_men().probe(position).unwrap().unwrap().value() == value)
}

#[test]
fn wins_are_converted_by_the_shortest_way_against_the_longest_defence() {
    let mut engine = engine();
    for start in positions(3, 3, Value::Win).take(40).chain(positions(3, 4, Value::Win).take(40)) {
        let mut game = Game::from(start);
        while game.outcome().is_none() {
            let report = engine.search(&game, &Limits::new().with_depth(1));
            assert_eq!(report.verdict(), four_men().probe(game.position()).unwrap());
            game.play(report.best_move().unwrap()).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner(), Some(Color::White), "{start}");
    }
}

#[test]
fn hard_keeps_every_draw_and_easy_does_not() {
    let kept = |level| {
        let mut engine = engine();
        engine.set_level(level);
        let keeps = |position: &Position| {
            let best = engine
                .search(&Game::from(*position), &Limits::new().with_nodes(1))
                .best_move()
                .unwrap();
            four_men().probe(&position.after_unchecked(best)).unwrap().unwrap().value()
                == Value::Draw
        };
        positions(4, 3, Value::Draw).take(300).filter(keeps).count()
    };
    assert_eq!(kept(Level::Hard), 300);
    assert!(kept(Level::Easy) < 300);
}

#[test]
fn a_partial_set_is_probed_inside_the_search() {
    // Black has five men, so only the positions after White's mill are in the tables.
    let position: Position = "WW..B.../.W.B...B/B...B... w 0 0 0 20".parse().unwrap();
    assert_eq!(four_men().probe(&position).unwrap(), None);
    let limits = Limits::new().with_depth(2).with_lines(99);
    let report = engine().search(&Game::from(position), &limits);
    let captures: Vec<_> =
        report.lines().iter().filter(|line| line.first_move().is_capture()).collect();
    assert!(!captures.is_empty());
    for line in captures {
        let reply =
            four_men().probe(&position.after_unchecked(line.first_move())).unwrap().unwrap();
        assert_eq!(reply.value() == Value::Draw, line.score().as_number() == 0);
        assert_eq!(reply.value() == Value::Loss, line.score().as_number() > 10_000);
    }
}

#[test]
fn several_lines_follow_the_ranking() {
    let position = positions(3, 3, Value::Win).nth(3).unwrap();
    let report =
        engine().search(&Game::from(position), &Limits::new().with_depth(2).with_lines(99));
    let ranked = four_men().rank_moves(&position).unwrap().unwrap();
    assert!(
        report
            .lines()
            .iter()
            .map(|line| line.verdict().unwrap())
            .eq(ranked.iter().map(|ranked| ranked.1))
    );
}

//! A position-by-position solver on the public rules, as a second opinion.

use std::collections::HashMap;

use morris_core::{Color, Point, Position, Rules, Setup};
use morris_engine::Value;
use morris_engine::tables::{Tables, Thoroughness};
use rayon::prelude::*;

use crate::{four_men, solved};

const SMALL_LIMIT: u32 = 8;

/// The mover's result (1 or -1) and the plies to the next capture. Draws are absent.
type Solution = HashMap<Position, (i8, u32)>;

/// The same men with White to move, in one orientation and with fresh counters.
fn normal(position: &Position) -> Position {
    let mover = position.side_to_move();
    let sides = [(mover, Color::White), (!mover, Color::Black)];
    let men = sides
        .into_iter()
        .flat_map(|(was, is)| position.men(was).iter().map(move |point| (point, is)));
    men.fold(empty_board(), |setup, (point, color)| setup.with_man(point, Some(color)))
        .build()
        .unwrap()
        .canonical()
}

fn empty_board() -> Setup {
    Setup::new(Rules::default()).with_hand(Color::White, 0).with_hand(Color::Black, 0)
}

/// Every position with one more man of `color`.
fn with_one_more(positions: Vec<Position>, color: Color) -> Vec<Position> {
    let add = |position: Position, point: Point| {
        Setup::from(position).with_man(point, Some(color)).build().unwrap().canonical()
    };
    let more = positions
        .into_iter()
        .flat_map(|position| position.empty_points().iter().map(move |point| add(position, point)));
    more.collect::<std::collections::HashSet<_>>().into_iter().collect()
}

fn all_positions(white: usize, black: usize) -> Vec<Position> {
    // A hand of three keeps the set-ups valid until White has his men.
    let seed = empty_board().with_hand(Color::White, 3).build().unwrap();
    let colors = [vec![Color::White; white], vec![Color::Black; black]].concat();
    let positions = colors.into_iter().fold(vec![seed], with_one_more);
    positions.iter().map(normal).collect()
}

/// Positions between which quiet moves lead, and where each one's moves go.
struct Graph {
    positions: Vec<Position>,
    quiet: Vec<Vec<u32>>,
}

impl Graph {
    fn new(sizes: &[(usize, usize)]) -> Self {
        let positions: Vec<_> =
            sizes.iter().flat_map(|&(white, black)| all_positions(white, black)).collect();
        let numbers: HashMap<Position, u32> = positions.iter().copied().zip(0..).collect();
        let successors = |position: &Position| {
            let quiet = position.legal_moves().into_iter().filter(|mv| !mv.is_capture());
            quiet.map(|mv| numbers[&normal(&position.after_unchecked(mv))]).collect()
        };
        Self { quiet: positions.par_iter().map(successors).collect(), positions }
    }

    /// Adds these positions to `solution`, which must hold all that their captures lead to.
    fn solve(&self, limit: u32, solution: &mut Solution) {
        let best_capture = |position: &Position| {
            let captures = position.legal_moves().into_iter().filter(|mv| mv.is_capture());
            let result = |next: Position| match next.outcome() {
                Some(_) => 1,
                None => solution.get(&normal(&next)).map_or(0, |found| -found.0),
            };
            captures.map(|mv| result(position.after_unchecked(mv))).max()
        };
        let captures: Vec<Option<i8>> = self.positions.par_iter().map(best_capture).collect();
        let mut found: Vec<Option<(i8, u32)>> =
            self.positions.iter().map(|position| position.outcome().map(|_| (-1, 0))).collect();
        for plies in 1..=limit {
            let judge = |number: usize| {
                let results = self.quiet[number]
                    .iter()
                    .map(|&next| found[next as usize].map_or(0, |next| -next.0));
                results
                    .chain(captures[number])
                    .max()
                    .filter(|&best| best != 0)
                    .map(|best| (best, plies))
            };
            let next: Vec<_> = (0..found.len())
                .into_par_iter()
                .map(|number| found[number].or_else(|| judge(number)))
                .collect();
            if next == found {
                break;
            }
            found = next;
        }
        solution.extend(
            self.positions
                .iter()
                .zip(found)
                .filter_map(|(&position, found)| Some((position, found?))),
        );
    }
}

fn compare(tables: &Tables, limit: u32, graph: &Graph, limited: &Solution, unlimited: &Solution) {
    let rules = Rules::default().with_draw_limit(Some(limit)).unwrap();
    graph.positions.par_iter().for_each(|position| {
        let expected = match (limited.get(position), unlimited.get(position)) {
            (Some(&(1, plies)), _) => (Value::Win, Some(plies)),
            (Some(&(_, plies)), _) => (Value::Loss, Some(plies)),
            (None, Some((1, _))) => (Value::CursedWin, None),
            (None, Some(_)) => (Value::BlessedLoss, None),
            (None, None) => (Value::Draw, None),
        };
        let verdict = tables
            .probe(&Setup::from(*position).with_rules(rules).build().unwrap())
            .unwrap()
            .unwrap();
        assert_eq!((verdict.value(), verdict.plies()), expected, "{position}");
    });
}

#[test]
fn every_value_and_distance_agrees_under_the_usual_and_a_small_draw_limit() {
    let hurried = solved("small-limit", |solver| solver.with_draw_limit(SMALL_LIMIT));
    let [mut unlimited, mut limited] = [Solution::new(), Solution::new()];
    for sizes in [&[(3, 3)][..], &[(3, 4), (4, 3)], &[(4, 4)]] {
        let graph = Graph::new(sizes);
        graph.solve(u32::MAX, &mut unlimited);
        graph.solve(SMALL_LIMIT, &mut limited);
        compare(four_men(), 100, &graph, &unlimited, &unlimited);
        compare(&hurried, SMALL_LIMIT, &graph, &limited, &unlimited);
    }
    let wins = |solution: &Solution| solution.values().filter(|found| found.0 == 1).count() as u64;
    let cursed: u64 = hurried.counts().unwrap().iter().map(|row| row.cursed_wins.unwrap()).sum();
    assert!(cursed > 0 && cursed == wins(&unlimited) - wins(&limited));
    assert!(hurried.verify(Thoroughness::Sample, |_| {}).faults.is_empty());
}

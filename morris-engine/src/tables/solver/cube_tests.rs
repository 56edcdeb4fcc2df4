//! Cube operations against single moves, on cubes of every size, which small games do not reach.

use fastrand::Rng;
use morris_core::internal::bits::{self, POINTS};
use morris_core::internal::cpu::Portable;
use morris_core::internal::{State, movegen};

use super::bits256::Bits256;
use super::cube::{Cube, PaddedCube, bit, points_of, subset_of, vectors_per_cube};
use super::cube_moves::{OurCapture, TheirMoves, WinsAfterCaptures};
use super::cube_rules::CubeRules;
use super::permute::Permuter;
use super::pext::fastest_instruction_set;
use crate::tables::format::index::{Class, MAX_MEN};

const RULES: [&str; 4] = [
    "lasker",
    "lasker double-capture=on mill-protection=never",
    "lasker diagonals=on double-capture=on",
    "lasker diagonals=on mill-protection=always",
];

/// Calls `check` for each rule set with random men of ours, from 5 to 12.
fn for_each_case(mut check: impl FnMut(&mut Rng, &CubeRules, u32)) {
    let mut random = Rng::with_seed(1);
    for rules in RULES {
        let rules = CubeRules::new(rules.parse().unwrap(), fastest_instruction_set());
        for size in 5..=MAX_MEN as usize {
            let mut points: Vec<u32> = (0..POINTS).map(|point| 1 << point).collect();
            random.shuffle(&mut points);
            check(&mut random, &rules, points[..size].iter().sum());
        }
    }
}

/// Fifteen bits in sixteen are set, so that an AND over many moves still has some.
fn dense_cube(random: &mut Rng, men: u32) -> Vec<Bits256> {
    let mut word = || (0..4).fold(0, |word, _| word | random.u64(..));
    (0..vectors_per_cube(men.count_ones())).map(|_| Bits256([(); 4].map(|()| word()))).collect()
}

/// Sets of up to twelve men of theirs.
fn samples(random: &mut Rng, free: u32) -> Vec<u32> {
    let sets = (0..500).map(|_| points_of(Portable, random.usize(..), free));
    sets.filter(|them| them.count_ones() <= MAX_MEN).collect()
}

fn holds(cube: &Cube, them: u32, free: u32) -> bool {
    bit(cube, subset_of(Portable, them, free))
}

#[test]
fn their_moves_are_those_of_the_move_generator() {
    for_each_case(|random, rules, men| {
        let moves = TheirMoves::new(rules, men);
        let by_captures = [(); 3].map(|()| dense_cube(random, men));
        let (mut quiet, mut captured) = (PaddedCube::default(), WinsAfterCaptures::default());
        for (copy, cube) in [&mut quiet].into_iter().chain(&mut captured.0).zip(&by_captures) {
            copy.copied_from(cube);
        }
        let mut lost = vec![Bits256::ALL; by_captures[0].len()];
        let mut try_move = |origin, arrival| {
            moves.try_quiet_move(origin, arrival, &quiet, &mut lost);
            moves.try_capture(origin, arrival, &captured, &mut lost);
        };
        moves.for_each_slide(&mut try_move);
        bits::indices(moves.free).for_each(|point| try_move(0, 1 << point));
        for them in samples(random, moves.free) {
            let (state, mut all_lose) = (State::new(them, men, 4, 0), true);
            movegen::for_each_move(state, &rules.rules, |mv| {
                let after = state.after(mv);
                let taken = (men ^ after.us()).count_ones() as usize;
                all_lose &= holds(&by_captures[taken], after.them(), moves.free);
            });
            assert_eq!(holds(&lost, them, moves.free), all_lose, "{state:x?}");
        }
    });
}

#[test]
fn our_capture_takes_any_man_that_can_be_taken() {
    for_each_case(|random, rules, men| {
        let free = bits::ALL ^ men;
        let losses: Vec<Bits256> = dense_cube(random, men).into_iter().map(|bits| !bits).collect();
        let mut wins = vec![Bits256::NONE; losses.len()];
        OurCapture::default().add(rules, free, MAX_MEN, &losses, &mut wins);
        for them in samples(random, free).into_iter().chain(rules.mills_within(free)) {
            let expected = match rules.takeable(them) {
                0 => holds(&losses, them, free),
                victims => bits::indices(victims).any(|man| holds(&losses, them ^ 1 << man, free)),
            };
            assert_eq!(holds(&wins, them, free), expected, "{men:x} {them:x}");
        }
    });
}

#[test]
fn permuted_cubes_keep_each_position() {
    let mut permuter = Permuter::default();
    for_each_case(|random, rules, men| {
        let (free, length) = (bits::ALL ^ men, vectors_per_cube(men.count_ones()));
        let mut neighbours: Vec<u32> = bits::indices(men).map(|man| men ^ 1 << man).collect();
        let hand = u32::from(men.count_ones() < MAX_MEN);
        rules.for_each_move(men, hand, &mut |mv| neighbours.push(mv.men_after));
        for after in neighbours {
            let (class, source) = (Class::of(after), dense_cube(random, after));
            let is_capture = after & !men == 0;
            let mut cube = vec![if is_capture { Bits256::ALL } else { Bits256::NONE }; length];
            let merge = if is_capture { Permuter::and_into } else { Permuter::or_into };
            merge(&mut permuter, rules.cpu, &source, class, &mut cube, free);
            for them in samples(random, free) {
                let image = bits::transform(them, class.symmetry);
                let expected = them & after == 0 && holds(&source, image, class.free);
                assert_eq!(holds(&cube, them, free), expected, "{men:x} {after:x} {them:x}");
            }
        }
    });
}

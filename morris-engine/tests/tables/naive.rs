//! A position-by-position solver on the moves of `morris-core`, as a second opinion on whole games.
//!
//! The slow tests are ignored, and `.ci/run` asks for them.

use std::collections::{BTreeMap, HashMap};

use morris_core::internal::{
    State, bits, mill_lines, move_bits, movegen, position_from, spokes, state_of,
};
use morris_core::{Color, MillProtection, Move, Position, Rules, Variant};
use morris_engine::Value;
use morris_engine::tables::{Solver, Tables};
use rayon::prelude::*;

/// The mover's result (1 or -1) and the plies to the next capture or placement. Draws are absent.
type Solution = HashMap<State, (i8, u32)>;

/// The men of one side: in hand, and on the board.
type Men = (u32, u32);

fn canonical(position: Position) -> State {
    state_of(&position.canonical())
}

fn resets_clock(mv: &Move) -> bool {
    mv.is_capture() || mv.origin().is_none()
}

fn has_hands(rules: Rules, mover: u32, opponent: u32) -> bool {
    rules.moves_while_placing() || mover == opponent || mover == opponent + 1
}

/// The numbers of men between which quiet moves lead, each group after those that it depends on.
fn groups(rules: Rules) -> impl Iterator<Item = Vec<(Men, Men)>> {
    let side =
        |hand| (3..=rules.men()).filter_map(move |total| Some((hand, total.checked_sub(hand)?)));
    let sides: Vec<Men> = (0..=rules.men()).flat_map(side).collect();
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &ours in &sides {
        for &theirs in sides.iter().filter(|theirs| has_hands(rules, ours.0, theirs.0)) {
            groups.entry((ours.0 + theirs.0, ours.1 + theirs.1)).or_default().push((ours, theirs));
        }
    }
    groups.into_values()
}

fn point_sets(size: u32) -> Vec<u32> {
    let with_a_lower_point =
        |set: u32| (0..set.trailing_zeros().min(24)).map(move |point| set | 1 << point);
    (0..size).fold(vec![0], |sets, _| sets.into_iter().flat_map(with_a_lower_point).collect())
}

/// Symmetric positions come once.
fn states(rules: Rules, (ours, theirs): (Men, Men)) -> Vec<State> {
    let is_canonical = |&state: &State| canonical(position_from(state, rules, 0)) == state;
    let (our_sets, mut their_sets) = (point_sets(ours.1), point_sets(theirs.1));
    their_sets.retain(|&them| {
        (0..bits::SYMMETRIES).all(|symmetry| bits::transform(them, symmetry) >= them)
    });
    let against = |&them: &u32| {
        let possible = our_sets.iter().filter(move |&us| us & them == 0);
        possible.map(move |&us| State::new(us, them, ours.0, theirs.0)).filter(is_canonical)
    };
    their_sets.par_iter().flat_map_iter(against).collect()
}

/// The states from which a slide or a flight may have led to `state`.
fn predecessors(rules: Rules, state: State) -> Vec<State> {
    let (back, mut earlier) = (state.passed(), Vec::new());
    if has_hands(rules, back.our_hand(), back.their_hand()) {
        movegen::for_each_move(back, &rules, |mv| {
            let (origin, arrival, _) = move_bits(mv);
            let state = State::new(
                back.us() ^ origin ^ arrival,
                back.them(),
                back.our_hand(),
                back.their_hand(),
            );
            earlier.extend((origin != 0).then(|| canonical(position_from(state, rules, 0))));
        });
    }
    earlier
}

/// The mover's result by what `solution` holds so far, or 0.
fn best_result(position: Position, solution: &Solution) -> i8 {
    let mut best = -1;
    for mv in position.legal_moves() {
        let next = position.after_unchecked(mv);
        best = best.max(match next.outcome() {
            Some(outcome) => i8::from(outcome.winner() == Some(Color::White)),
            None => solution.get(&canonical(next)).map_or(0, |found| -found.0),
        });
        if best == 1 {
            break;
        }
    }
    best
}

/// Adds a group's states to `solution`, which holds all that their captures and placements lead to.
fn solve(rules: Rules, states: &[State], limit: u32, solution: &mut Solution) {
    let position = |state| position_from(state, rules, 0);
    let mut decided: Vec<State> =
        states.par_iter().copied().filter(|&state| position(state).outcome().is_some()).collect();
    solution.extend(decided.iter().map(|&state| (state, (-1, 0))));
    let can_reset = |state: &State| position(*state).legal_moves().iter().any(resets_clock);
    let mut candidates: Vec<State> = states.par_iter().copied().filter(can_reset).collect();
    for plies in 1..=limit {
        let earlier = decided.par_iter().flat_map_iter(|&state| predecessors(rules, state));
        candidates.par_extend(earlier.filter(|state| !solution.contains_key(state)));
        candidates.par_sort_unstable();
        candidates.dedup();
        if candidates.is_empty() {
            return;
        }
        let results =
            candidates.par_drain(..).map(|state| (state, best_result(position(state), solution)));
        let found: Vec<(State, i8)> = results.filter(|&(_, result)| result != 0).collect();
        solution.extend(found.iter().map(|&(state, result)| (state, (result, plies))));
        decided = found.into_iter().map(|(state, _)| state).collect();
    }
}

/// Compares every value and distance of a whole game, and gives the number of cursed wins.
fn compare(rules: Rules) -> usize {
    let dir = tempfile::tempdir().unwrap();
    Solver::new(&dir).with_rules(rules).solve().unwrap();
    let tables = Tables::open_with_cache(&dir, 256).unwrap();
    let [mut unlimited, mut limited] = [Solution::new(), Solution::new()];
    for group in groups(rules) {
        let states: Vec<State> = group.into_iter().flat_map(|men| states(rules, men)).collect();
        solve(rules, &states, u32::MAX, &mut unlimited);
        solve(rules, &states, rules.draw_limit().unwrap(), &mut limited);
        states.par_iter().for_each(|state| {
            let distance = |plies| movegen::may_move(*state, &rules).then_some(plies);
            let expected = match (limited.get(state), unlimited.get(state)) {
                (Some(&(1, plies)), _) => (Value::Win, distance(plies)),
                (Some(&(_, plies)), _) => (Value::Loss, distance(plies)),
                (None, Some((1, _))) => (Value::CursedWin, None),
                (None, Some(_)) => (Value::BlessedLoss, None),
                (None, None) => (Value::Draw, None),
            };
            let position = position_from(*state, rules, 0);
            let verdict = tables.probe(&position).unwrap().unwrap();
            assert_eq!((verdict.value(), verdict.plies()), expected, "{position:?}");
        });
    }
    let cursed =
        unlimited.iter().filter(|&(state, found)| found.0 == 1 && !limited.contains_key(state));
    let moving = cursed.clone().filter(|(state, _)| state.our_hand() + state.their_hand() == 0);
    let counts = tables.counts_for(rules).unwrap();
    assert_eq!(
        counts.iter().map(|row| row.cursed_wins.unwrap()).sum::<u64>(),
        moving.count() as u64
    );
    cursed.count()
}

macro_rules! whole_games {
    ($($(#[$attribute:meta])* $name:ident: $rules:literal,)*) => {$(
        #[test]
        $(#[$attribute])*
        fn $name() {
            assert!(compare($rules.parse().unwrap()) > 0, "the draw limit spoils no win");
        }
    )*};
}

whole_games! {
    three_men: "nine men=3 draw-limit=8",
    three_men_on_diagonals_without_flying: "twelve men=3 flying=off draw-limit=1",
    three_men_of_lasker: "lasker men=3 draw-limit=4",
    three_men_of_lasker_safe_in_mills: "lasker men=3 flying=off mill-protection=always draw-limit=3",
    #[ignore = "slow"] four_men_safe_in_mills: "nine men=4 flying=off mill-protection=always draw-limit=20",
    #[ignore = "slow"] four_men_never_safe: "morabaraba men=4 mill-protection=never draw-limit=6",
}

fn random_rules(variant: Variant, men: u32, random: &mut fastrand::Rng) -> Rules {
    let protections =
        [MillProtection::UnlessAllInMills, MillProtection::Always, MillProtection::Never];
    let rules = Rules::new(variant)
        .with_diagonals(random.bool())
        .with_flying(random.bool())
        .with_double_capture(random.bool())
        .with_mill_protection(random.choice(protections).unwrap());
    let limit = random.choice([2, 5, 14, 100]);
    rules.with_men(men).unwrap().with_draw_limit(limit).unwrap()
}

#[test]
#[ignore = "slow"]
fn seeded_combinations() {
    let mut random = fastrand::Rng::with_seed(12);
    for variant in Variant::all() {
        compare(random_rules(variant, 3, &mut random));
    }
}

/// A double mill takes five men, which are too many for the naive solver. But tables are right if
/// each value follows from the moves, so this tries that where a side is about to close two mills.
#[test]
#[ignore = "slow"]
fn double_mills_follow_from_their_moves() {
    let (mut random, mut double_captures) = (fastrand::Rng::with_seed(12), 0);
    for diagonals in [false, true] {
        let rules = random_rules(Variant::Nine, 5, &mut random);
        let rules = rules.with_double_capture(true).with_diagonals(diagonals);
        let dir = tempfile::tempdir().unwrap();
        Solver::new(&dir).with_rules(rules).solve().unwrap();
        let tables = Tables::open(&dir).unwrap();
        let lines: Vec<u32> = mill_lines(spokes(&rules)).collect();
        let pairs = lines.iter().flat_map(|one| lines.iter().map(move |other| one ^ other));
        for cross in pairs.filter(|men| men.count_ones() == 4).cycle().take(600) {
            let mut free: Vec<u32> = bits::indices(bits::ALL ^ cross).map(|at| 1 << at).collect();
            random.shuffle(&mut free);
            let (four, five, fifth) = (free[..4].iter().sum(), free[..5].iter().sum(), free[5]);
            for state in [
                State::new(cross, five, 1, 0),
                State::new(four, cross, 1, 1),
                State::new(cross | fifth, five, 0, 0),
                State::new(five, cross | fifth, 0, 0),
            ] {
                let position = position_from(state, rules, 0);
                let ranked = tables.rank_moves(&position).unwrap().unwrap();
                let Some(&(mv, best)) = ranked.first() else { continue };
                let verdict = tables.probe(&position).unwrap().unwrap();
                assert_eq!(verdict.value(), best.value(), "{rules}: {position}");
                double_captures += usize::from(mv.captures().len() == 2);
            }
        }
    }
    assert!(double_captures > 100);
}

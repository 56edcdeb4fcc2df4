//! Seeded rules, positions and games for the property tests.

use morris_core::{Color, Game, MillProtection, Move, Point, Position, Rules, Setup, Variant};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(9);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn points() -> Vec<Point> {
    Rules::default().board().points().iter().collect()
}

/// A plain variant, or one with every switch thrown at random.
pub fn rules() -> impl Strategy<Value = Rules> {
    let variants = || select(Variant::all().collect::<Vec<_>>()).prop_map(Rules::new);
    let protections = select(vec![
        MillProtection::UnlessAllInMills,
        MillProtection::Always,
        MillProtection::Never,
    ]);
    let limits = [option::of(1..120_u32), option::of(1..120_u32)];
    let settings = (variants(), 3..=12_u32, protections, any::<[bool; 5]>(), limits);
    let house = settings.prop_map(|(rules, men, protection, switches, limits)| {
        let rules = rules.with_men(men).unwrap().with_draw_limit(limits[0]).unwrap();
        let rules = rules.with_endgame_draw_limit(limits[1]).unwrap();
        let rules = rules.with_diagonals(switches[0]).with_flying(switches[1]);
        let rules = rules.with_double_capture(switches[2]).with_repetition(switches[3]);
        rules.with_mill_protection(protection).with_mill_return(switches[4])
    });
    prop_oneof![1 => variants(), 4 => house]
}

/// Set-ups from empty to full. Men come a line at a time, so that mills are common.
pub fn position() -> impl Strategy<Value = Position> {
    let strokes = vec((any::<Index>(), any::<bool>(), 0..6_usize), 0..40);
    let hands = prop_oneof![Just([0, 0]), [0..3_u32, 0..3_u32], [0..13_u32, 0..13_u32]];
    let counters = (any::<bool>(), 0..130_u32, 1..200_u32);
    (rules(), strokes, hands, counters).prop_filter_map("both sides have lost", |sample| {
        let (rules, strokes, hands, (white_moves, clock, move_number)) = sample;
        let color = |is_white| if is_white { Color::White } else { Color::Black };
        let mills: Vec<_> = rules.board().mills().collect();
        let mut men: Vec<(Point, Color)> = Vec::new();
        let count =
            |men: &[(Point, Color)], side| men.iter().filter(|m| m.1 == side).count() as u32;
        for (line, is_white, gap) in strokes {
            for (index, point) in line.get(&mills).iter().enumerate() {
                let is_free = men.iter().all(|man| man.0 != point);
                if index != gap && is_free && count(&men, color(is_white)) < rules.men() {
                    men.push((point, color(is_white)));
                }
            }
        }
        let mut setup = Setup::new(rules).with_side_to_move(color(white_moves));
        for (side, hand) in [Color::White, Color::Black].into_iter().zip(hands) {
            setup = setup.with_hand(side, hand.min(rules.men() - count(&men, side)));
        }
        let setup = men.iter().fold(setup, |setup, man| setup.with_man(man.0, Some(man.1)));
        setup.with_quiet_plies(clock).with_move_number(move_number).build().ok()
    })
}

/// Play under `mill-return=off` from a set-up with empty hands, in which a side goes from one mill
/// to another whenever it can. It holds at least one such move, and ends soon after the first.
pub fn game_between_mills() -> impl Strategy<Value = Game> {
    let choices = vec(any::<Index>(), 1..5);
    (position(), choices).prop_filter_map("no move leads from mill to mill", |(start, choices)| {
        let setup = Setup::from(start).with_rules(start.rules().with_mill_return(false));
        let setup = setup.with_hand(Color::White, 0).with_hand(Color::Black, 0);
        let start = setup.build().ok()?;
        let mut game = Game::from(start);
        for choice in choices {
            let position = *game.position();
            let in_mills = position.men_in_mills(position.side_to_move());
            let all = position.legal_moves().to_vec();
            let mut between = all.clone();
            between.retain(|&mv| {
                mv.origin().is_some_and(|from| in_mills.contains(from))
                    && position.mills_closed_by(mv).count() > 0
            });
            let moves = if between.is_empty() && !game.moves().is_empty() { all } else { between };
            if !moves.is_empty() {
                game.play_past_draw(*choice.get(&moves)).unwrap();
            }
        }
        (!game.moves().is_empty()).then_some(game)
    })
}

/// As [`position`], but some have barred moves.
pub fn position_with_barred_moves() -> impl Strategy<Value = Position> {
    prop_oneof![5 => position(), 1 => game_between_mills().prop_map(|game| *game.position())]
}

/// Any move that can be written.
pub fn any_move() -> impl Strategy<Value = Move> {
    (option::of(select(points())), select(points())).prop_flat_map(|(origin, destination)| {
        let path = origin.map_or(Move::place(destination), |from| Move::shift(from, destination));
        victims().prop_map(move |victims| taking(path, &victims))
    })
}

pub fn victims() -> impl Strategy<Value = Vec<Point>> {
    vec(select(points()), 0..=2)
}

/// The path of `mv` with other captures.
pub fn taking(mv: Move, victims: &[Point]) -> Move {
    let to = mv.destination();
    let path = mv.origin().map_or(Move::place(to), |from| Move::shift(from, to));
    match *victims {
        [only] => path.taking(only),
        [first, second] => path.taking_both(first, second),
        _ => path,
    }
}

/// Random play from `start`, past any draw.
pub fn game_from(start: impl Strategy<Value = Position>) -> impl Strategy<Value = Game> {
    (start, vec(any::<Index>(), 0..120)).prop_map(|(start, choices)| {
        let mut game = Game::from(start);
        for choice in choices {
            let moves = game.position().legal_moves();
            if !moves.is_empty() {
                game.play_past_draw(*choice.get(&moves)).unwrap();
            }
        }
        game
    })
}

pub fn game() -> impl Strategy<Value = Game> {
    game_from(prop_oneof![rules().prop_map(Position::new), position()])
}

//! Rankings of games that have been round in circles, against a plain search of the game's tree.

use fastrand::Rng;
use morris_core::{Color, Game, Move, Position, Rules, Setup};
use morris_engine::tables::Tables;
use morris_engine::{Value, Verdict};

use crate::{game, solved};

/// Whether `winner` forces a winning capture or the end within `plies`, by the rules of [`Game`].
/// The tables only cut off what is decided at once, or too slow even without a history.
fn forces_a_win(tables: &Tables, game: &mut Game, winner: Color, plies: u32) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner() == Some(winner);
    }
    let position = *game.position();
    let verdict = tables.probe(&position).unwrap().unwrap();
    if winner_of(&position, verdict) != Some(winner) || verdict.plies().unwrap() > plies {
        return false;
    }
    if verdict.plies() == Some(1) {
        return true;
    }
    let mut moves = game.legal_moves().into_iter();
    let wins = |mv| wins_with(tables, game, mv, winner, plies);
    if position.side_to_move() == winner { moves.any(wins) } else { moves.all(wins) }
}

fn wins_with(tables: &Tables, game: &mut Game, mv: Move, winner: Color, plies: u32) -> bool {
    game.play(mv).unwrap();
    let wins = if mv.is_capture() {
        table_winner(tables, game.position()) == Some(winner)
    } else {
        forces_a_win(tables, game, winner, plies - 1)
    };
    game.undo();
    wins
}

fn winner_of(position: &Position, verdict: Verdict) -> Option<Color> {
    match verdict.value() {
        Value::Win => Some(position.side_to_move()),
        Value::Loss => Some(!position.side_to_move()),
        _ => None,
    }
}

fn table_winner(tables: &Tables, position: &Position) -> Option<Color> {
    winner_of(position, tables.probe(position).unwrap().unwrap())
}

pub fn won_position(tables: &Tables, random: &mut Rng, men: [usize; 2], clock: u32) -> Position {
    let positions = std::iter::repeat_with(|| {
        let mut points: Vec<_> = Rules::default().board().points().iter().collect();
        random.shuffle(&mut points);
        let colors = [vec![Color::White; men[0]], vec![Color::Black; men[1]]].concat();
        let empty =
            Setup::new(Rules::default()).with_hand(Color::White, 0).with_hand(Color::Black, 0);
        let place = |setup: Setup, (point, color)| setup.with_man(point, Some(color));
        points.into_iter().zip(colors).fold(empty, place).with_quiet_plies(clock).build().unwrap()
    });
    let is_slow_win = |position: &Position| {
        let verdict = tables.probe(position).unwrap().unwrap();
        winner_of(position, verdict).is_some() && verdict.plies() >= Some(3)
    };
    positions.into_iter().find(is_slow_win).unwrap()
}

/// Plays quiet moves that keep the tables' winner, and often takes a move back.
fn dither(tables: &Tables, random: &mut Rng, game: &mut Game) -> bool {
    let winner = table_winner(tables, game.position());
    let mut moves = game.legal_moves().to_vec();
    random.shuffle(&mut moves);
    if random.u32(..4) > 0 {
        let is_new = |mv: &Move| {
            let next = game.position().after_unchecked(*mv);
            let mover = game.position().side_to_move();
            !game.positions().iter().any(|seen| seen.men(mover) == next.men(mover))
        };
        moves.sort_by_key(is_new);
    }
    moves.into_iter().filter(|mv| !mv.is_capture()).any(|mv| {
        game.play(mv).unwrap();
        let goes_on = game.outcome().is_none() && table_winner(tables, game.position()) == winner;
        goes_on || game.undo().is_none()
    })
}

/// What was compared: verdicts that the history changed, by how they changed.
#[derive(Debug, Default)]
struct Changes {
    slower: u32,
    drawn_at_once: u32,
    drawn_later: u32,
    unproven: u32,
}

/// Checks every move's verdict, as far as `depth` plies.
fn compare(tables: &Tables, game: &mut Game, depth: u32, changes: &mut Changes) {
    let position = *game.position();
    let plain = tables.rank_moves(&position).unwrap().unwrap();
    let ranked = tables.rank_game_moves(game).unwrap().unwrap();
    assert!(ranked.len() == plain.len() && ranked.is_sorted_by(|a, b| a.1 >= b.1));
    for (mv, before) in plain {
        let now = ranked.iter().find(|(ranked, _)| *ranked == mv).unwrap().1;
        let Some(winner) = winner_of(&position, before) else {
            assert_eq!(now.result(), Value::Draw);
            continue;
        };
        let mut wins_in = |plies| wins_with(tables, game, mv, winner, plies);
        let holds = match now.plies() {
            _ if !now.is_proven() => true,
            Some(plies @ 2..) if plies <= depth => wins_in(plies) && !wins_in(plies - 1),
            Some(1) => wins_in(1),
            _ => !wins_in(depth),
        };
        assert!(holds, "{mv} is not {now} in\n{game}");
        match now.result() {
            _ if now == before => {}
            _ if !now.is_proven() => changes.unproven += 1,
            Value::Draw if repeats_soon(game, mv) => changes.drawn_at_once += 1,
            Value::Draw => changes.drawn_later += 1,
            _ => changes.slower += 1,
        }
    }
}

fn repeats_soon(game: &Game, mv: Move) -> bool {
    let after = |game: &Game, mv| {
        let mut game = game.clone();
        game.play(mv).unwrap();
        game
    };
    let next = after(game, mv);
    next.outcome().is_some()
        || next.legal_moves().iter().any(|&mv| after(&next, mv).occurrences() == 3)
}

/// The winner follows the ranking. The loser heads for positions that have been seen.
fn assert_claim_is_kept(tables: &Tables, random: &mut Rng, mut game: Game) {
    let claim = tables.probe_game(&game).unwrap().unwrap();
    let Some(winner) = winner_of(game.position(), claim) else { return };
    for _ in 0..claim.plies().unwrap() {
        let ranked = tables.rank_game_moves(&game).unwrap().unwrap();
        let position = *game.position();
        let is_seen = |mv: &Move| {
            game.positions().iter().any(|seen| seen.repeats(&position.after_unchecked(*mv)))
        };
        let defence = ranked.iter().map(|&(mv, _)| mv).find(is_seen).filter(|_| random.bool());
        let mv = defence.filter(|_| position.side_to_move() != winner).unwrap_or(ranked[0].0);
        game.play(mv).unwrap();
        assert_eq!(
            winner_of(game.position(), tables.probe_game(&game).unwrap().unwrap()),
            Some(winner),
            "{game}"
        );
        if mv.is_capture() || game.outcome().is_some() {
            return;
        }
    }
    panic!("{claim} took longer in\n{game}");
}

fn compare_games(tables: &Tables, sizes: &[[usize; 2]], games: usize, depth: u32) -> Changes {
    let (mut random, mut changes) = (Rng::with_seed(1), Changes::default());
    for (number, &men) in sizes.iter().cycle().take(games).enumerate() {
        let clock = if number % 3 == 0 { 74 } else { 0 };
        let mut game = Game::from(won_position(tables, &mut random, men, clock));
        while game.moves().len() < 20 && dither(tables, &mut random, &mut game) {
            if game.moves().len() >= 6 && random.u32(..3) == 0 {
                compare(tables, &mut game, depth, &mut changes);
            }
        }
        assert_claim_is_kept(tables, &mut random, game);
    }
    changes
}

#[test]
fn values_and_distances_equal_those_of_the_games_tree() {
    let changes = compare_games(solved::four_men(), &[[3, 3], [3, 4]], 30, 7);
    assert!(
        changes.slower > 0 && changes.drawn_at_once > 0 && changes.drawn_later > 0,
        "{changes:?}"
    );
    assert_eq!(changes.unproven, 0);
}

#[test]
fn without_distances_a_win_with_a_repetition_in_its_way_is_not_claimed() {
    let tables = solved::fresh("review-values-only", |s| s.with_max_men(3).with_values_only(true));
    let (exact, mut random, mut unproven) = (solved::four_men(), Rng::with_seed(2), 0);
    for _ in 0..20 {
        let mut game = Game::from(won_position(exact, &mut random, [3, 3], 0));
        while game.moves().len() < 10 && dither(exact, &mut random, &mut game) {}
        let truth = exact.rank_game_moves(&game).unwrap().unwrap();
        for (mv, verdict) in tables.rank_game_moves(&game).unwrap().unwrap() {
            let is_true =
                truth.iter().any(|(m, known)| *m == mv && known.value() == verdict.value());
            assert!(is_true || !verdict.is_proven(), "{mv} is not {verdict} in\n{game}");
            unproven += u32::from(!verdict.is_proven());
        }
    }
    assert!(unproven > 0);
}

#[test]
#[ignore = "needs the whole tables in MORRIS_TABLES"]
fn larger_endings_equal_the_games_tree() {
    let sizes = [[5, 5], [6, 4], [6, 6], [7, 3], [7, 5], [7, 7], [8, 8], [9, 7]];
    let changes = compare_games(&solved::whole_game(), &sizes, 80, 7);
    println!("{changes:?}");
    assert!(changes.slower > 0 && changes.drawn_later > 0 && changes.unproven == 0, "{changes:?}");
}

#[test]
#[ignore = "needs the whole tables in MORRIS_TABLES"]
fn the_fastest_line_gives_way_to_one_that_does_not_repeat() {
    let tables = solved::whole_game();
    let verdict = |game: &Game, text: &str| {
        let ranked = tables.rank_game_moves(game).unwrap().unwrap();
        ranked.into_iter().find(|(mv, _)| mv.to_string() == text).unwrap().1
    };
    let circled = game(
        ".W.W.B.W/.BW.B.../..WBBW.. w 0 0 0 1",
        "d7-a7 d1-g1 a7-d7 g1-d1 a4-b4 f2-f4 d7-a7 d6-d5 d3-c3 d5-c5 c3-d3 c5-d5 a7-d7 d5-d6",
    );
    assert_eq!(verdict(&circled, "b4-b2").value(), Value::Win);
    assert!(verdict(&circled, "g4-g7") < verdict(&circled, "b4-b2"));
    let repeating = game(
        "WB.W.B../WWWB...B/.B..BW.. b 0 0 2 35",
        "d7-g7 a7-a4 g7-d7 a4-a7 d7-g7 a7-a4 d1-g1 a4-a7",
    );
    assert_eq!(verdict(&repeating, "g1-d1").to_string(), "draw");
    for mut game in [circled, repeating] {
        compare(&tables, &mut game, 9, &mut Changes::default());
        for seed in 0..10 {
            assert_claim_is_kept(&tables, &mut Rng::with_seed(seed), game.clone());
        }
    }
}

//! The engine with tables.

use fastrand::Rng;
use morris_core::{Color, Game, Move, Position, Rules};
use morris_engine::tables::{Coverage, Solver, Tables};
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

/// A set for a short draw limit has many wins that are too slow for it.
#[test]
fn with_no_draw_limit_a_ranking_leads_to_the_win_or_says_that_it_has_no_distances() {
    let rules: Rules = "nine men=4 flying=off draw-limit=none".parse().unwrap();
    let dir = tempfile::tempdir().unwrap();
    Solver::new(&dir).with_rules(rules).with_draw_limit(5).solve().unwrap();
    let tables = Tables::open(&dir).unwrap();
    let (mut random, mut exact, mut values_only) = (Rng::with_seed(3), 0, 0);
    for _ in 0..6000 {
        let mut game = Game::new(rules);
        for _ in 0..random.usize(4..12) {
            random.choice(game.legal_moves().to_vec()).inspect(|&mv| game.play(mv).unwrap());
        }
        let start = *game.position();
        if tables.probe(&start).unwrap().unwrap().value() != Value::Win {
            continue;
        }
        let best = |position: &Position| tables.rank_moves(position).unwrap().unwrap()[0];
        if tables.coverage(&start) == Coverage::ValuesOnly {
            assert!(best(&start).1.plies().is_none_or(|plies| plies > 5), "{start}");
            values_only += 1;
            continue;
        }
        let mut game = Game::from(start);
        while game.outcome().is_none() {
            assert_eq!(tables.coverage(game.position()), Coverage::Exact, "{game}");
            game.play(best(game.position()).0).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner(), Some(start.side_to_move()), "{game}");
        exact += 1;
    }
    assert!(exact > 10 && values_only > 10, "{exact} and {values_only}");
}

#[test]
fn a_new_drawing_move_is_preferred_to_one_that_was_tried() {
    let limits = Limits::new().with_nodes(2000);
    let is_drawn =
        |game: &Game| four_men().probe_game(game).unwrap().unwrap().value() == Value::Draw;
    let back = |mv: Move| format!("{}-{}", mv.destination(), mv.origin().unwrap()).parse().unwrap();
    let there_and_back = |start: Position| {
        let mut game = Game::from(start);
        let favourite = engine().search(&game, &limits).best_move()?;
        let reply = *start.after_unchecked(favourite).legal_moves().first()?;
        for mv in [favourite, reply, back(favourite), back(reply)] {
            game.play(mv).ok().filter(|()| !mv.is_capture() && is_drawn(&game))?;
        }
        let ranked = four_men().rank_game_moves(&game).unwrap()?;
        (ranked.get(1)?.1.value() == Value::Draw).then_some((game, favourite))
    };
    for (game, favourite) in positions(4, 4, Value::Draw).filter_map(there_and_back).take(20) {
        for limits in [&limits, &Limits::new().with_depth(5)] {
            let chosen = engine().search(&game, limits).best_move();
            assert_ne!(chosen, Some(favourite), "{} at {limits:?}", game.start());
        }
    }
}

#[test]
fn traps_make_a_shallow_opponent_lose_more_draws_than_the_search_alone_does() {
    let limits = Limits::new().with_nodes(10_000);
    let fooled = |mut engine: Engine| {
        let mut opponent = Engine::new();
        opponent.set_level(Level::Easy);
        let is_fooled = |start: &Position| {
            let mut game = Game::from(*start);
            for player in [&mut engine, &mut opponent] {
                game.play(player.search(&game, &limits).best_move().unwrap()).unwrap();
            }
            four_men().probe(game.position()).unwrap().unwrap().value() == Value::Win
        };
        positions(3, 4, Value::Draw).take(200).filter(is_fooled).count()
    };
    let (planned, unplanned) = (fooled(engine()), fooled(Engine::new()));
    assert!(planned > unplanned, "{planned} against {unplanned}");
}

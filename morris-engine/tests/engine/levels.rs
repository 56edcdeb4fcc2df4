use morris_core::{Color, Game};
use morris_engine::{Engine, Level, Limits, Strength};

use crate::{MIDDLE_GAME, game};

fn player(level: Level, seed: u64) -> Engine {
    let mut engine = Engine::new();
    engine.set_level(level);
    engine.set_seed(seed);
    engine
}

#[test]
fn a_weak_level_depends_only_on_the_game_and_the_seed() {
    let game = game(MIDDLE_GAME, "");
    for level in [Level::Easy, Level::Normal] {
        let fresh = player(level, 7).search(&game, &Limits::new());
        let mut used = player(Level::Hard, 7);
        used.set_threads(2).unwrap();
        used.search(&game, &Limits::new().with_depth(8));
        used.set_level(level);
        assert_eq!(used.search(&game, &Limits::new().with_depth(30)).lines(), fresh.lines());
    }
}

#[test]
fn each_level_beats_the_one_below() {
    for (strong, weak) in [(Level::Normal, Level::Easy), (Level::Hard, Level::Normal)] {
        let mut half_points = 0;
        for seed in 0..20 {
            let strong_side = if seed % 2 == 0 { Color::White } else { Color::Black };
            let (mut players, mut game) =
                ([player(weak, seed), player(strong, seed)], Game::default());
            while game.outcome().is_none() {
                let player =
                    &mut players[usize::from(game.position().side_to_move() == strong_side)];
                let report = player.search(&game, &Limits::new().with_nodes(40_000));
                game.play(report.best_move().unwrap()).unwrap();
            }
            half_points += game
                .outcome()
                .unwrap()
                .winner()
                .map_or(1, |winner| 2 * u32::from(winner == strong_side));
        }
        assert!(half_points >= 30, "{strong} took {half_points} of 40 from {weak}");
    }
}

#[test]
fn a_step_of_the_ladder_depends_only_on_the_game_and_the_seed() {
    let game = game(MIDDLE_GAME, "");
    let mut used = player(Level::Easy, 7);
    used.set_threads(2).unwrap();
    for strength in Strength::all() {
        let mut fresh = player(Level::Hard, 7);
        fresh.set_strength(Some(strength));
        used.set_strength(Some(strength));
        let [fresh, used] =
            [&mut fresh, &mut used].map(|engine| engine.search(&game, &Limits::new()));
        assert_eq!((used.lines(), used.nodes()), (fresh.lines(), fresh.nodes()), "{strength}");
    }
}

#[test]
fn the_weakest_step_reports_no_score_of_its_own_greed() {
    let (game, mut engine) = (game("WW.WB.../.B....../........ w 6 7 0 4", ""), Engine::new());
    engine.set_strength(Strength::new(1));
    for (seed, lines) in (0..20).zip([1, 5].into_iter().cycle()) {
        engine.set_seed(seed);
        let report = engine.search(&game, &Limits::new().with_lines(lines));
        assert!(report.best_move().unwrap().is_capture());
        assert!(report.lines().is_sorted_by_key(|line| -line.score()));
        assert!(report.lines().iter().all(|line| line.score().as_number().abs() < 1000));
    }
}

#[test]
fn strengths_parse_from_one_to_ten() {
    assert!(Strength::all().all(|strength| strength.to_string().parse() == Ok(strength)));
    assert_eq!((Strength::new(0), Strength::new(11), Strength::all().count()), (None, None, 10));
    assert!("0".parse::<Strength>().unwrap_err().to_string().contains("1 to 10"));
}

#[test]
fn levels_parse_in_any_case() {
    assert_eq!("nORMAL".parse(), Ok(Level::Normal));
    assert!("expert".parse::<Level>().unwrap_err().to_string().contains("expert"));
}

use std::collections::HashSet;

use morris_core::Game;
use morris_engine::drills::{self, Drill, DrillAnswer, DrillStatus, Material};
use morris_engine::{Control, Engine, Value};

use crate::{analyst, game};

fn first(material: &str, goal: Value) -> &'static Drill {
    let is_wanted = |drill: &&Drill| drill.material().to_string() == material;
    drills::shipped().iter().filter(is_wanted).find(|drill| drill.goal() == goal).unwrap()
}

fn answer(engine: &mut Engine, drill: &Drill, game: &Game) -> Option<DrillAnswer> {
    analyst(engine).answer_drill(drill, game, &Control::new())
}

#[test]
fn each_material_has_distinct_drills_to_win_and_to_hold() {
    let materials = drills::materials();
    for wanted in ["7v4", "4V6", "4v3", "3v3"] {
        assert!(materials.contains(&wanted.parse().unwrap()), "{wanted}");
    }
    for material in materials {
        for goal in [Value::Win, Value::Draw] {
            let is_wanted = |drill: &&Drill| drill.material() == material && drill.goal() == goal;
            let drills = drills::shipped().iter().filter(is_wanted);
            let distinct: HashSet<_> = drills.map(|drill| drill.position().canonical()).collect();
            assert_eq!(distinct.len(), 20, "{material} {goal}");
        }
    }
}

#[test]
fn version_1_is_read_and_bad_lines_are_refused() {
    let stored = include_str!("drill-v1.txt").trim_end();
    let drill: Drill = stored.parse().unwrap();
    assert_eq!(drill.to_string(), stored);
    assert_eq!(drill.task(), "White to play and win, with 7 men against 4");
    for (bad, cause) in [
        (stored.replacen('1', "2", 1), "version 1"),
        (stored.replace("win", "loss"), "neither"),
        (stored.replace("w 0 0", "w 1 1"), "in hand"),
        (stored.replacen('B', ".", 2), "over"),
    ] {
        assert!(bad.parse::<Drill>().unwrap_err().to_string().contains(cause), "{bad}");
    }
    for bad in ["", "7", "7v", "2v4", "7v4v3", "-7v4"] {
        assert!(bad.parse::<Material>().is_err(), "{bad}");
    }
}

#[test]
fn only_the_players_move_in_this_drill_is_answered() {
    let (drill, mut engine) = (first("7v4", Value::Win), Engine::new());
    let mut game = Game::from(*drill.position());
    assert_eq!(answer(&mut engine, drill, &game), None);
    game.play(game.legal_moves()[0]).unwrap();
    assert_eq!(answer(&mut engine, first("6v4", Value::Win), &game), None);
    game.play(answer(&mut engine, drill, &game).unwrap().reply().unwrap()).unwrap();
}

#[test]
fn without_tables_a_forced_end_passes_or_fails_a_drill() {
    let start = "WW.W..../BB....B./........ w 0 0 0 30";
    let drill = format!("1|nine|{start}|win 1").parse().unwrap();
    let after = |mv| {
        let answer = answer(&mut Engine::new(), &drill, &game(start, mv)).unwrap();
        (answer.status(), answer.to_string())
    };
    assert_eq!(after("g4-g7xb6"), (DrillStatus::Passed, "You have won.".into()));
    assert_eq!(after("g4-e3"), (DrillStatus::Failed, "The game is lost.".into()));
}

#[cfg(feature = "tables")]
mod with_tables {
    use morris_engine::internal::DrillFinder;

    use super::*;
    use crate::solved::{engine, four_men};

    /// The last answer to a player who makes the best moves, and the plies that were played.
    fn play_out(drill: &Drill) -> (DrillAnswer, u32) {
        let (mut game, mut engine) = (Game::from(*drill.position()), engine());
        loop {
            game.play(four_men().rank_game_moves(&game).unwrap().unwrap()[0].0).unwrap();
            let answer = answer(&mut engine, drill, &game).unwrap();
            answer.reply().into_iter().for_each(|reply| game.play(reply).unwrap());
            if answer.status() != DrillStatus::Playing {
                return (answer, game.moves().len() as u32);
            }
        }
    }

    #[test]
    fn the_defence_lasts_as_long_as_it_can_and_a_held_draw_passes() {
        let won = first("3v3", Value::Win);
        let (last, plies) = play_out(won);
        assert_eq!((last.status(), Some(plies)), (DrillStatus::Passed, won.plies()));
        let (last, plies) = play_out(first("4v3", Value::Draw));
        assert_eq!(last.to_string(), "You have held the draw.");
        assert!(last.status() == DrillStatus::Passed && plies < 40);
    }

    #[test]
    fn a_move_that_gives_up_the_goal_fails_at_once() {
        let drill = first("4v3", Value::Draw);
        for (mv, verdict) in four_men().rank_moves(drill.position()).unwrap().unwrap() {
            let game = game(&drill.id(), &mv.to_string());
            let status = answer(&mut engine(), drill, &game).unwrap().status();
            assert_eq!(status == DrillStatus::Failed, verdict.value() == Value::Loss, "{mv}");
        }
    }

    #[test]
    fn the_finder_gives_true_drills_and_none_beyond_its_tables() {
        let finder =
            |men: &str| DrillFinder::new(four_men().clone(), men.parse().unwrap(), Value::Win);
        let found: Vec<Drill> = finder("3v3").take(3).map(Result::unwrap).collect();
        assert_eq!(found.len(), 3);
        for drill in found {
            let verdict = four_men().probe(drill.position()).unwrap().unwrap();
            assert_eq!((verdict.value(), verdict.plies()), (Value::Win, drill.plies()));
        }
        assert!(finder("5v4").next().is_none() && finder("30v30").next().is_none());
    }
}

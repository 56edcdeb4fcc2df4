use morris_core::{Game, Phase, Position, Rules};
use morris_engine::puzzles::{Attempt, Feedback, Finder, Puzzle};
use morris_engine::review::{HintReason, Limitation, MoveValue, ValueLosses};
use morris_engine::tables::{Coverage, Tables};
use morris_engine::{Control, Engine, Value};

use crate::solved::{self, engine, four_men};
use crate::{THROWN, analyst, game, record};

#[test]
fn the_basis_says_why_the_tables_do_not_apply() {
    let basis = |game: &Game| analyst(&mut engine()).review(game).basis();
    assert_eq!(basis(&record(THROWN).to_game()).to_string(), "Exact values, from the solved game.");
    let other_rules = basis(&Game::new("lasker flying=off".parse().unwrap()));
    assert_eq!(other_rules.limitations(), [Limitation::OtherRules, Limitation::UnlearnedRules]);
    let mixed = basis(&game("WW.W.W../B.B.B.B./.....B.. w 0 0 0 30", "g4-g7xb6 d3-e3"));
    assert_eq!((mixed.positions_from_tables(), mixed.positions_from_search()), (2, 1));
    assert_eq!(mixed.limitations(), [Limitation::PartialTables]);
}

#[test]
fn value_losses_leave_out_an_imposed_opening() {
    let count =
        |opening| ValueLosses::count(four_men(), &record(THROWN).to_game(), opening).unwrap();
    let pairs = |opening| count(opening).map(|side| (side.lost(None), side.judged(None)));
    assert_eq!([pairs(0), pairs(1), pairs(9)], [[(0, 1), (1, 1)], [(0, 1), (0, 0)], [(0, 0); 2]]);
    assert_eq!([Phase::Moving, Phase::Flying].map(|phase| count(0)[1].lost(Some(phase))), [0, 1]);
}

fn found(count: usize) -> Vec<Puzzle> {
    let finder = Finder::new(four_men().clone()).with_phase(Phase::Flying).with_seed(1);
    finder.take(count).map(Result::unwrap).collect()
}

#[test]
fn moves_that_make_progress_win_and_a_hint_knows_the_only_one() {
    let mut engine = engine();
    for puzzle in found(2) {
        let mut game = Game::from(*puzzle.position());
        let hint = analyst(&mut engine).hint(&game, &Control::new()).unwrap();
        assert!(hint.to_string().ends_with(&format!("{}.", HintReason::OnlyWinningMove)), "{hint}");
        while game.outcome().is_none() {
            let values = analyst(&mut engine).value_moves(&game, &Control::new()).unwrap();
            let progress = values.iter().rfind(|value| value.makes_progress());
            game.play(progress.unwrap_or(&values[0]).mv()).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner(), Some(puzzle.position().side_to_move()));
    }
}

#[test]
fn a_trap_keeps_the_draw_and_its_reply_loses() {
    let game = game("BW.....W/BW....../.B...... w 0 0 0 30", "");
    let values = analyst(&mut engine()).value_moves(&game, &Control::new()).unwrap();
    let (traps, others): (Vec<&MoveValue>, _) = values.iter().partition(|v| v.trap().is_some());
    assert!(!traps.is_empty() && others.iter().any(|v| v.verdict().value() == Value::Draw));
    for value in traps {
        assert_eq!(value.verdict().value(), Value::Draw);
        let sprung = game.position().after(value.mv()).unwrap().after(value.trap().unwrap());
        assert_eq!(four_men().probe(&sprung.unwrap()).unwrap().unwrap().value(), Value::Win);
    }
}

/// Tries every move in every position of the puzzle.
fn assert_agrees_with(tables: &Tables, attempt: &Attempt) {
    let ranking = tables.rank_game_moves(attempt.game()).unwrap().unwrap();
    let (best, start) = (ranking[0].1, attempt.game().position());
    assert_eq!(best.value(), Value::Win);
    for (mv, verdict) in ranking {
        let mut next = attempt.clone();
        let replies = || tables.rank_moves(&start.after(mv).unwrap()).unwrap().unwrap();
        let is_best = |reply| replies().contains(&(reply, replies()[0].1));
        let is_sound = match next.play(mv).unwrap() {
            Feedback::Wrong(why) => {
                let is_only_slower = verdict.value() == Value::Win;
                (verdict < best && why.result() == verdict.result())
                    && !(is_only_slower && attempt.game().moves().is_empty())
                    && why.line().get(1).is_none_or(|&reply| is_best(reply))
            }
            Feedback::Correct { reply } => {
                assert_agrees_with(tables, &next);
                verdict == best && is_best(reply)
            }
            Feedback::Solved => verdict == best,
        };
        assert!(is_sound, "{mv} in {start} of {}", attempt.puzzle());
    }
}

#[test]
fn found_puzzles_are_repeatable_and_agree_with_the_tables() {
    let puzzles = found(3);
    assert!(puzzles.len() == 3 && puzzles[..2] == found(2));
    for puzzle in puzzles {
        assert_eq!(puzzle.to_string().parse(), Ok(puzzle.clone()));
        assert_agrees_with(four_men(), &Attempt::new(puzzle));
    }
}

#[test]
fn rules_without_tables_give_no_puzzles() {
    let rules = Rules::default().with_flying(false);
    assert!(Finder::new(four_men().clone()).with_rules(rules).next().is_none());
}

#[test]
#[ignore = "needs the whole tables in MORRIS_TABLES"]
fn the_shipped_puzzles_agree_with_the_tables() {
    let tables = solved::whole_game();
    for puzzle in morris_engine::puzzles::shipped() {
        assert_agrees_with(&tables, &Attempt::new(puzzle.clone()));
    }
}

#[test]
#[ignore = "needs the whole tables in MORRIS_TABLES"]
fn a_win_beyond_the_tables_distances_promises_no_progress() {
    let rules = Rules::default().with_draw_limit(None).unwrap();
    let position = Position::parse("W..W.WBW/B.B....W/...BW... w 0 0 0 30", rules).unwrap();
    let (tables, mut engine) = (solved::whole_game(), Engine::new());
    assert_eq!(tables.probe(&position).unwrap().unwrap().to_string(), "win");
    assert_eq!(tables.coverage(&position), Coverage::ValuesOnly);
    engine.set_tables(Some(tables));
    let values = analyst(&mut engine).value_moves(&position.into(), &Control::new()).unwrap();
    assert!(!values.iter().any(MoveValue::makes_progress));
}

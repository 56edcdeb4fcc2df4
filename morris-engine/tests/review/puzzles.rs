use std::collections::HashSet;

use morris_core::Phase;
use morris_engine::puzzles::{Attempt, Feedback, Puzzle, Theme, shipped};
use morris_engine::review::Analyst;
use morris_engine::{Control, Engine, Limits, Value};

use crate::{THROWN, analyst, game, record, review};

#[test]
fn the_shipped_puzzles_are_distinct_and_cover_every_phase_and_theme() {
    let starts: HashSet<_> = shipped().iter().map(|puzzle| puzzle.position().canonical()).collect();
    assert!(starts.len() == shipped().len() && starts.len() >= 250);
    let count = |wanted: &dyn Fn(&Puzzle) -> bool| shipped().iter().filter(|p| wanted(p)).count();
    for phase in [Phase::Placing, Phase::Moving, Phase::Flying] {
        assert!(count(&|puzzle| puzzle.phase() == phase) >= 50, "{phase}");
    }
    for theme in Theme::all() {
        assert!(count(&|puzzle| puzzle.themes().contains(&theme)) >= 20, "{theme}");
    }
}

#[test]
fn each_shipped_puzzle_has_one_first_move_and_a_reason_against_every_other() {
    for puzzle in shipped() {
        let (mut attempt, solution) = (Attempt::new(puzzle.clone()), puzzle.solution());
        for mv in puzzle.position().legal_moves().into_iter().filter(|&mv| mv != solution[0]) {
            let Ok(Feedback::Wrong(why)) = attempt.play(mv) else { panic!("{mv} in {puzzle}") };
            assert!(why.result() < Value::Win && why.to_string().starts_with(&mv.to_string()));
        }
        solution.iter().step_by(2).for_each(|&mv| _ = attempt.play(mv).unwrap());
        assert!(attempt.is_solved() && attempt.game().moves() == solution, "{puzzle}");
        assert!(solution[solution.len() - 1].is_capture() || attempt.game().outcome().is_some());
        assert_eq!(puzzle.to_record().to_game(), *attempt.game());
        assert_eq!(puzzle.to_string().parse().as_ref(), Ok(puzzle));
    }
}

#[test]
fn version_1_is_read_and_faults_in_it_are_named() {
    let text = include_str!("puzzle-v1.txt");
    assert_eq!(text.parse::<Puzzle>().unwrap().solution().len(), 3);
    for (bad, cause) in [
        (text.replacen('1', "2", 1), "version 1"),
        (format!("{text} )"), "brackets"),
        (text.replace("|proven|", "|sure|"), "neither"),
        (text[..text.rfind(' ').unwrap()].into(), "no answer to"),
        (text.replacen("|+", "|", 1), "sign"),
    ] {
        let error = bad.parse::<Puzzle>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!((0..text.trim().len()).all(|end| text[..end].parse::<Puzzle>().is_err()));
}

#[test]
fn a_mistake_is_posed_with_every_move_that_keeps_the_result() {
    let game = record(THROWN).to_game();
    let (review, mut engine) = (review(&game), Engine::new());
    let mut pose = |ply| analyst(&mut engine).practice(&review, &game, ply, &Control::new());
    assert_eq!([pose(1), pose(7)], [None, None]);
    let puzzle = pose(0).unwrap();
    assert_eq!(puzzle.task(), "Black to play and win");
    assert_eq!(puzzle.to_string().parse().as_ref(), Ok(&puzzle));
    let feedback = |mv| Attempt::new(puzzle.clone()).play(mv).unwrap();
    let captures = game.start().legal_moves().into_iter().filter(|mv| mv.is_capture());
    assert_eq!(captures.map(feedback).collect::<Vec<_>>(), [const { Feedback::Solved }; 3]);
    let Feedback::Wrong(why) = feedback(game.moves()[0]) else { panic!() };
    assert!(
        why.result() == Value::Loss && why.to_string().contains("White answers g1-g7x"),
        "{why}"
    );
}

#[test]
fn practice_in_the_opening_accepts_just_the_moves_that_the_book_knows_to_hold() {
    for (position, holding) in [
        ("...B...W/.B...BW./.....W.. w 6 6 0 4", "c5 d5 d7 e4 e5 f4 f6 g1"),
        (".......W/.B.B.BW./....W... w 6 6 0 4", "b4"),
    ] {
        let (game, mut engine) = (game(position, "a7"), Engine::new());
        let puzzle = analyst(&mut engine).practice(&review(&game), &game, 0, &Control::new());
        let puzzle = puzzle.unwrap();
        assert!(puzzle.is_proven() && puzzle.goal() == Value::Draw);
        let solves = |mv: &_| Attempt::new(puzzle.clone()).play(*mv) == Ok(Feedback::Solved);
        let accepted = game.start().legal_moves().into_iter().filter(solves);
        let mut accepted: Vec<_> = accepted.map(|mv| mv.to_string()).collect();
        accepted.sort();
        assert_eq!(accepted.join(" "), holding);
    }
}

/// No network plays these rules, so this rests on the hand-written evaluation alone.
#[test]
fn practice_leaves_out_a_position_whose_answers_stay_in_doubt() {
    // White could win at once. Whether seven men against three win anyway is beyond the search.
    let text = r#"[Variant "lasker"] [HouseRules "diagonals=on"]
        [FEN "WW.W..W./B...W.BW/W....B.. w 0 0 0 30"] 30. b4-c4"#;
    let (game, mut engine) = (record(text).to_game(), Engine::new());
    let mut analyst = Analyst::new(&mut engine, Limits::new().with_depth(2));
    let review = analyst.review(&game);
    assert_eq!(review.marked_move(0), "30. b4-c4?");
    assert_eq!(analyst.practice(&review, &game, 0, &Control::new()), None);
}

#[test]
fn a_clue_does_not_compete_with_a_theme() {
    let words = morris_engine::internal::Words::default();
    for puzzle in morris_engine::puzzles::shipped() {
        let clue = words.clue(&Attempt::new(puzzle.clone())).unwrap();
        assert!(puzzle.themes().is_empty() || !clue.contains("Find a move"), "{clue}");
        assert!(!clue.contains("room"), "{clue}");
    }
}

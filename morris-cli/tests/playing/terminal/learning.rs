//! Hints, the review, variations, set-ups and puzzles.

use std::fs;

use morris_engine::drills::{self, Drill};
use morris_engine::puzzles::{self, Attempt, Feedback};
use tempfile::{TempDir, tempdir};

use super::{assert_says, play};
use crate::morris;

/// Black's second move lets White close a mill, which ends a game of three men.
const BLUNDER: &str = "a7\ng1\nd7\ne3\ng7xg1\n";
/// With flying, a search could see to the end of this game, and would give no estimates.
const THREE_MEN: &str = "--two-players --rule men=3 --rule flying=off --movetime 20";

fn saved(saves: &TempDir, name: &str) -> String {
    fs::read_to_string(saves.path().join(name)).unwrap()
}

#[test]
fn a_hint_gives_its_reason_and_its_basis() {
    let saves = tempdir().unwrap();
    let (out, errors) = play(saves.path(), THREE_MEN, "a7\nd2\nd7\nhint\nvalues\n");
    assert_says(&out, &["Hint: ", "g7 blocks a mill", "the computer's estimate"]);
    assert_says(&errors, &["exact values are not known here"]);
}

#[test]
fn solving_is_advised_only_under_rules_that_can_be_solved() {
    let saves = tempdir().unwrap();
    let (_, errors) = play(saves.path(), "--two-players --rule mill-return=off", "values\n");
    assert!(errors.contains("cannot be solved") && !errors.contains("morris solve"), "{errors}");
}

#[test]
fn the_review_is_offered_and_opens_before_the_deciding_move() {
    let saves = tempdir().unwrap();
    let input = format!("{BLUNDER}review\nbetter\ngoto 3\ngame\n");
    // With flying, White would win from the start.
    let flags = "--two-players --rule men=3 --rule flying=off --movetime 2";
    let (out, errors) = play(saves.path(), flags, input);
    assert_says(&out, &["White wins", "Type review", "estimate", "Decided by 2... e3??"]);
    assert_says(&out, &["After 2. d7.", "2... e3??", "After 2... g7. The best line", "White wins"]);
    assert_says(&out, &["The best line", "After 2... e3. The game goes on 3. g7xg1"]);
    assert_eq!(errors, "");
}

#[test]
fn the_review_is_that_of_morris_analyze() {
    let saves = tempdir().unwrap();
    let record = "[OpeningPlies \"1\"]\n[FEN \"WW..W..W/BB...B../.B...... b 0 0 0 30\"]\n\n\
                  30... d5-e5 31. g1-d1 d6-f6 *";
    fs::write(saves.path().join("game.pgn"), record).unwrap();
    let analysed = morris("analyze", saves.path()).arg(saves.path().join("game.pgn")).output();
    let analysed = String::from_utf8(analysed.unwrap().stdout).unwrap();
    let (_heading, report) = analysed.split_once('\n').unwrap();
    assert_says(&play(saves.path(), "game.pgn", "review\n").0, &[report]);
}

#[test]
fn a_mistake_in_the_opening_is_practised_with_exact_answers() {
    let saves = tempdir().unwrap();
    let position = "setup\nposition .......W/.B.B.BW./....W... w 6 6 0 4\ndone\n";
    let input = format!("{position}values\na7\nmistakes\nhint\ng1\nwhy\nb4\n");
    let (out, errors) = play(saves.path(), "--two-players", input);
    assert_says(
        &out,
        &["Loses for White", "Exact values", "Mistake 1 of 1. The answers are exact."],
    );
    assert_says(
        &out,
        &["the game went 4. a7??", "Hint: Find a move that", "g1 loses: Black answers"],
    );
    assert_says(&out, &["After 4. g1", "Solved.", "You solved 0 of 1 without help."]);
    assert_eq!(errors, "");
}

#[test]
fn practice_says_when_no_move_is_marked() {
    let saves = tempdir().unwrap();
    let (_, errors) = play(saves.path(), "--two-players", "d6\nmistakes\n");
    assert_says(&errors, &["no move of yours is marked"]);
}

#[test]
fn a_variation_leaves_the_game_and_the_tally_alone_and_is_kept() {
    let saves = tempdir().unwrap();
    let input = "d6\nresign\ngoto 1\nz9\na1\nresign\ngame\nhistory\nsave my.pgn\n";
    let (out, errors) = play(saves.path(), "--level easy --movetime 10", input);
    let one_loss = "Easy       0      0       1";
    assert_says(&out, &[one_loss, "The start.", "The computer plays", "Variation: 1. a1 "]);
    assert_says(&out, &["Variation: 1. a1 ", "You resigned.", one_loss, "1. d6"]);
    assert_eq!(errors.lines().count(), 2, "{errors}");
    assert_says(&saved(&saves, "my.pgn"), &["1. d6", "(1. a1", "0-1"]);

    let (out, _) = play(saves.path(), "", "variations\nvariation 1\ndelete 1\n");
    assert_says(&out, &["Resuming", "1)  1. a1", "Variation: 1. a1", "No variations yet."]);
}

#[test]
fn a_move_can_be_tried_in_the_latest_position_for_both_sides() {
    let saves = tempdir().unwrap();
    let input = "reply off\ntry d6-d7\ntry a1\ng1\nundo\nredo\ngame\nhistory\n";
    let (out, errors) = play(saves.path(), "--level easy", input);
    let both = "Variation: 1. a1 g1.";
    assert_says(&out, &[both, "Variation: 1. a1.", both, "No moves yet."]);
    assert!(!out.contains("The computer plays"));
    assert_eq!(errors.lines().count(), 1, "{errors}");
}

#[test]
fn undo_only_steps_back_while_looking_and_redo_restores_a_move() {
    let saves = tempdir().unwrap();
    let input =
        "d6\nd2\nf4\nprev\nundo\ngoto 9\ngoto 1...\ngoto end\nnext\nundo\nundo\nredo\nhistory\n";
    let (out, errors) = play(saves.path(), "--two-players", input);
    assert_says(&out, &["After 1... d2.", "After 1. d6. The game goes on 1... d2 2. f4"]);
    assert_says(&out, &["1. d6          d2\nThe game is saved"]);
    assert_says(&errors, &["White has no move 9", "no move follows"]);
}

#[test]
fn a_best_line_is_stepped_through_and_played_on_from() {
    let saves = tempdir().unwrap();
    let input = "a7\nd2\nd7\nlines\nline 4\nline 1\ntry\nhistory\ngame\nposition\n";
    let (out, errors) = play(saves.path(), THREE_MEN, input);
    assert_says(&out, &["1)", "2... g7", "3)", "estimate", "After 2... g7", "Variation: 2... g7."]);
    assert_says(&out, &["WW....../.....B../........ b 1 2 0 2"]);
    assert_says(&errors, &["there is no line 4"]);
}

#[test]
fn a_position_is_set_up_and_played_from() {
    let saves = tempdir().unwrap();
    let input = "setup\nclear\nwhite a7 d7\nblack B6, f6, b2\ndone\nwhite z9\nwhite g4 a1\nempty a1\n\
                 hands 1\nturn white\ndone\nposition\ng4-g7xb6\n";
    let (out, errors) = play(saves.path(), "--level easy", input);
    let position = "WW.W..../B.B...B./........ w 0 0 0 1";
    assert_says(&out, &[position, "You win.", "Easy       0      0       0"]);
    assert_says(&errors, &["White has fewer than three men", "z9", "hands takes"]);
}

#[cfg(feature = "tables")]
#[test]
fn values_mark_the_moves_that_make_progress_or_say_why_there_are_none() {
    let saves = tempdir().unwrap();
    let tables = saves.path().join("tables");
    morris_engine::tables::Solver::new(&tables).with_max_men(3).solve().unwrap();
    let input = "setup\nposition WW.W.W../B.B...B./........ w 0 0 0 30\ndone\nvalues\nsetup\nposition WW.W..../B.B...B./........ w 0 0 0 30\ndone\nvalues\nhint\n";
    let (out, errors) = play(saves.path(), "--tables tables --movetime 20", input);
    assert_says(&out, &["Makes progress: White wins", "g4-g7xb6", "Loses for White", "Exact"]);
    assert_says(&out, &["wins the game", "Exact values"]);
    assert_says(&errors, &["Only a part of the game is solved"]);
}

#[test]
fn a_solved_puzzle_is_remembered_unless_it_was_helped() {
    let saves = tempdir().unwrap();
    let puzzle = &puzzles::shipped()[0];
    let own_moves = puzzle.solution().into_iter().step_by(2);
    let solution: String = own_moves.map(|mv| format!("{mv}\n")).collect();
    let is_wrong =
        |&mv: &_| matches!(Attempt::new(puzzle.clone()).play(mv), Ok(Feedback::Wrong(_)));
    let wrong = puzzle.position().legal_moves().into_iter().find(is_wrong).unwrap();

    let (out, _) = play(saves.path(), "--puzzles", format!("solution\n{solution}progress\n"));
    assert_says(&out, &[&puzzle.task(), "Solution: ", "Solved.", "Grade  Solved"]);
    assert!(!out.contains(" 1 of "), "{out}");

    let input = format!(
        "d6\npuzzle\nhint\n{solution}puzzle\n{wrong}\nwhy\n{solution}puzzle 99\ngame\nhistory\n"
    );
    let (out, errors) = play(saves.path(), "--two-players", input);
    assert_says(&out, &["Hint: ", "does not count", "Try again", "After ", "Solved.", "1. d6"]);
    assert_says(&errors, &["no puzzle has that grade"]);

    let (out, _) = play(saves.path(), "--puzzles", "progress\n");
    assert_says(&out, &[" 1 of "]);
}

#[test]
fn a_half_solved_puzzle_outlasts_the_tally_the_game_and_a_command_of_the_game() {
    let saves = tempdir().unwrap();
    let first =
        puzzles::shipped().iter().find(|it| it.solution().len() > 1 && it.grade().is_some());
    let grade = first.unwrap().grade().unwrap().step();
    let graded = puzzles::shipped().iter().filter(|it| it.grade() == first.unwrap().grade());
    let skips = "next\n".repeat(graded.take_while(|it| it.solution().len() == 1).count());
    let own: Vec<_> =
        first.unwrap().solution().iter().step_by(2).map(|mv| format!("{mv}\n")).collect();
    let (start, rest) = (&own[0], own[1..].concat());
    let input =
        format!("puzzle {grade}\n{skips}{start}tally\ngoto 2\nwhat now\ngame\npuzzle\n{rest}");
    let (out, errors) = play(saves.path(), "--two-players", input);
    assert_says(&out, &["Right.", "Wins  Draws", "Solved."]);
    assert_says(&errors, &["this is a puzzle: type game first", "\"what now\" is not a move"]);
}

#[test]
fn a_newcomer_is_told_the_aim_and_taught() {
    let saves = tempdir().unwrap();
    let input = "lesson\nb4\na1\ng7\nd2\nnext\ne3 f6\nc3-g7xb6\nhistory\n";
    let (out, errors) = play(saves.path(), "", input);
    assert_says(&out, &["two men to win", "Type lesson", "1 of 5", "2 of 5", "Mill!", "3 of 5"]);
    assert_says(&out, &["4 of 5: Fly", "5 of 5", "You won", "No moves yet."]);
    assert_eq!(errors.lines().count(), 1, "{errors}");
    assert_says(&play(saves.path(), "--lesson", "skip\nhistory\n").0, &["1 of 5", "No moves"]);
}

#[test]
fn the_explorer_steps_into_a_move_as_a_variation() {
    let saves = tempdir().unwrap();
    let (out, errors) = play(saves.path(), "", "explore\nexplore d6\ngame\nhistory\n");
    assert_says(
        &out,
        &["draws", "same: ", "opening book", "Variation: 1. d6.", "draws", "No moves"],
    );
    assert!(!out.contains("The computer plays") && errors.is_empty(), "{errors}");
}

#[test]
fn an_ending_is_drilled() {
    let saves = tempdir().unwrap();
    let is_chosen =
        |it: &&Drill| it.material().to_string() == "4v3" && it.moves_to_hold().is_some();
    let drill = drills::shipped().iter().filter(is_chosen).nth(1).unwrap();
    let mv = drill.position().legal_moves()[0];
    let input =
        format!("drill\ndrill 4v3 hold 999\ndrill 4V3 hold 2\n{mv}\nundo\ngame\ndrill\nnext\n");
    let (out, errors) = play(saves.path(), "--movetime 10", input);
    assert_says(
        &out,
        &[&drill.task(), "The computer plays", "Ending 2 of", "Ending 2 of", "Ending 3"],
    );
    assert_says(&errors, &["The endings are", "7v4", "numbered from 1 to"]);
}

use morris_board::{Import, MemoryStorage, SaveId, Saves, Settings, Storage, Tint};
use morris_core::{Color, Rules};

use crate::{MILL_NEXT, against_normal, moves, play, played, two_people};

fn new_saves() -> Saves<MemoryStorage> {
    Saves::new(MemoryStorage::default())
}

fn row(saves: &Saves<MemoryStorage>, opponent: &str) -> [usize; 3] {
    let rows = saves.tally().unwrap().rows();
    let row = rows.iter().find(|row| row.opponent.to_string() == opponent).unwrap();
    [row.wins, row.draws, row.losses]
}

#[test]
fn a_game_counts_once_whatever_is_undone_or_copied() {
    let saves = new_saves();
    let mut session = against_normal("a7");
    let mut copy = session.clone();
    for _ in 0..2 {
        session.resign().unwrap();
        saves.settle(&mut session).unwrap();
        session.undo().unwrap();
    }
    assert!(session.is_under_way() && !session.leaving_loses());
    saves.replace(&mut copy, against_normal(""), 9).unwrap();
    assert_eq!(row(&saves, "Normal"), [0, 0, 1]);
}

#[test]
fn wins_and_draws_are_counted_for_the_person_but_not_in_a_variation() {
    let saves = new_saves();
    let rules: Rules = "nine men=3 draw-limit=1".parse().unwrap();
    let settings = Settings { rules, ..Settings::default() };
    saves.settle(&mut played(settings, 1, "a7 b6 d7 d6 g7xb6")).unwrap();
    saves.settle(&mut played(settings, 2, "a7 b6 d7 d6 a1 g1 a1-a4")).unwrap();
    let mut tried = played(settings, 3, "a7 b6 d7 g7");
    tried.branch(3, &moves("d6"), true).unwrap();
    play(&mut tried, "g7xb6");
    saves.settle(&mut tried).unwrap();
    assert_eq!(row(&saves, "Normal"), [1, 1, 0]);
}

#[test]
fn only_leaving_a_begun_game_against_the_computer_is_a_loss() {
    let saves = new_saves();
    let import = Import::read(MILL_NEXT.as_bytes(), Rules::default(), 1).unwrap();
    let mut taken_back = played(Settings::default(), 2, "a7 b6");
    taken_back.undo().unwrap();
    for (mut session, losses) in [
        (against_normal(""), 0),
        (played(Settings { side: Color::Black, ..Settings::default() }, 1, "a7"), 0),
        (played(two_people(), 1, "a7 b6"), 0),
        (import.into_session(Settings::default(), 1, 1), 0),
        (against_normal("a7"), 1),
        (taken_back, 2),
    ] {
        saves.replace(&mut session, against_normal(""), 9).unwrap();
        assert_eq!(row(&saves, "Normal"), [0, 0, losses]);
    }
}

#[test]
fn a_session_comes_back_whole() {
    let pgn = "[Site \"PlayOK\"]\n\n1. d6 {usual} f4 (1... b4) 2. d2 b4 *";
    let import = Import::read(pgn.as_bytes(), Rules::default(), 1).unwrap();
    let mut session = import.into_session(Settings::default(), 1, u64::MAX);
    session.undo().unwrap();
    session.branch(1, &[], false).unwrap();
    play(&mut session, "a1 a4");
    session.undo().unwrap();
    let mut resigned = against_normal("a7");
    resigned.resign().unwrap();
    let saves = new_saves();
    for session in [session, resigned] {
        saves.games("games").save(&1.into(), &session).unwrap();
        assert_eq!(saves.games("games").load(&1.into()).unwrap(), Some(session));
    }
}

#[test]
fn version_1_opens_whole() {
    let (saves, id) = (new_saves(), SaveId::from(1));
    saves.storage().write("tally.json", include_str!("data/tally-v1.json")).unwrap();
    saves.storage().write(&format!("games/{id}.json"), include_str!("data/game-v1.json")).unwrap();
    let mut session = saves.games("games").load(&id).unwrap().unwrap();
    assert_eq!(session.game().moves(), moves(MILL_NEXT));
    assert_eq!(session.game().rules().to_string(), "nine flying=off");
    assert_eq!((session.dice(), session.settings().tint), (Some([5, 2]), Tint::Blue));
    saves.replace(&mut session, against_normal(""), 9).unwrap();
    assert_eq!([row(&saves, "Easy"), row(&saves, "Hard")], [[2, 0, 1], [0, 1, 0]]);
}

#[test]
fn version_2_opens_whole() {
    let (saves, id) = (new_saves(), SaveId::from(1));
    saves.storage().write("tally.json", include_str!("data/tally-v2.json")).unwrap();
    saves.storage().write(&format!("games/{id}.json"), include_str!("data/game-v2.json")).unwrap();
    let mut session = saves.games("games").load(&id).unwrap().unwrap();
    assert_eq!((session.line().moves(), session.can_redo()), (&moves("d6 a1")[..], true));
    session.close_variation();
    let pgn = session.record().to_string();
    assert!(pgn.contains("1. d6 {usual} 1... f4 (1... a1) 0-1"), "{pgn}");
    assert!(session.game().rules().double_capture() && !session.settings().rules.double_capture());
    assert_eq!([row(&saves, "Easy"), row(&saves, "Step 10")], [[1, 0, 0], [0, 0, 1]]);
}

#[test]
fn version_3_opens_whole() {
    let (saves, id) = (new_saves(), SaveId::from(1));
    saves.storage().write(&format!("games/{id}.json"), include_str!("data/game-v3.json")).unwrap();
    let mut session = saves.games("games").load(&id).unwrap().unwrap();
    assert_eq!(session.choices().opponent, "Easy".parse().ok());
    assert!(session.is_under_way() && !session.leaving_loses());
    session.open_variation(0).unwrap();
    assert!(session.is_computer(Color::White) && session.line().moves() == moves("d6 a1 a4"));
}

#[test]
fn a_win_on_the_ladder_offers_the_next_step() {
    let rules: Rules = "nine men=3".parse().unwrap();
    for (beaten, side, next) in [
        ("Step 3", Color::White, "Step 4"),
        ("Step 10", Color::White, "Hard"),
        ("Step 3", Color::Black, "none"),
        ("Easy", Color::White, "none"),
    ] {
        let settings = Settings { rules, side, opponent: beaten.parse().ok(), ..two_people() };
        assert_eq!(played(settings, 1, "a7 b6 d7 d6 g7xb6").next_step(), next.parse().ok());
    }
}

#[test]
fn progress_in_another_releases_puzzles_is_kept() {
    let saves = new_saves();
    saves.storage().write("puzzles.json", include_str!("data/puzzles-v1.json")).unwrap();
    let puzzle = saves.puzzle_progress().unwrap().next_of_grade(None, None).unwrap();
    saves.mark_solved(puzzle).unwrap();
    assert!(saves.puzzle_progress().unwrap().is_solved(puzzle));
    assert!(saves.storage().read("puzzles.json").unwrap().unwrap().contains("retired"));
}

#[test]
fn a_damaged_or_newer_tally_is_named_and_left_alone() {
    for (text, cause) in [("{\n\"version\"", "damaged at line 2"), ("{\"version\":9}", "upgrade")] {
        let saves = new_saves();
        saves.storage().write("tally.json", text).unwrap();
        let mut resigned = against_normal("a7");
        resigned.resign().unwrap();
        let error = saves.settle(&mut resigned).unwrap_err().to_string();
        assert!(error.contains("tally.json") && error.contains(cause), "{error}");
        assert_eq!(saves.storage().read("tally.json").unwrap().unwrap(), text);
        assert_eq!(saves.clear_tally().is_ok(), cause != "upgrade");
    }
}

#[test]
fn old_blank_games_go_but_none_that_was_played() {
    let saves = new_saves();
    let games = saves.games("games");
    games.save(&0.into(), &against_normal("a7")).unwrap();
    let mut finished = against_normal("a7");
    finished.resign().unwrap();
    games.save(&99.into(), &finished).unwrap();
    (1..=55).for_each(|id| games.save(&id.into(), &against_normal("")).unwrap());
    games.tidy();
    assert_eq!((games.all(drop)[0].0.clone(), games.all(drop).len()), (0.into(), 52));
    assert_eq!(games.load(&99.into()).unwrap(), Some(finished));
}

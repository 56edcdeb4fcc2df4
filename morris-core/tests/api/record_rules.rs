//! The rules that a record is read under.

use morris_core::record::{Reader, Record, WarningKind};
use morris_core::{Game, IllegalMove, Rules};

use crate::record_forms::{entry, games};

const MILL_RETURN: &str = include_str!("../data/records/morabaraba-mill-return.pgn");
const THREE_V_THREE: &str = include_str!("../data/records/morabaraba-three-v-three.pgn");

fn forced(text: &str, rules: &str) -> Record {
    let mut reader = Reader::new(text.as_bytes()).with_forced_rules(rules.parse().unwrap());
    reader.next().unwrap().unwrap().into_record()
}

#[test]
fn settings_that_name_rules_are_honoured() {
    for (settings, rules) in [
        ("SkillLevel = 5\nPiecesCount = 9\nNMoveRule = 100\nFlyPieceCount = 3", "nine"),
        ("HasDiagonalLines = true\nMayFly = false", "nine diagonals=on flying=off"),
        ("PiecesCount = 12\nHasDiagonalLines = true", "twelve"),
        ("PiecesCount=12, HasDiagonalLines=true, BoardFullAction=4", "morabaraba"),
        ("piecesCount: 10\nmayMoveInPlacingPhase: true", "lasker"),
        (
            "{\n  \"MayRemoveFromMillsAlways\": true,\n  \"NMoveRule\": 50\n}",
            "nine mill-protection=never draw-limit=50",
        ),
        ("NMoveRule = 100\nEndgameNMoveRule = 100", "nine"),
        ("EndgameNMoveRule = 100\nNMoveRule = 30", "nine draw-limit=30"),
        ("NMoveRule = 30\nEndgameNMoveRule = 20", "nine draw-limit=30 endgame-draw-limit=20"),
        ("DrawLimit = 30\nEndgameDrawLimit = 40", "nine draw-limit=30 endgame-draw-limit=40"),
        ("RestrictRepeatedMillsFormation = true", "nine mill-return=off"),
        ("setoption name Flying value false", "nine flying=off"),
        ("Variant: Twelve Men's Morris", "twelve"),
        ("Rules: lasker flying=off", "lasker flying=off"),
        ("MayFly\tfalse", "nine flying=off"),
        ("Game: Morabaraba", "morabaraba"),
        ("Game: 12", "nine"),
        ("boardFullAction: BoardFullAction.firstPlayerLose", "nine"),
        ("# double-capture=on", "nine double-capture=on"),
        ("[Variant \"Nine Men's Morris\"]\n[MayFly \"false\"]", "nine flying=off"),
        ("[MorrisFormat \"1\"]\n{MayFly = false}", "nine"),
        ("A game about flying: who wins?", "nine"),
    ] {
        let record = entry(&format!("{settings}\n1. d6 f4 *")).into_record();
        assert_eq!(record.rules().to_string(), rules, "{settings}");
        assert_eq!(record.to_string().parse(), Ok(record));
    }
}

#[test]
fn settings_hold_for_the_games_after_them() {
    let text = "MayFly = false\n1. d6 f4 *\n1. d2 *\n[Variant \"Lasker\"]\n1. b4 *";
    let rules =
        Reader::new(text.as_bytes()).map(|entry| entry.unwrap().record().rules().to_string());
    assert_eq!(rules.collect::<Vec<_>>(), ["nine flying=off", "nine flying=off", "lasker"]);
}

#[test]
fn settings_that_cannot_be_honoured_are_refused() {
    for (text, cause) in [
        ("FlyPieceCount = 4\n1. d6", "\"FlyPieceCount = 4\" asks for rules"),
        ("OneTimeUseMill = true\n1. d6", "\"OneTimeUseMill = true\" asks for rules"),
        ("PiecesCount = many\n1. d6", "\"PiecesCount = many\" asks for rules"),
        ("Rules: no flying\n1. d6", "\"Rules = no flying\" asks for rules"),
        ("1. d6 f4\nMayFly = false", "comes after the moves"),
        ("1. d6 f4 1-0\nMayFly = false", "comes after the moves"),
    ] {
        assert!(matches!(&games(text)[..], [only] if only.contains(cause)), "{:?}", games(text));
        assert_eq!(forced(text, "nine").rules(), Rules::default());
    }
}

#[test]
fn forced_rules_outrank_the_record_s() {
    for text in ["[Variant \"Lasker\"] d6", "[GameType \"70,0\"]\n1. 5 13", "1. 5 13"] {
        let mut reader = Reader::new(text.as_bytes()).with_forced_rules(Rules::default());
        let entry = reader.next().unwrap().unwrap();
        assert!(matches!(entry.warnings()[0].kind(), WarningKind::RulesSetAside(_)));
        let again: Record = entry.record().to_string().parse().unwrap();
        assert_eq!(again.rules(), Rules::default());
    }
}

#[test]
fn a_failed_game_names_the_rules_that_allow_it() {
    for (text, rules) in [
        ("1. a7 d7 2. b6 d6 3. c5xd7 g1", Some("twelve")),
        ("1. d6 f4 2. d6 - d5 b4", Some("lasker")),
        ("a7 b6 d7 f6 g4 c5 g1 e5 g7xb6xf6", Some("nine double-capture=on")),
        ("[Variant \"Twelve\"] a7 d7 b6 d6 c5 g1", Some("nine")),
        ("......../......../........ w 12 12 0 1", Some("twelve")),
        ("1. d6 f4 2. d6-d5 f4", None),
    ] {
        let error = text.parse::<Record>().unwrap_err();
        assert_eq!(error.rules_that_fit().map(|rules| rules.to_string()).as_deref(), rules);
        assert_eq!(error.to_string().contains("is legal under"), rules.is_some());
    }
}

#[test]
fn a_record_carries_the_bar_on_returning_to_a_mill() {
    let back = "d6-d7xe4".parse().unwrap();
    entry(MILL_RETURN).into_record().play(back).unwrap();

    let record = forced(MILL_RETURN, "morabaraba mill-return=off");
    let game: Game = record.to_string().parse().unwrap();
    let from_here: Game = Game::from(*game.position()).to_string().parse().unwrap();
    for mut game in [game, from_here] {
        assert!(matches!(game.play(back), Err(IllegalMove::MillReturn(..))));
    }
}

#[test]
fn a_record_carries_the_endgame_draw_limit() {
    assert_eq!(entry(THREE_V_THREE).record().to_game().outcome(), None);
    let text = forced(THREE_V_THREE, "morabaraba endgame-draw-limit=20").to_string();
    assert!(text.contains("[Result \"1/2-1/2\"]") && text.contains("endgame-draw-limit=20"));
    let outcome = text.parse::<Game>().unwrap().outcome().unwrap();
    assert_eq!(outcome.to_string(), "1/2-1/2 no-capture");
}

#[test]
fn sanmill_s_endgame_limit_never_lengthens_a_game() {
    let game: Game = include_str!("../data/records/sanmill-endgame-limit.txt").parse().unwrap();
    assert_eq!(game.rules().to_string(), "nine draw-limit=10");
    assert_eq!(game.outcome().unwrap().to_string(), "1/2-1/2 no-capture");
}

#[test]
fn a_forfeit_in_a_match_file_is_a_loss_on_time() {
    for reason in ["time-forfeit", "Time forfeit"] {
        let game: Game = format!("[Termination \"{reason}\"] d6 1-0").parse().unwrap();
        assert_eq!(game.outcome().unwrap().to_string(), "1-0 time");
    }
}

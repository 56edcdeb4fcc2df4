use std::fs;

use tempfile::tempdir;

use crate::support::*;

const VERSION_1: &str = include_str!("data/match-v1.pgn");

fn report(text: &str, flags: &str) -> Ran {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("a.pgn"), text).unwrap();
    run(dir.path(), &format!("report a.pgn {flags}"))
}

fn game(tags: &str, [white, black]: [&str; 2], result: &str) -> String {
    format!("[White \"{white}\"]\n[Black \"{black}\"]\n{tags}\n1. d6 {result}\n\n")
}

/// A match of A and B with so many pairs worth 0, 0.5, 1, 1.5 and 2 points to A.
fn match_of(pentanomial: [usize; 5]) -> String {
    let draw = "1/2-1/2";
    let kinds = [["0-1", "1-0"], [draw, "1-0"], ["1-0", "1-0"], ["1-0", draw], ["1-0", "0-1"]];
    let results = kinds.iter().zip(pentanomial).flat_map(|(pair, count)| pair.repeat(count));
    let games = (1..).zip(results).map(|(round, result)| {
        let tags = format!(
            "[Round \"{round}\"]\n[MatchFormat \"1\"]\n[MatchId \"x\"]\n[PlyCount \"1\"]\n"
        );
        game(&tags, if round % 2 == 1 { ["A", "B"] } else { ["B", "A"] }, result)
    });
    games.collect()
}

#[test]
fn the_statistics_of_a_known_match_are_pinned() {
    let expected = "A vs B: +82 =48 -70 in 200 games, 53.0%
Elo: +20.9 +/- 33.3 (95%)
Pairs with 0, 0.5, 1, 1.5 and 2 points: [5, 20, 40, 28, 7]
SPRT [0, 5]: LLR 0.32 (-2.94, 2.94), no verdict yet
";
    let text = report(&match_of([5, 20, 40, 28, 7]), "--sprt 0,5").ok().stdout;
    assert!(text.starts_with(expected), "{text}");
}

#[test]
fn games_from_elsewhere_count_one_by_one() {
    let results = [("0-1", 30), ("1/2-1/2", 50), ("1-0", 20)];
    let games = results.map(|(result, count)| game("", ["A", "B"], result).repeat(count));
    assert!(report(&games.concat(), "").ok().stdout.contains("Elo: -34.9 +/- 48.5"));
}

#[test]
fn version_1_is_read_and_a_newer_one_is_refused() {
    let summary = report(VERSION_1, "--json").json();
    let pairing = &summary["pairings"][0];
    assert_eq!((&summary["version"], &pairing["name"]), (&1.into(), &"Hard".into()));
    assert_eq!(pairing["pentanomial"], serde_json::json!([0, 0, 0, 0, 1]));
    assert!(pairing["elo"].is_null());
    let newer = VERSION_1.replace("MatchFormat \"1\"", "MatchFormat \"2\"");
    report(&newer, "").assert_fails_with("needs a newer release");
}

#[test]
fn a_game_that_is_cut_short_is_named_and_the_rest_are_counted() {
    let ran = report(&VERSION_1[..VERSION_1.rfind(" 5. ").unwrap()], "");
    ran.assert_fails_with("cut short");
    assert!(ran.stdout.contains("+1 =0 -0"));
    report("", "").assert_fails_with("no game");
}

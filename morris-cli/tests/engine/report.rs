use std::fs;

use tempfile::tempdir;

use crate::support::*;

const VERSION_1: &str = include_str!("data/match-v1.pgn");

fn report(text: &str, flags: &str) -> Ran {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("a.pgn"), text).unwrap();
    run(dir.path(), &format!("report a.pgn {flags}"))
}

/// Games with different numbers differ in the move that they are set up at.
fn game(number: usize, tags: &str, [white, black]: [&str; 2], result: &str) -> String {
    let start = format!("[FEN \"......../......../........ w 9 9 0 {number}\"]");
    format!("[White \"{white}\"]\n[Black \"{black}\"]\n{start}\n{tags}\n{number}. d6 {result}\n\n")
}

#[test]
fn a_file_of_cutegames_shows_its_forfeits_and_no_pairs() {
    let text = game(1, "[Adjudicated \"Out of time\"]\n", ["A", "B"], "0-1");
    assert!(report(&text, "--json").stdout.contains("\"forfeits\": 1"));
    let out = report(&(match_of([0, 0, 2, 0, 0]) + &text), "").stdout;
    assert!(out.contains("Out of time       1  (+0 =0 -1)") && !out.contains("Pairs"), "{out}");
}

/// So many losses, draws and wins for White.
fn games_of(names: [&str; 2], counts: [usize; 3]) -> String {
    let results = ["0-1", "1/2-1/2", "1-0"].into_iter().zip(counts);
    let results = results.flat_map(|(result, count)| [result].repeat(count));
    (1..).zip(results).map(|(number, result)| game(number, "", names, result)).collect()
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
        game(round, &tags, if round % 2 == 1 { ["A", "B"] } else { ["B", "A"] }, result)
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
fn the_test_can_be_in_normalized_elo() {
    let (games, flags) = (match_of([5, 20, 40, 28, 7]), "--sprt 0,5 --sprt-model normalized");
    let expected = "SPRT [0, 5] normalized: LLR 0.23 (-2.94, 2.94), no verdict yet
Normalized Elo: +30.3 +/- 48.2 (95%)
";
    let text = report(&games, flags).ok().stdout;
    assert!(text.contains(expected), "{text}");
    let summary = report(&games, &format!("{flags} --json")).json();
    assert_eq!(summary["pairings"][0]["sprt"]["model"], "normalized");
}

#[test]
fn games_from_elsewhere_count_one_by_one() {
    let games = games_of(["A", "B"], [30, 50, 20]);
    assert!(report(&games, "").ok().stdout.contains("Elo: -34.9 +/- 48.5"));
    let thrice = report(&games.repeat(3), "").ok().stdout;
    assert!(
        thrice.contains("Elo: -34.9 +/- 48.5") && thrice.contains("Repeated games: 200 of 300")
    );
}

#[test]
fn mirror_images_are_repeats_and_bare_results_are_not() {
    let repeats = |movetexts: [&str; 2]| {
        let games =
            movetexts.map(|moves| format!("[White \"A\"]\n[Black \"B\"]\n\n{moves} 1-0\n\n"));
        report(&games.concat(), "--json").json()["repeated_games"].clone()
    };
    assert_eq!(repeats(["1. d6 f4", "1. d6 b4"]), 1);
    assert_eq!(repeats(["1. d6 f4", "1. d6 d2"]), 0);
    assert_eq!(repeats(["", ""]), 0);
}

/// With the drawn game that is added, A and B each score 3 to 1, which is 190.8 Elo.
#[test]
fn three_engines_get_a_cross_table_with_ratings() {
    let games = games_of(["A", "B"], [1, 7, 11]) + &games_of(["C", "B"], [11, 7, 1]);
    let expected = "
Cross table   Elo  +/-       1        2        3
  1. A       +191   90       -  14.5/19        -
  2. B         +0   57  4.5/19        -  14.5/19
  3. C       -191   90       -   4.5/19        -
";
    let text = report(&games, "").ok().stdout;
    assert!(text.ends_with(expected), "{text}");
}

#[test]
fn standings_with_forfeits_come_first_and_pairings_on_request() {
    let crash = game(9, "[Termination \"crash\"]", ["C", "A"], "0-1");
    let games = games_of(["A", "B"], [0, 1, 1]) + &games_of(["B", "C"], [1, 0, 1]) + &crash;
    let expected = "\
Standings  Points  Score  Games  Wins  Draws  Losses  Forfeits
  1. A        2.5  83.3%      3     2      1       0         0
  2. B        1.5  37.5%      4     1      1       2         0
  3. C        1.0  33.3%      3     1      0       2         1
";
    let [short, long] = ["", "--pairings"].map(|flags| report(&games, flags).ok().stdout);
    assert!(short.starts_with(expected) && !short.contains(" vs "), "{short}");
    assert!(long.starts_with(&short) && long.matches(" vs ").count() == 3, "{long}");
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

#[test]
fn the_page_holds_every_game_with_names_and_comments_as_text() {
    let dir = tempdir().unwrap();
    let (dir, name) = (dir.path(), "</script><b>&");
    let games = games_of([name, "B"], [1, 0, 1]) + &games_of(["B", "C"], [0, 1, 0]);
    fs::write(dir.join("games"), games.replace("d6", "d6 {<!-- <b>}")).unwrap();
    assert!(run(dir, "report games --html a.html").ok().stdout.starts_with("Standings"));
    let page = fs::read_to_string(dir.join("a.html")).unwrap();
    assert!(page.contains("&lt;/script&gt;&lt;b&gt;&amp;</th>") && page.contains("Cross table"));
    for unwanted in ["<b>", "<!--", "src=", "href=", "url(", "://"] {
        assert!(!page.contains(unwanted), "{unwanted}");
    }
    let data = page.split_once("application/json\">").unwrap().1.split_once("</script>").unwrap().0;
    let data: serde_json::Value = serde_json::from_str(data).unwrap();
    assert_eq!(data["games"].as_array().unwrap().len(), 3);
    assert_eq!(data["games"][0]["names"][0], name);
    assert_eq!(data["games"][0]["plies"], serde_json::json!([["d6", "<!-- <b>"]]));
}

#[test]
fn the_page_never_takes_the_place_of_games() {
    let dir = tempdir().unwrap();
    for (file, arguments) in [
        ("games", "games --html ./games"),
        ("a.pgn", "--html a.pgn games"),
        ("week1.txt", "--html week1.txt games"),
    ] {
        fs::write(dir.path().join(file), VERSION_1).unwrap();
        run(dir.path(), &format!("report {arguments}")).assert_fails_with("would overwrite");
        assert_eq!(fs::read_to_string(dir.path().join(file)).unwrap(), VERSION_1);
    }
}

#[test]
fn the_page_replaces_an_empty_file_or_an_earlier_page() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("games"), VERSION_1).unwrap();
    fs::write(dir.path().join("page"), "").unwrap();
    for _ in 0..2 {
        run(dir.path(), "report games --html page").ok();
        assert!(fs::read_to_string(dir.path().join("page")).unwrap().contains("Hard"));
    }
}

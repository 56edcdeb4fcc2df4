//! Matches between real engines.

use std::fs;

use morris_core::record::GameResult;
use tempfile::tempdir;

use crate::support::*;

const TWO: &str = "match --engine ENGINE --engine ENGINE";

#[test]
fn games_run_side_by_side_to_their_end_in_every_dialect_and_variant() {
    let dir = tempdir().unwrap();
    for (dialect, variant, limit) in [
        ("uci", "lasker", "--nodes 200"),
        ("ugi", "morabaraba", "--tc 0.05+0.001 --margin 60000"),
        ("gbgp", "twelve", "--movetime 1 --margin 60000"),
    ] {
        let rules = format!("--variant {variant} --rule double-capture=on --rule draw-limit=20");
        let flags = format!("--dialect {dialect} {limit} {rules} --pgn {variant}.pgn");
        let ran = run(dir.path(), &format!("{TWO} --games 3 --concurrency 2 {flags}")).ok();
        assert!(ran.stdout.contains("in 3 games") && ran.stderr.contains("3/3 round"));
        let records = records(&dir.path().join(format!("{variant}.pgn")));
        assert_eq!(records.len(), 3);
        for record in records {
            assert_eq!(
                record.rules().to_string(),
                format!("{variant} double-capture=on draw-limit=20")
            );
            assert_eq!(record.result(), GameResult::from(record.to_game().outcome().unwrap()));
        }
    }
}

#[test]
fn a_round_robin_pairs_everyone_and_a_gauntlet_only_the_first() {
    let dir = tempdir().unwrap();
    let engines = "match --engine ENGINE --name Deep --limit depth=6 --engine ENGINE --name Easy \
        --option Level=Easy --engine ENGINE --name Flat --depth 1 --games 4";
    let round_robin = run(dir.path(), &format!("{engines} --json")).json();
    assert_eq!(
        (&round_robin["games"], &round_robin["standings"][0]["name"]),
        (&12.into(), &"Deep".into())
    );
    let gauntlet = run(dir.path(), &format!("{engines} --gauntlet --pairings")).ok().stdout;
    assert_eq!((gauntlet.matches("Deep vs ").count(), gauntlet.matches(" vs ").count()), (2, 2));
    assert!(gauntlet.starts_with("Standings") && gauntlet.contains("Cross table"));
}

#[test]
fn a_match_of_all_draws_has_plain_statistics() {
    let dir = tempdir().unwrap();
    let draws = format!("{TWO} --depth 1 --games 6 --max-plies 5 --sprt 0,5");
    let text = run(dir.path(), &draws).ok().stdout;
    assert!(
        text.contains("+0 =6 -0 in 6 games, 50.0%\nElo: +0.0 (the results allow no error bar)")
    );
    assert!(text.contains("LLR -0.04 (-2.94, 2.94), no verdict yet"), "{text}");
}

#[test]
fn a_match_ends_at_the_verdict_and_stays_ended() {
    let dir = tempdir().unwrap();
    let test = format!(
        "{TWO} --option Level=Easy --depth 5 --games 400 --sprt -50,150 --json --pgn a.pgn"
    );
    let summary = run(dir.path(), &test).json();
    assert_eq!(summary["pairings"][0]["sprt"]["accepted"], "H1");
    assert!(summary["games"].as_u64().unwrap() < 100);
    assert_eq!(run(dir.path(), &test).json(), summary);
}

#[test]
fn a_test_with_no_length_plays_up_to_its_verdict() {
    let dir = tempdir().unwrap();
    let draws = format!("{TWO} --depth 1 --max-plies 0 --sprt 0,5 --json --pgn a.pgn");
    let short = run(dir.path(), &format!("{draws} --games 10")).ok();
    assert!(short.stderr.contains("no verdict after 10 games: leave --games out"));
    let whole = run(dir.path(), &draws).ok();
    assert!(whole.stderr.contains("at most 100000 games") && !whole.stderr.contains("warning"));
    // Each drawn pair moves the ratio by -0.0145, and the bound is -2.94.
    let pairing = &whole.json()["pairings"][0];
    assert_eq!((&pairing["games"], &pairing["sprt"]["accepted"]), (&408.into(), &"H0".into()));
}

#[test]
fn a_test_whose_games_only_repeat_is_given_up() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("book"), "d6 f4\na7 b6\n").unwrap();
    let ran = run(dir.path(), &format!("{TWO} --depth 1 --max-plies 0 --sprt 0,5 --openings book"));
    assert!(ran.ok().stderr.contains("no verdict after 204 games: the games only repeat"));
}

#[test]
fn a_wrong_command_line_names_its_fault() {
    let dir = tempdir().unwrap();
    run(dir.path(), "match --engine ENGINE --depth 1").assert_fails_with("at least twice");
    run(dir.path(), "match --name A --engine ENGINE").assert_fails_with("must come after");
    for (flags, cause) in [
        ("", "give --movetime"),
        ("--tc 0/60", "1+0.01 or 40/60"),
        ("--depth 1 --adjudicate-resign 300,0", "as in 300,4"),
        ("--limit speed=3", "speed"),
        ("--depth 1 --dialect xboard", "xboard"),
        ("--depth 1 --option Levle=Easy", "no option \"Levle\""),
        ("--depth 1 --option Level=Silly", "Silly"),
        ("--depth 1 --option 'Seed=1\nquit'", "one line"),
        ("--depth 1 --shard 0/2", "from 1 to N"),
        ("--depth 1 --sprt 5,0", "less than"),
        ("--depth 1 --sprt 0,5 --engine ENGINE", "two engines, or --gauntlet"),
    ] {
        run(dir.path(), &format!("{TWO} {flags}")).assert_fails_with(cause);
    }
}

#[test]
fn each_pairing_of_a_gauntlet_ends_at_its_own_verdict() {
    let dir = tempdir().unwrap();
    let test = "match --engine ENGINE --name A --engine ENGINE --name Easy --option Level=Easy \
        --engine ENGINE --name Twin --depth 3 --gauntlet --games 400 --sprt 0,200 --concurrency 2 \
        --json --pgn a.pgn";
    let summary = run(dir.path(), test).json();
    let verdicts = [0, 1].map(|index| summary["pairings"][index]["sprt"]["accepted"].clone());
    assert_eq!(verdicts, ["H1", "H0"]);
    assert!(summary["games"].as_u64().unwrap() < 200);
    assert_eq!(run(dir.path(), test).json(), summary);
}

#[test]
fn repeated_pairs_bring_no_verdict_and_no_narrower_error_bar() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("book"), "d6 f4\na7 b6\nd2 d3\n").unwrap();
    let play = |flags| {
        let test = "--limit depth=1 --depth 2 --openings book --sprt 0,200 --pgn a.pgn --json";
        run(dir.path(), &format!("{TWO} {test} {flags}")).json()["pairings"][0].clone()
    };
    let (once, four_times) = (play("--games 6"), play("--games 24"));
    for key in ["pentanomial", "elo", "elo_error", "sprt"] {
        assert_eq!(once[key], four_times[key]);
    }
    let counts = ["games", "repeated_pairs", "repeated_games"].map(|key| four_times[key].clone());
    assert_eq!((counts, &once["repeated_pairs"]), ([24, 9, 18].map(Into::into), &0.into()));
    assert!(run(dir.path(), "report a.pgn").ok().stdout.contains("Repeated pairs: 9 of 12"));
}

#[test]
fn the_tournament_rules_of_morabaraba_reach_the_engines() {
    let dir = tempdir().unwrap();
    let rules = "--variant morabaraba --rule mill-return=off --rule endgame-draw-limit=20";
    let stdout =
        run(dir.path(), &format!("{TWO} --depth 2 --games 2 {rules} --log log")).ok().stdout;
    assert!(!stdout.contains("illegal-move"), "{stdout}");
    let log = fs::read_to_string(dir.path().join("log")).unwrap();
    assert!(log.contains("MillReturn value false") && log.contains("EndgameDrawLimit value 20"));
}

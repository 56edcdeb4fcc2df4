//! `morris suite`.

use std::fs;

use tempfile::tempdir;

use crate::support::*;

/// The win in one is listed in the first row, and left out of the second.
const SUITE: &str = "fen\tphase\tvalue\tkeeping_moves
WW.W..../B.B...B./.......W w 0 0 0 30\tmoving\twin\tg4-g7xb6 g4-g7xf6 g4-g7xb2
WW.W..../B.B...B./........ w 0 0 0 30\tflying\twin\ta7-a1
";
const TABLE: &str = "phase    positions  errors
moving           1       0
flying           1       1
total            2       1
";

#[test]
fn suite_counts_errors_by_phase_however_the_file_was_saved() {
    let dir = tempdir().unwrap();
    let spreadsheet =
        format!("\u{feff}My suite\n\n{}", SUITE.replace('\t', ";")).replace('\n', "\r\n");
    let utf16 = spreadsheet.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [SUITE.into(), spreadsheet.into_bytes(), utf16] {
        fs::write(dir.path().join("suite.tsv"), bytes).unwrap();
        assert_eq!(run(dir.path(), "suite suite.tsv --movetime 60000").ok().stdout, TABLE);
    }
}

#[test]
fn suite_lists_its_errors_and_names_a_bad_line() {
    let dir = tempdir().unwrap();
    let suite = |text: &str| {
        fs::write(dir.path().join("suite.tsv"), text).unwrap();
        run(dir.path(), "suite suite.tsv --depth 3 --list-errors")
    };
    assert!(
        suite(SUITE)
            .ok()
            .stdout
            .starts_with("line 3: WW.W..../B.B...B./........ w 0 0 0 30: g4-g7x")
    );
    suite(&SUITE.replace("a7-a1", "a7-b6")).assert_fails_with("line 3: a7-b6 is illegal");
    suite(&format!("{SUITE}\n# More\nW\n")).assert_fails_with("line 6");
    suite(&SUITE.replace("a7-a1", "")).assert_fails_with("line 3: keeping_moves is empty");
    suite("fen\tkeeping_moves\n").assert_fails_with("no position under the header");
    suite("nothing").assert_fails_with("fen and keeping_moves");
}

#[test]
fn another_engine_is_graded_in_any_dialect_with_an_error_bar() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("suite.tsv"), SUITE).unwrap();
    let rate = "Errors per 1,000: 500.0 +/- 405.5 (95%: 94.5 to 905.5)\n";
    for dialect in ["uci", "ugi", "gbgp"] {
        let arguments = format!("suite suite.tsv --depth 3 --engine ENGINE --dialect {dialect}");
        assert_eq!(run(dir.path(), &arguments).ok().stdout, format!("{TABLE}{rate}"));
    }
    let summary = run(dir.path(), "suite suite.tsv --depth 3 --json").json();
    assert_eq!(summary["total"]["per_1000"], 500.0);
    let upper_end = summary["phases"]["moving"]["interval"][1].as_f64().unwrap();
    assert_eq!(upper_end.round(), 793.0, "no error in one position proves little");
}

#[test]
fn the_rules_come_from_the_file_and_reach_the_engine() {
    let dir = tempdir().unwrap();
    let text =
        "fen\tkeeping_moves\trules\nW......./W.B.B.../........ w 10 10 0 3\tc5xf6 c5xf2\ttwelve\n";
    fs::write(dir.path().join("suite.tsv"), text).unwrap();
    let suite = |flags: &str| run(dir.path(), &format!("suite suite.tsv --depth 1 {flags}"));
    assert_eq!(suite("--engine ENGINE --log log --json").json()["failures"], 0);
    let log = fs::read_to_string(dir.path().join("log")).unwrap();
    assert!(log.contains("<- setoption name Variant value twelve\n"), "{log}");
    suite("--variant morabaraba")
        .assert_fails_with("line 2: the position was labelled under `twelve`");
}

#[cfg(unix)]
#[test]
fn a_crash_is_an_error_and_the_engine_is_started_again() {
    let dir = tempdir().unwrap();
    let won = SUITE.lines().nth(1).unwrap();
    fs::write(dir.path().join("suite.tsv"), format!("{SUITE}{won}\n")).unwrap();
    let ran = run(dir.path(), "suite suite.tsv --depth 1 --engine 'MOCK crash-once' --json");
    assert!(ran.stderr.contains("line 2: the engine crashed"), "{}", ran.stderr);
    let summary = ran.json();
    assert_eq!((&summary["total"]["errors"], &summary["failures"]), (&2.into(), &1.into()));
}

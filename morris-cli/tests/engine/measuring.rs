//! `perft`, `bench` and `suite`.

use std::fs;

use tempfile::tempdir;

use crate::support::*;

#[test]
fn perft_counts_alike_on_any_number_of_threads() {
    let dir = tempdir().unwrap();
    for threads in [1, 3] {
        let stdout = run(dir.path(), &format!("perft 5 --threads {threads}")).ok().stdout;
        assert_eq!(stdout, "5140800\n");
    }
    assert_eq!(run(dir.path(), "perft 1 --fen w:wb4:bd2:2").ok().stdout, "22\n");
    run(dir.path(), "perft 1 --fen W").assert_fails_with("position");
}

#[test]
fn bench_ends_in_a_repeatable_node_count() {
    let dir = tempdir().unwrap();
    let nodes = || {
        let stdout = run(dir.path(), "bench --depth 5").ok().stdout;
        let words: Vec<_> = stdout.lines().last().unwrap().split(' ').collect();
        assert_eq!((words[1], words[3], words.len()), ("nodes", "nps", 4));
        words[0].parse::<u64>().unwrap()
    };
    assert_eq!(nodes(), nodes());
}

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
    suite("nothing").assert_fails_with("fen and keeping_moves");
}

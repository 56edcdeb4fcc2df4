//! `morris perft`.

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

//! The node count of `morris bench`, which catches any unintended change to the search.

use crate::support::*;

/// A commit that changes the search or an evaluation on purpose changes this too.
const BENCH_NODES: u64 = 1_608_334;

#[test]
fn bench_counts_the_pinned_nodes() {
    let stdout = run(&std::env::temp_dir(), "bench").ok().stdout;
    let words: Vec<_> = stdout.lines().last().unwrap().split(' ').collect();
    assert_eq!((words[1], words[3], words.len()), ("nodes", "nps", 4));
    assert_eq!(words[0].parse(), Ok(BENCH_NODES));
}

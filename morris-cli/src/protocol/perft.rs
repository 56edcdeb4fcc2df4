//! `go perft`: a leaf count for each move, which `stop` can interrupt.

use std::io;

use morris_core::Position;
use morris_engine::Control;

use super::words::{Parsed, quote};
use crate::output::print_line;

/// No count this deep finishes; the limit only bounds the stack.
pub const MAX_DEPTH: u32 = 64;
/// Subtrees no deeper than this take about a millisecond, and are counted without a look at `stop`.
const UNBROKEN_DEPTH: u32 = 4;
/// Deeper counts would outlast whoever asked for them.
const DEEPEST_BOUNDED: u32 = 16;

pub fn parse_depth(text: &str) -> Parsed<u32> {
    (text.parse().ok().filter(|depth| *depth <= MAX_DEPTH))
        .ok_or_else(|| format!("perft takes a depth from 0 to {MAX_DEPTH}, not {}", quote(text)))
}

pub fn is_bounded(depth: u32) -> bool {
    depth <= DEEPEST_BOUNDED
}

/// Prints the count under each move, and returns the line that ends the answer.
pub fn divide(position: &Position, depth: u32, control: &Control) -> io::Result<String> {
    let mut total = u64::from(depth == 0);
    for mv in position.legal_moves().into_iter().filter(|_| depth > 0) {
        let Some(leaves) = count(&position.after_unchecked(mv), depth - 1, control) else {
            return Ok("info string perft stopped".into());
        };
        print_line(&format!("{mv}: {leaves}"))?;
        total += leaves;
    }
    Ok(format!("Nodes searched: {total}"))
}

fn count(position: &Position, depth: u32, control: &Control) -> Option<u64> {
    if depth <= UNBROKEN_DEPTH {
        return Some(position.perft(depth));
    }
    let under = |mv| match control.is_stopped() {
        true => None,
        false => count(&position.after_unchecked(mv), depth - 1, control),
    };
    position.legal_moves().into_iter().map(under).sum()
}

//! A review as text for people.

use std::io::{self, Write};

use morris_core::Color;
use morris_core::record::Record;
use morris_engine::internal::Words;
use morris_engine::review::Review;

use super::graph;
use super::totals::player_name;

/// `all_moves` lists the good moves too. Moves that the tables judged are always listed.
pub fn write(
    out: &mut impl Write,
    number: Option<u64>,
    record: &Record,
    review: &Review,
    all_moves: bool,
) -> io::Result<()> {
    if let Some(number) = number {
        let [white, black] = [Color::White, Color::Black].map(|side| player_name(record, side));
        let (result, rules) = (record.result(), record.rules());
        writeln!(out, "Game {number}: {white} - {black}, {result} ({rules})")?;
    }
    let words = Words::default();
    if let [start] = review.positions() {
        writeln!(out, "{}\n", words.lines_basis(start))?;
        return writeln!(out, "{}\n{}", start.position(), words.best_lines(start));
    }
    writeln!(out, "{}\n", review.basis())?;
    write!(out, "{}", words.move_table(review, all_moves))?;
    writeln!(out, "{}\n{}", graph::draw(review), words.findings(review, record.result()))
}

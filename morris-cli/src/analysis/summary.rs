//! A review as text for people.

use std::io::{self, Write};

use morris_core::Color;
use morris_core::record::Record;
use morris_engine::review::{Review, Severity, numbered};

use super::graph;
use super::totals::player_name;

const LINE_PLIES: usize = 6;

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
    writeln!(out, "{}\n", review.basis())?;
    if review.moves().is_empty() {
        return write_lines(out, review);
    }
    write_moves(out, review, all_moves)?;
    writeln!(out, "{}", graph::draw(review))?;
    for side in [Color::White, Color::Black] {
        writeln!(out, "{side}: {}", count_marks(review, side))?;
    }
    match review.deciding_move(record.result()) {
        Some(ply) => {
            writeln!(out, "Decided by {}", review.marked_move(ply))?;
            writeln!(out, "{}", review.explain(ply).unwrap_or_default())?;
        }
        None => writeln!(out, "{}", review.conclusion(record.result()).unwrap_or_default())?,
    }
    writeln!(out)
}

/// A game with no moves is a position to look at.
fn write_lines(out: &mut impl Write, review: &Review) -> io::Result<()> {
    for start in review.positions() {
        let (position, score) = (start.position(), start.score());
        let exact =
            start.verdict().map(|exact| format!(", {exact} for {}", position.side_to_move()));
        writeln!(out, "{position}: {score} for White{}", exact.unwrap_or_default())?;
        for line in start.lines() {
            writeln!(out, "{:>8}  {}", line.score(), numbered(position, line.moves()))?;
        }
    }
    writeln!(out)
}

fn write_moves(out: &mut impl Write, review: &Review, all_moves: bool) -> io::Result<()> {
    let moves = review.moves();
    let is_listed = |&ply: &usize| {
        let is_from_tables = review.positions()[ply].basis().positions_from_tables() > 0;
        all_moves || moves[ply].mistake().is_some() || is_from_tables
    };
    let listed: Vec<usize> = (0..moves.len()).filter(is_listed).collect();
    if listed.is_empty() {
        return Ok(());
    }
    let verdicts = || listed.iter().filter_map(|&ply| moves[ply].verdict());
    if verdicts().any(|verdict| verdict.plies().is_some()) {
        writeln!(out, "The number in a value counts the turns to the next capture or the end.")?;
    }
    let exact = if verdicts().next().is_some() { "  Exact value" } else { "" };
    writeln!(out, "{:<14}For White{exact}", "Move")?;
    for ply in listed {
        let imposed = if ply < review.opening_plies() { "imposed opening" } else { "" };
        writeln!(out, "{}", (row(review, ply) + imposed).trim_end())?;
    }
    writeln!(out)
}

fn row(review: &Review, ply: usize) -> String {
    let (judgement, before) = (&review.moves()[ply], review.positions()[ply].position());
    let for_mover = |verdict| format!("{verdict} for {}", before.side_to_move());
    let mut row =
        format!("{:<17}{:>6}  ", review.marked_move(ply), review.positions()[ply + 1].score());
    if let Some(verdict) = judgement.verdict() {
        row += &format!("{:<17}  ", for_mover(verdict));
    }
    if let Some(mistake) = judgement.mistake() {
        let worth = mistake.verdict().map_or(format!("{} for White", mistake.score()), for_mover);
        row += &format!("{}, better {} ({worth})", mistake.severity(), mistake.better());
        let line = mistake.line();
        if line.len() > 1 {
            row += &format!(": {}", numbered(before, &line[..line.len().min(LINE_PLIES)]));
        }
    }
    row
}

fn count_marks(review: &Review, side: Color) -> String {
    let moves = review.moves().iter().zip(review.positions());
    let own = moves.filter(|(_, before)| before.position().side_to_move() == side);
    let severities = own.filter_map(|(judgement, _)| Some(judgement.mistake()?.severity()));
    let counts = [
        (Severity::Blunder, "blunders"),
        (Severity::Mistake, "mistakes"),
        (Severity::Inaccuracy, "inaccuracies"),
    ]
    .map(|(severity, plural)| match severities.clone().filter(|s| *s == severity).count() {
        1 => format!("1 {severity}"),
        count => format!("{count} {plural}"),
    });
    counts.join(", ")
}

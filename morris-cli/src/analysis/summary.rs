//! An analysis as text for people.

use std::io::{self, Write};

use morris_core::Color;
use morris_core::record::Record;

use super::{Analysis, Severity, graph, numbered};

const LINE_PLIES: usize = 6;

/// `all_moves` lists the good moves too. Moves with an exact value are always listed.
pub fn write(
    out: &mut impl Write,
    number: u64,
    record: &Record,
    analysis: &Analysis,
    all_moves: bool,
) -> io::Result<()> {
    let name = |tag| record.tag(tag).filter(|name| !["", "?"].contains(name)).unwrap_or(tag);
    let (white, black, rules) = (name("White"), name("Black"), record.rules());
    writeln!(out, "Game {number}: {white} - {black}, {} ({rules})\n", record.result())?;
    if analysis.moves.is_empty() {
        return write_lines(out, analysis);
    }
    let listed: Vec<usize> = (0..analysis.moves.len())
        .filter(|&ply| {
            let judgement = &analysis.moves[ply];
            all_moves || judgement.fault.is_some() || judgement.exact.is_some()
        })
        .collect();
    for &ply in &listed {
        writeln!(out, "{}", row(analysis, ply).trim_end())?;
    }
    if !listed.is_empty() {
        writeln!(out)?;
    }
    writeln!(out, "{}", graph::draw(analysis))?;
    for side in [Color::White, Color::Black] {
        writeln!(out, "{side}: {}", tally(analysis, side))?;
    }
    if let Some(ply) = analysis.moves.iter().position(|judgement| judgement.decisive) {
        writeln!(out, "Decided by {}", marked_move(analysis, ply))?;
    }
    writeln!(out)
}

/// A game with no moves is a position to look at.
fn write_lines(out: &mut impl Write, analysis: &Analysis) -> io::Result<()> {
    for start in &analysis.positions {
        let exact = start.exact.map(|exact| format!(", {exact} for the mover")).unwrap_or_default();
        writeln!(out, "{}: {}{exact}", start.position, start.score)?;
        for line in &start.lines {
            writeln!(out, "{:>8}  {}", line.score, numbered(&start.position, &line.moves))?;
        }
    }
    writeln!(out)
}

fn marked_move(analysis: &Analysis, ply: usize) -> String {
    let judgement = &analysis.moves[ply];
    let mark = judgement.fault.as_ref().map_or("", |fault| fault.severity.mark());
    numbered(&analysis.positions[ply].position, &[judgement.played]) + mark
}

fn row(analysis: &Analysis, ply: usize) -> String {
    let judgement = &analysis.moves[ply];
    let mut row =
        format!("{:<17}{:>6}  ", marked_move(analysis, ply), analysis.positions[ply + 1].score);
    if let Some(exact) = judgement.exact {
        row += &format!("{exact:<8}  ");
    }
    if let Some(fault) = &judgement.fault {
        let worth = fault.exact.map_or(fault.score.to_string(), |exact| exact.to_string());
        row += &format!("{}, better {} ({worth})", fault.severity.name(), fault.better);
        if fault.line.len() > 1 {
            let line = &fault.line[..fault.line.len().min(LINE_PLIES)];
            row += &format!(": {}", numbered(&analysis.positions[ply].position, line));
        }
    }
    row
}

fn tally(analysis: &Analysis, side: Color) -> String {
    let moves = analysis.moves.iter().zip(&analysis.positions);
    let own = moves.filter(|(_, before)| before.position.side_to_move() == side);
    let severities = own.filter_map(|(judgement, _)| Some(judgement.fault.as_ref()?.severity));
    let counts = [
        (Severity::Blunder, "blunders"),
        (Severity::Mistake, "mistakes"),
        (Severity::Inaccuracy, "inaccuracies"),
    ]
    .map(|(severity, plural)| match severities.clone().filter(|s| *s == severity).count() {
        1 => format!("1 {}", severity.name()),
        count => format!("{count} {plural}"),
    });
    counts.join(", ")
}

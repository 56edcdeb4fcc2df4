//! The table of test positions.

use std::path::Path;

use anyhow::{Context, ensure};
use csv::{ReaderBuilder, StringRecord, Trim};
use morris_core::{Move, Position, Rules};

use crate::text_file;

pub struct Case {
    pub line: u64,
    pub position: Position,
    pub phase: String,
    pub good_moves: Vec<Move>,
}

struct Columns {
    fen: usize,
    good_moves: usize,
    phase: Option<usize>,
}

impl Columns {
    fn find(header: &StringRecord) -> Option<Self> {
        let find =
            |name| header.iter().position(|cell| cell.to_lowercase().replace(' ', "_") == name);
        Some(Self { fen: find("fen")?, good_moves: find("keeping_moves")?, phase: find("phase") })
    }
}

pub fn read(path: &Path, rules: Rules) -> anyhow::Result<Vec<Case>> {
    parse(&text_file::read(path)?, rules).with_context(|| path.display().to_string())
}

/// Reads the rows under the header, whose cells tabs, commas, semicolons or bars separate.
fn parse(text: &str, rules: Rules) -> anyhow::Result<Vec<Case>> {
    let table = b"\t,;|".iter().find_map(|&delimiter| {
        let mut reader = ReaderBuilder::new();
        reader.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
        let mut rows = reader.comment(Some(b'#')).from_reader(text.as_bytes()).into_records();
        let columns = rows.by_ref().flatten().find_map(|row| Columns::find(&row))?;
        Some((columns, rows))
    });
    let (columns, rows) = table.context("no line names the columns fen and keeping_moves")?;
    let mut cases = Vec::new();
    for row in rows {
        let row = row?;
        if row.iter().all(str::is_empty) || Columns::find(&row).is_some() {
            continue;
        }
        let line = row.position().map_or(0, |start| line_number(text, start));
        cases.push(parse_row(&row, line, &columns, rules).with_context(|| format!("line {line}"))?);
    }
    ensure!(!cases.is_empty(), "there is no position under the header");
    Ok(cases)
}

/// A row's position lies before the blank lines and comments that were skipped to reach it.
fn line_number(text: &str, start: &csv::Position) -> u64 {
    let lines = text.get(start.byte() as usize..).unwrap_or_default().lines();
    start.line() + lines.take_while(|line| line.is_empty() || line.starts_with('#')).count() as u64
}

fn parse_row(
    row: &StringRecord,
    line: u64,
    columns: &Columns,
    rules: Rules,
) -> anyhow::Result<Case> {
    let cell = |column: usize| row.get(column).unwrap_or_default();
    let position = Position::parse_any(cell(columns.fen), rules)?;
    let good_moves = Move::parse_list(cell(columns.good_moves))?;
    ensure!(!good_moves.is_empty(), "keeping_moves is empty");
    for &mv in &good_moves {
        position.after(mv).with_context(|| format!("{mv} is illegal"))?;
    }
    let phase = match columns.phase.map(cell) {
        None | Some("") => position.phase(position.side_to_move()).to_string(),
        Some(phase) => phase.to_lowercase(),
    };
    Ok(Case { line, position, phase, good_moves })
}

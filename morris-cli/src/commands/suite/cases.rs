//! The table of test positions.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use csv::{ReaderBuilder, StringRecord, Trim};
use morris_core::internal::RulesKey;
use morris_core::{Move, Position, Rules};

use crate::output::note;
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
    rules: Option<usize>,
}

impl Columns {
    fn find(header: &StringRecord) -> Option<Self> {
        let find =
            |name| header.iter().position(|cell| cell.to_lowercase().replace(' ', "_") == name);
        let (fen, good_moves) = (find("fen")?, find("keeping_moves")?);
        Some(Self { fen, good_moves, phase: find("phase"), rules: find("rules") })
    }
}

/// Every row, all under one set of rules: those given, or else the file's.
pub fn read(path: &Path, rules: Option<Rules>) -> anyhow::Result<Vec<Case>> {
    parse(&text_file::read(path)?, rules).with_context(|| path.display().to_string())
}

/// The cases in which there is a move to ask for, of which there is at least one.
pub fn playable(mut cases: Vec<Case>) -> anyhow::Result<Vec<Case>> {
    ensure!(!cases.is_empty(), "there is no position under the header");
    let finished = cases.extract_if(.., |case| case.position.outcome().is_some()).count();
    ensure!(!cases.is_empty(), "the game is over in every position");
    if let Some(case) = cases.iter().find(|case| case.good_moves.is_empty()) {
        bail!("line {}: keeping_moves is empty", case.line);
    }
    if finished > 0 {
        note(format_args!("positions left out because their game is over: {finished}"));
    }
    Ok(cases)
}

/// Reads the rows under the header, whose cells tabs, commas, semicolons or bars separate.
fn parse(text: &str, mut rules: Option<Rules>) -> anyhow::Result<Vec<Case>> {
    let table = b"\t,;|".iter().find_map(|&delimiter| {
        let mut reader = ReaderBuilder::new();
        reader.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
        let mut rows = reader.comment(Some(b'#')).from_reader(text.as_bytes()).into_records();
        let columns = rows.by_ref().flatten().find_map(|row| Columns::find(&row))?;
        Some((columns, rows))
    });
    let (mut columns, rows) = table.context("no line names the columns fen and keeping_moves")?;
    let mut cases = Vec::new();
    for row in rows {
        let row = row?;
        if let Some(next_table) = Columns::find(&row) {
            columns = next_table;
        } else if !row.iter().all(str::is_empty) {
            let line = row.position().map_or(0, |start| line_number(text, start));
            let case = parse_row(&row, line, &columns, &mut rules);
            cases.push(case.with_context(|| format!("line {line}"))?);
        }
    }
    Ok(cases)
}

/// A row's position lies before the blank lines and comments that were skipped to reach it.
fn line_number(text: &str, start: &csv::Position) -> u64 {
    let lines = text.get(start.byte() as usize..).unwrap_or_default().lines();
    start.line() + lines.take_while(|line| line.is_empty() || line.starts_with('#')).count() as u64
}

/// The first row settles `rules`, if nothing has.
fn parse_row(
    row: &StringRecord,
    line: u64,
    columns: &Columns,
    rules: &mut Option<Rules>,
) -> anyhow::Result<Case> {
    let cell = |column: usize| row.get(column).unwrap_or_default();
    let stated = columns.rules.map(cell).filter(|text| !text.is_empty());
    let stated = stated.map(str::parse::<Rules>).transpose()?;
    let rules = *rules.get_or_insert(stated.unwrap_or_default());
    if let Some(stated) = stated {
        let is_same_game = RulesKey::of(&stated) == RulesKey::of(&rules);
        ensure!(is_same_game, "the position was labelled under `{stated}`, not `{rules}`");
    }
    let position = Position::parse_any(cell(columns.fen), rules)?;
    let good_moves = Move::parse_list(&cell(columns.good_moves).replace([',', ';'], " "))?;
    for &mv in &good_moves {
        position.after(mv).with_context(|| format!("{mv} is illegal"))?;
    }
    let phase = match columns.phase.map(cell) {
        None | Some("") => position.phase(position.side_to_move()).to_string(),
        Some(phase) => phase.to_lowercase(),
    };
    Ok(Case { line, position, phase, good_moves })
}

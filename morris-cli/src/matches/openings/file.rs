//! A file of openings: records with tags, or one opening to a line.
//!
//! Without tags, only move numbers can carry an opening on to another line.

use anyhow::{Context, anyhow, bail, ensure};
use morris_core::record::Reader;
use morris_core::{Game, Move, PositionFormat, Rules};

use crate::output::note;
use crate::protocol::{position, quote, split_word};

/// What people and spreadsheets put between moves.
const SEPARATORS: [char; 4] = [',', ';', '|', '"'];
const RESULTS: [&str; 4] = ["*", "1-0", "0-1", "1/2-1/2"];

pub fn parse(text: &str, rules: Rules) -> anyhow::Result<Vec<Game>> {
    if text.lines().any(|line| line.trim_start().starts_with('[')) {
        let blank_remark = |line| if str::trim_start(line).starts_with('#') { "" } else { line };
        return parse_records(
            &text.lines().map(blank_remark).collect::<Vec<_>>().join("\n"),
            1,
            rules,
        );
    }
    split(text)?.iter().map(|opening| opening.parse(rules)).collect()
}

/// The text of one opening.
struct OpeningText {
    line: u64,
    text: String,
    is_numbered: bool,
}

fn split(text: &str) -> anyhow::Result<Vec<OpeningText>> {
    let mut openings: Vec<OpeningText> = Vec::new();
    let mut previous_line = 0;
    for (number, line) in (1..).zip(text.lines()) {
        let line = without_remark(line)
            .trim_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
        if line.is_empty() {
            continue;
        }
        if is_title(line) {
            note(format_args!("warning: line {number}: {} holds no move", quote(line)));
            continue;
        }
        let move_number = first_move_number(line);
        let unfinished =
            openings.last_mut().filter(|last| last.is_numbered && !has_result(&last.text));
        match (unfinished, move_number) {
            (Some(last), _)
                if move_number.is_some_and(|n| n > 1)
                    || move_number.is_none() && has_result(line) =>
            {
                last.text += &"\n".repeat((number - previous_line) as usize);
                last.text += line;
            }
            (Some(_), None) if number == previous_line + 1 => bail!(
                "line {number}: {} may go on from the line before or begin an opening: join the \
                 lines, or put a blank one between them",
                quote(line)
            ),
            _ => openings.push(OpeningText {
                line: number,
                text: line.into(),
                is_numbered: move_number.is_some(),
            }),
        }
        previous_line = number;
    }
    Ok(openings)
}

/// A `#` in braces belongs to a comment of the record.
fn without_remark(line: &str) -> &str {
    let is_in_braces = |start: usize| line[..start].rfind('{') > line[..start].rfind('}');
    let mut starts = line.match_indices('#').map(|(start, _)| start);
    starts.find(|&start| !is_in_braces(start)).map_or(line, |start| &line[..start])
}

/// Whether the line has words, and none of them could be meant as a move or a position.
fn is_title(line: &str) -> bool {
    let has_letter = |text: &str| text.contains(char::is_alphabetic);
    let is_plain = |word: &str| !(has_letter(word) && word.contains(|c: char| c.is_ascii_digit()));
    has_letter(line)
        && line.split_whitespace().all(is_plain)
        && !is_position(line)
        && first_move_number(line).is_none()
        && !line.contains(['/', ':', '{'])
}

fn is_position(line: &str) -> bool {
    matches!(split_word(line).0, "startpos" | "fen") || PositionFormat::detect(line).is_some()
}

/// `1...` is Black's half of a move, and so counts as later than `1.`.
fn first_move_number(line: &str) -> Option<u32> {
    if is_position(line) {
        return None;
    }
    line.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c)).find_map(|word| {
        let (digits, rest) = word.split_once(['.', ')'])?;
        Some(digits.parse::<u32>().ok()?.saturating_add(rest.starts_with("..").into()))
    })
}

fn has_result(text: &str) -> bool {
    text.split_whitespace().next_back().is_some_and(|word| RESULTS.contains(&word))
}

impl OpeningText {
    fn parse(&self, rules: Rules) -> anyhow::Result<Game> {
        let Self { line, text, .. } = self;
        let moves = text.replace(SEPARATORS, " ");
        let setting = if matches!(split_word(text).0, "startpos" | "fen") {
            text.clone()
        } else if PositionFormat::detect(text).is_some() {
            format!("fen {text}")
        } else if Move::parse_list(&moves).is_ok() {
            format!("startpos moves {moves}")
        } else {
            return self.parse_as_record(rules);
        };
        position::parse(&setting, rules).map_err(|cause| anyhow!("line {line}: {cause}"))
    }

    /// The reader of records takes words for comments. In a bare list that would hide a mistyped
    /// move, so there only what stands in braces may be one.
    fn parse_as_record(&self, rules: Rules) -> anyhow::Result<Game> {
        let Self { line, text, .. } = self;
        let mut pieces = text.split('{');
        let outside_braces = (pieces.next().into_iter())
            .chain(pieces.map(|piece| piece.split_once('}').map_or("", |(_, rest)| rest)));
        let mut words = outside_braces.flat_map(str::split_whitespace);
        let is_prose = |word: &&str| {
            word.contains(char::is_alphabetic)
                && !word.contains(|c: char| c.is_ascii_digit())
                && !word.eq_ignore_ascii_case("x")
        };
        if let Some(word) = words.find(is_prose).filter(|_| !self.is_numbered) {
            bail!("line {line}: {} is not a move: a remark begins with #", quote(word));
        }
        match <[Game; 1]>::try_from(parse_records(text, *line, rules)?) {
            Ok([game]) if !game.moves().is_empty() => Ok(game),
            _ => bail!("line {line}: {} is not one opening", quote(text)),
        }
    }
}

fn parse_records(text: &str, first_line: u64, rules: Rules) -> anyhow::Result<Vec<Game>> {
    let in_file = |line: u64| line + first_line - 1;
    let games = Reader::new(text.as_bytes()).with_rules(rules).map(|entry| {
        let entry =
            entry.map_err(|error| anyhow!("line {}: {}", in_file(error.line()), error.kind()));
        let entry = entry.context("cannot read an opening")?;
        for warning in entry.warnings() {
            note(format_args!("warning: line {}: {}", in_file(warning.line()), warning.kind()));
        }
        let (line, own_rules) = (in_file(entry.line()), entry.record().rules());
        ensure!(own_rules == rules, "line {line}: the opening is for {own_rules}, not {rules}");
        Ok(entry.record().to_game())
    });
    games.collect()
}

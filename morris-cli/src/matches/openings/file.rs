//! A file of openings: records, or one opening to a line.

use anyhow::{Context, anyhow, ensure};
use morris_core::record::Reader;
use morris_core::{Game, Move, PositionFormat, Rules};

use crate::output::note;
use crate::protocol::{position, split_word};

pub fn parse(text: &str, rules: Rules) -> anyhow::Result<Vec<Game>> {
    let lines = (1..).zip(text.lines().map(str::trim));
    let lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let settings: Vec<_> = lines.map(|(number, line)| (number, line, as_setting(line))).collect();
    let has_tags = settings.iter().any(|(_, line, _)| line.starts_with('['));
    if has_tags || settings.iter().all(|(.., setting)| setting.is_none()) {
        return parse_records(text, rules);
    }
    let games = settings.into_iter().map(|(number, line, setting)| {
        // Taken as moves, a line of no known form gets an error that names its first bad word.
        let setting = setting.unwrap_or_else(|| format!("startpos moves {line}"));
        position::parse(&setting, rules).map_err(|cause| anyhow!("line {number}: {cause}"))
    });
    games.collect()
}

/// The line as the arguments of `position`, if it is position text or a bare list of moves.
fn as_setting(line: &str) -> Option<String> {
    if matches!(split_word(line).0, "startpos" | "fen") {
        Some(line.into())
    } else if PositionFormat::detect(line).is_some() {
        Some(format!("fen {line}"))
    } else {
        Move::parse_list(line).is_ok().then(|| format!("startpos moves {line}"))
    }
}

fn parse_records(text: &str, rules: Rules) -> anyhow::Result<Vec<Game>> {
    let games = Reader::new(text.as_bytes()).with_rules(rules).map(|entry| {
        let entry = entry.context("cannot read an opening")?;
        entry.warnings().iter().for_each(|warning| note(format_args!("warning: {warning}")));
        let (line, own_rules) = (entry.line(), entry.record().rules());
        ensure!(own_rules == rules, "line {line}: the opening is for {own_rules}, not {rules}");
        Ok(entry.record().to_game())
    });
    games.collect()
}

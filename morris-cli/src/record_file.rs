//! The games of a file named on the command line, with its faults told on stderr.

use std::fmt;
use std::io::Read;
use std::path::Path;

use anyhow::bail;
use morris_core::record::{ReadError, ReadErrorKind, Reader, Record};
use morris_core::{PositionFormat, Rules};

use crate::output::note;
use crate::rules_args::RulesArgs;
use crate::text_file;

/// The value of `--fen`. Malom's text may begin with `-1`, so the flag takes even a word with a hyphen.
pub fn position_text(text: &str) -> Result<String, &'static str> {
    match text.starts_with('-') && !text.starts_with("-1") {
        true => Err("expected a position, such as `......../......../........ w 9 9 0 1`"),
        false => Ok(text.to_owned()),
    }
}

/// The flags that give the rules of records.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Rules, for input that does not state its own")]
pub struct RecordRulesArgs {
    #[command(flatten)]
    rules: RulesArgs,

    /// Use --variant and --rule even where a record names or implies other rules
    #[arg(long)]
    force_rules: bool,
}

impl RecordRulesArgs {
    pub fn rules(&self) -> anyhow::Result<Rules> {
        self.rules.rules()
    }

    /// The games of a file, or of stdin for `-`.
    pub fn open(&self, path: &Path) -> anyhow::Result<Games> {
        let name = if path == "-" { "stdin".into() } else { path.display().to_string() };
        let (reader, rules) = (Reader::new(text_file::open(path)?), self.rules()?);
        let asked_for = self.rules.any_given().then_some(rules);
        let reader = match asked_for {
            _ if self.force_rules => reader.with_forced_rules(rules),
            Some(rules) => reader.with_rules(rules),
            None => reader,
        };
        Ok(Games { reader, name, number: 0, failures: 0, only: None, asked_for })
    }
}

/// Yields the games that can be read. `finish` then tells whether that was all of them.
pub struct Games {
    reader: Reader<Box<dyn Read>>,
    name: String,
    /// The number of the game last read, from 1.
    number: u64,
    failures: u64,
    only: Option<u64>,
    /// The rules of the flags, until a game has been found to have others.
    asked_for: Option<Rules>,
}

impl Games {
    /// Passes over every game but the one with this number, if one is given.
    pub fn only(self, only: Option<u64>) -> Self {
        Self { only, ..self }
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    /// Counts the game last read as failed.
    pub fn reject(&mut self, reason: &dyn fmt::Display) {
        self.failures += 1;
        note(format_args!("error: {}, game {}, {reason}", self.name, self.number));
    }

    fn warn(&self, warning: &dyn fmt::Display) {
        note(format_args!("warning: {}, game {}, {warning}", self.name, self.number));
    }

    pub fn finish(self) -> anyhow::Result<()> {
        if let Some(wanted) = self.only.filter(|&wanted| wanted != self.number) {
            bail!("there is no game {wanted}: the file has {}", self.number);
        }
        match (self.number, self.failures) {
            (0, _) => bail!("{} is empty: it holds no game and no position", self.name),
            (_, 0) => Ok(()),
            (1, _) => bail!("nothing in {} could be used", self.name),
            (games, failures) => bail!("left out {failures} of {games} games"),
        }
    }
}

impl Iterator for Games {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        while self.only != Some(self.number) {
            let entry = self.reader.next()?;
            self.number += 1;
            match entry {
                _ if self.only.is_some_and(|only| only != self.number) => {}
                Ok(entry) => {
                    entry.warnings().iter().for_each(|warning| self.warn(warning));
                    let own = entry.record().rules();
                    if let Some(asked_for) = self.asked_for.take_if(|rules| *rules != own) {
                        self.warn(&format_args!(
                            "the record is read under its own rules, \"{own}\"; \
                             --force-rules reads it as \"{asked_for}\""
                        ));
                    }
                    return Some(entry.into_record());
                }
                Err(error) => self.reject(&format_args!("{error}{}", advice(&error))),
            }
        }
        None
    }
}

/// The flags that would get past an error, if there are any.
fn advice(error: &ReadError) -> String {
    match (error.rules_that_fit(), error.kind()) {
        (Some(rules), _) => format!(": give {} --force-rules", flags(rules)),
        (_, ReadErrorKind::UnknownSetting(_) | ReadErrorKind::LateSetting(_)) => {
            ". --force-rules ignores that setting".into()
        }
        _ => String::new(),
    }
}

/// The flags that give `rules`.
pub fn flags(rules: Rules) -> String {
    format!("--variant {}", rules.to_string().replace(' ', " --rule "))
}

/// Position text that was given where a file was expected.
pub fn position_in_place_of(path: Option<&Path>) -> Option<String> {
    let text = path.filter(|path| !path.exists())?.to_str()?;
    PositionFormat::detect(text).map(|_| text.to_owned())
}

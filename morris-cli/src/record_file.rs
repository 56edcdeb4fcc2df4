//! The games of a file named on the command line, with its faults told on stderr.

use std::fmt;
use std::io::Read;
use std::path::Path;

use anyhow::bail;
use morris_core::record::{Reader, Record};
use morris_core::{PositionFormat, Rules};

use crate::output::note;
use crate::rules_args::RulesArgs;
use crate::text_file;

/// The flags that give the rules of records.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Rules of input that names none")]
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
        let mut games = Games::open(path, &self.rules)?;
        if self.force_rules {
            games.reader = games.reader.with_forced_rules(self.rules()?);
        }
        Ok(games)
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
}

impl Games {
    pub fn open(path: &Path, rules: &RulesArgs) -> anyhow::Result<Self> {
        let name = if path == "-" { "stdin".into() } else { path.display().to_string() };
        let mut reader = Reader::new(text_file::open(path)?);
        if rules.any_given() {
            reader = reader.with_rules(rules.rules()?);
        }
        Ok(Self { reader, name, number: 0, failures: 0, only: None })
    }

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

    pub fn finish(self) -> anyhow::Result<()> {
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
                    for warning in entry.warnings() {
                        note(format_args!(
                            "warning: {}, game {}, {warning}",
                            self.name, self.number
                        ));
                    }
                    return Some(entry.into_record());
                }
                Err(error) => self.reject(&error),
            }
        }
        None
    }
}

/// Position text that was given where a file was expected.
pub fn position_in_place_of(path: Option<&Path>) -> Option<String> {
    let text = path.filter(|path| !path.exists())?.to_str()?;
    PositionFormat::detect(text).map(|_| text.to_owned())
}

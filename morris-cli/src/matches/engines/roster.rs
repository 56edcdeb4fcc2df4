//! A file that lists the engines of a tournament.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use serde::Deserialize;
use toml::{Table, Value};

use super::spec::EngineSpec;
use crate::protocol::quote;
use crate::text_file;

const VERSION: u32 = 1;
/// These have some 32,000 pairings.
const MAX_ENGINES: usize = 256;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Roster {
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(default)]
    engine: Vec<Entry>,
}

/// All that is read of a roster until its version is known.
#[derive(Deserialize)]
struct Versioned {
    version: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    command: String,
    name: Option<String>,
    dialect: Option<String>,
    #[serde(default)]
    options: Table,
    #[serde(default)]
    limits: Table,
}

/// Each engine begins as a copy of `common`.
pub fn read(path: &Path, common: &EngineSpec) -> anyhow::Result<Vec<EngineSpec>> {
    let text = text_file::read(path)?;
    parse(&text, common).with_context(|| format!("cannot use the roster {}", path.display()))
}

fn parse(text: &str, common: &EngineSpec) -> anyhow::Result<Vec<EngineSpec>> {
    let version = toml::from_str::<Versioned>(text)?.version.unwrap_or(VERSION);
    ensure!(version <= VERSION, "version {version} needs a newer release of Morris");
    let entries = toml::from_str::<Roster>(text)?.engine;
    ensure!(
        (2..=MAX_ENGINES).contains(&entries.len()),
        "it needs from 2 to {MAX_ENGINES} [[engine]] entries, and has {}",
        entries.len()
    );
    let (mut specs, mut names) = (Vec::new(), HashSet::new());
    for (number, entry) in (1..).zip(entries) {
        let spec = entry.into_spec(common).with_context(|| format!("engine {number}"))?;
        if let Some(name) = &spec.name {
            ensure!(names.insert(name.clone()), "two engines are called {}", quote(name));
        }
        specs.push(spec);
    }
    Ok(specs)
}

impl Entry {
    fn into_spec(self, common: &EngineSpec) -> anyhow::Result<EngineSpec> {
        // In double quotes, TOML reads C:\tools\new.exe with a tab and a line break.
        ensure!(
            !self.command.contains(char::is_control),
            "the command {} is not one line of text. A path with backslashes needs 'single quotes'",
            quote(&self.command)
        );
        let mut spec = EngineSpec { command: self.command, ..common.clone() };
        self.name.iter().try_for_each(|name| spec.set("name", name))?;
        self.dialect.iter().try_for_each(|dialect| spec.set("dialect", dialect))?;
        for (kind, table) in [("option", self.options), ("limit", self.limits)] {
            for (name, value) in table {
                let value = match value {
                    Value::String(text) => text,
                    Value::Integer(number) => number.to_string(),
                    Value::Float(number) => number.to_string(),
                    Value::Boolean(is_on) => is_on.to_string(),
                    _ => bail!("the {kind} {} takes text, a number, true or false", quote(&name)),
                };
                spec.set(kind, &format!("{name}={value}"))?;
            }
        }
        Ok(spec)
    }
}

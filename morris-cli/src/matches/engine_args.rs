//! `--engine`, and the flags that belong to the `--engine` before them.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use clap::{ArgMatches, Command, ValueEnum};

use super::pace::Pace;
use super::speech::Speech;
use crate::protocol::quote;

/// Only declares the flags: their order matters, so they are read from the matches.
#[derive(clap::Args)]
struct Flags {
    /// An engine's command line. Give two or more
    #[arg(long, value_name = "CMD", required = true)]
    engine: Vec<String>,

    /// The name of the last --engine [default: the one that it gives]
    #[arg(long)]
    name: Vec<String>,

    /// What the last --engine speaks: uci, ugi, gbgp or sanmill [default: detected]
    #[arg(long)]
    dialect: Vec<String>,

    /// An option for the last --engine, or for all if it comes before the first. May be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<String>,

    /// A limit for the last --engine in place of the match's, such as depth=4 or tc=1+0.01. May
    /// be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    limit: Vec<String>,
}

/// Each flag and its value, in the order given.
pub struct EngineArgs(Vec<(&'static str, String)>);

#[derive(Clone, Debug, Default)]
pub struct EngineSpec {
    pub command: String,
    pub name: Option<String>,
    pub speech: Option<Speech>,
    pub options: Vec<(String, String)>,
    pub pace: Pace,
}

impl EngineArgs {
    pub fn specs(&self, common_pace: Pace) -> anyhow::Result<Vec<EngineSpec>> {
        let mut common = EngineSpec::default();
        let mut specs: Vec<EngineSpec> = Vec::new();
        for (flag, value) in &self.0 {
            match (*flag, specs.last_mut()) {
                ("engine", _) => {
                    specs.push(EngineSpec { command: value.clone(), ..common.clone() })
                }
                (_, Some(spec)) => spec.set(flag, value)?,
                ("option", None) => common.set(flag, value)?,
                (_, None) => bail!("--{flag} must come after the --engine that it belongs to"),
            }
        }
        ensure!(specs.len() >= 2, "a match needs --engine at least twice");
        for spec in specs.iter_mut().filter(|spec| spec.pace == Pace::default()) {
            ensure!(common_pace != Pace::default(), "give --movetime, --tc, --depth or --nodes");
            spec.pace = common_pace;
        }
        Ok(specs)
    }
}

impl EngineSpec {
    /// The program and its arguments. Quotes work as in a shell, but nothing is expanded.
    pub fn words(&self) -> anyhow::Result<(String, Vec<String>)> {
        if Path::new(&self.command).is_file() {
            return Ok((self.command.clone(), Vec::new()));
        }
        let mut words = shlex::split(&self.command).context("a quote is not closed")?.into_iter();
        Ok((words.next().context("the command is empty")?, words.collect()))
    }

    fn set(&mut self, flag: &str, value: &str) -> anyhow::Result<()> {
        let is_one_line = !value.trim().is_empty() && !value.contains(char::is_control);
        ensure!(is_one_line, "--{flag} takes one line of text, not {}", quote(value));
        match flag {
            "name" => self.name = Some(value.trim().into()),
            "dialect" => {
                self.speech = Some(Speech::from_str(value, true).ok().with_context(|| {
                    format!("unknown dialect {}: choose uci, ugi, gbgp or sanmill", quote(value))
                })?);
            }
            "option" => {
                let (name, value) = (value.split_once('='))
                    .with_context(|| format!("--option takes NAME=VALUE, not {}", quote(value)))?;
                self.options.push((name.trim().into(), value.trim().into()));
            }
            _ => self.pace.set(value)?,
        }
        Ok(())
    }
}

impl clap::Args for EngineArgs {
    fn augment_args(command: Command) -> Command {
        Flags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Flags::augment_args_for_update(command)
    }
}

impl clap::FromArgMatches for EngineArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for flag in ["engine", "name", "dialect", "option", "limit"] {
            let values = matches.get_many::<String>(flag).into_iter().flatten();
            let places = matches.indices_of(flag).into_iter().flatten();
            given.extend(places.zip(values.map(|value| (flag, value.clone()))));
        }
        given.sort();
        Ok(Self(given.into_iter().map(|(_, flag)| flag).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

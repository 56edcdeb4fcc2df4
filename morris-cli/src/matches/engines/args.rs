//! `--roster` or `--engine`, and the flags that belong to the `--engine` before them.

use std::path::PathBuf;

use anyhow::{bail, ensure};
use clap::{ArgMatches, Command};

use super::limits::SearchLimits;
use super::roster;
use super::spec::EngineSpec;

/// Only declares the flags: their order matters, so they are read from the matches.
#[derive(clap::Args)]
struct EngineFlags {
    /// The command line that starts an engine. Give this flag once for each engine, at least twice
    #[arg(long, value_name = "CMD", required_unless_present = "roster")]
    engine: Vec<String>,

    /// A TOML file that lists the engines, in place of --engine. An engine that cannot start is
    /// left out, and the rest play
    #[arg(long, value_name = "FILE", conflicts_with_all = ["engine", "name", "dialect", "limit"])]
    roster: Option<PathBuf>,

    /// A name for the preceding --engine [default: the name that the engine reports]
    #[arg(long)]
    name: Vec<String>,

    /// The protocol of the preceding --engine: uci, ugi, gbgp or sanmill [default: detected]
    #[arg(long)]
    dialect: Vec<String>,

    /// Set an option of the preceding --engine. Before the first --engine, it applies to all. May
    /// be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<String>,

    /// Give the preceding --engine its own limit instead of the match's, such as depth=4 or
    /// tc=1+0.01. May be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    limit: Vec<String>,
}

pub struct EngineArgs {
    pub roster: Option<PathBuf>,
    /// Each flag and its value, in the order given.
    flags: Vec<(&'static str, String)>,
}

impl EngineArgs {
    pub fn specs(&self, common_limits: SearchLimits) -> anyhow::Result<Vec<EngineSpec>> {
        let mut common = EngineSpec::default();
        let mut specs: Vec<EngineSpec> = Vec::new();
        for (flag, value) in &self.flags {
            match (*flag, specs.last_mut()) {
                ("engine", _) => {
                    specs.push(EngineSpec { command: value.clone(), ..common.clone() })
                }
                (_, Some(spec)) => spec.set(flag, value)?,
                ("option", None) => common.set(flag, value)?,
                (_, None) => bail!("--{flag} must come after the --engine that it belongs to"),
            }
        }
        if let Some(path) = &self.roster {
            specs = roster::read(path, &common)?;
        }
        ensure!(specs.len() >= 2, "a match needs --engine at least twice");
        let none = SearchLimits::default();
        for spec in specs.iter_mut().filter(|spec| spec.limits == none) {
            ensure!(
                common_limits != none,
                "the engines need a limit: give --movetime, --tc, --depth or --nodes"
            );
            spec.limits = common_limits;
        }
        Ok(specs)
    }
}

impl clap::Args for EngineArgs {
    fn augment_args(command: Command) -> Command {
        EngineFlags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        EngineFlags::augment_args_for_update(command)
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
        let flags = given.into_iter().map(|(_, flag)| flag).collect();
        Ok(Self { roster: matches.get_one("roster").cloned(), flags })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

//! `morris drills`: draws endings to win or to hold from the tables.

use std::collections::HashSet;
use std::io::{self, Write};

use anyhow::{Context, ensure};
use morris_engine::Value;
use morris_engine::drills::{Drill, Material};
use morris_engine::internal::DrillFinder;

use crate::output::note;
use crate::rules_args::RulesArgs;
use crate::tables_args::{self, TablesArgs};

const AFTER_HELP: &str = "\
This needs the tables of `morris solve`. To play the built-in drills instead, type `drill`
in `morris play`.

Example:
  morris solve --max-men 5
  morris drills 5v4 --count 3";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The endings to use: 7v4 means seven men against four. The player may get either side
    #[arg(value_name = "MvN", required = true)]
    materials: Vec<Material>,

    /// For each ending, write this many drills to win and this many to hold
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    count: u16,

    /// The same seed and tables give the same drills
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    tables: TablesArgs,

    #[command(flatten)]
    rules: RulesArgs,
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    let mut named = HashSet::new();
    args.materials.retain(|&material| named.insert(material));
    let rules = args.rules.rules()?;
    for material in &args.materials {
        let men = rules.men();
        ensure!(material.more() <= men, "{material}: the rules give a side only {men} men");
    }
    let tables = tables_args::find(args.tables.dir.as_deref())?
        .context("finding drills needs the tables of `morris solve`")?;
    note(tables_args::announcement(&tables));
    for material in &args.materials {
        let ending = tables.ending(rules, material.more(), material.fewer());
        ensure!(
            ending.is_some_and(|ending| ending.has_distances()),
            "drills of {material} need tables with distances (how long each win takes), \
             but for `{rules}` the tables hold {}",
            tables.extent(rules)
        );
    }
    let (mut out, mut shortages) = (io::stdout().lock(), Vec::new());
    for &material in &args.materials {
        for (goal, task) in [(Value::Win, "win"), (Value::Draw, "hold")] {
            let finder = DrillFinder::new(tables.clone(), material, goal);
            let found = finder.with_rules(rules).with_seed(args.seed).take(args.count.into());
            let mut drills = found.collect::<Result<Vec<_>, _>>()?;
            drills.sort_by_key(Drill::plies);
            drills.iter().try_for_each(|drill| writeln!(out, "{drill}"))?;
            if drills.len() < args.count.into() {
                shortages.push(format!("{} drills of {material} to {task}", drills.len()));
            }
        }
    }
    ensure!(shortages.is_empty(), "found only {}", shortages.join(", "));
    Ok(())
}

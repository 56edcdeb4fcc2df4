//! `morris puzzles`: finds puzzles with the tables, or gives the shipped ones.

use std::io::{self, Write};

use anyhow::{bail, ensure};
use morris_core::{Phase, Rules};
use morris_engine::Strength;
use morris_engine::puzzles::{self, Finder, Puzzle, Theme};
use morris_engine::tables::Tables;

use crate::output::note;
use crate::rules_args::RulesArgs;
use crate::tables_args::{self, TablesArgs};

const AFTER_HELP: &str = "\
With the tables of `morris solve`, this finds new puzzles. Without them, it picks from the
built-in ones. To solve puzzles yourself, run `morris play --puzzles`.

Example:
  morris puzzles --count 5 --theme double-threat > puzzles.pgn";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// How many puzzles to write
    #[arg(long, value_name = "N", default_value_t = 10)]
    count: usize,

    /// The same seed and tables give the same puzzles
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Only puzzles that start in this phase: placing, moving or flying
    #[arg(long)]
    phase: Option<Phase>,

    /// Only puzzles with this idea: double-threat, running-mill, blockade, sacrifice or open-mill
    #[arg(long)]
    theme: Option<Theme>,

    /// Only puzzles at least this hard, from 1 to 10. A puzzle's grade is the lowest --strength of
    /// `morris play` that solves it
    #[arg(long, value_name = "N")]
    min_grade: Option<Strength>,

    /// The output format
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    to: Target,

    #[command(flatten)]
    tables: TablesArgs,

    #[command(flatten)]
    rules: RulesArgs,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Target {
    /// A game record for each puzzle, whose moves are the solution
    #[default]
    Pgn,
    /// One line of text for each puzzle, with the answer to every legal move
    Lines,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let rules = args.rules.rules()?;
    let mut out = io::stdout().lock();
    let mut written = 0;
    let mut write = |puzzle: &Puzzle| {
        written += 1;
        match args.to {
            Target::Pgn => write!(out, "{}", puzzle.to_record()),
            Target::Lines => writeln!(out, "{puzzle}"),
        }
    };
    let shortage = match tables_args::find(args.tables.dir.as_deref())? {
        Some(tables) => {
            for puzzle in args.finder(tables, rules)?.take(args.count) {
                write(&puzzle?)?;
            }
            "no more were found in thousands of games with these tables"
        }
        None => {
            args.shipped(rules)?.into_iter().take(args.count).try_for_each(write)?;
            "no more are shipped, and finding others needs the tables of `morris solve`"
        }
    };
    ensure!(written == args.count, "wrote {written} of {} puzzles: {shortage}", args.count);
    Ok(())
}

impl Args {
    fn finder(&self, tables: Tables, rules: Rules) -> anyhow::Result<Finder> {
        if let Some(reason) = tables.why_unusable(rules) {
            bail!("cannot prove puzzles: {reason}");
        }
        note(format_args!("{}", tables_args::announcement(&tables)));
        let mut finder = Finder::new(tables).with_rules(rules).with_seed(self.seed);
        if let Some(phase) = self.phase {
            finder = finder.with_phase(phase);
        }
        if let Some(theme) = self.theme {
            finder = finder.with_theme(theme);
        }
        if let Some(grade) = self.min_grade {
            finder = finder.with_least_grade(grade);
        }
        Ok(finder)
    }

    fn shipped(&self, rules: Rules) -> anyhow::Result<Vec<&'static Puzzle>> {
        ensure!(
            rules == Rules::default(),
            "finding puzzles for `{rules}` needs its tables, which `morris solve` builds"
        );
        note(format_args!("there are no tables, so these are from the shipped puzzles"));
        let is_wanted = |puzzle: &&Puzzle| {
            self.phase.is_none_or(|phase| puzzle.phase() == phase)
                && self.theme.is_none_or(|theme| puzzle.themes().contains(&theme))
                && puzzle.grade().map(Strength::step) >= self.min_grade.map(Strength::step)
        };
        let mut wanted: Vec<_> = puzzles::shipped().iter().filter(is_wanted).collect();
        fastrand::Rng::with_seed(self.seed).shuffle(&mut wanted);
        Ok(wanted)
    }
}

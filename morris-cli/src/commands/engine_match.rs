//! `morris match`: plays engines against each other.

use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use morris_engine::tables::Tables;

use crate::matches::adjudication::Adjudication;
use crate::matches::admission::{Admission, TOO_FEW};
use crate::matches::engines::args::EngineArgs;
use crate::matches::engines::limits::SearchLimits;
use crate::matches::engines::supervision::{Supervision, SupervisionArgs};
use crate::matches::length::MatchLength;
use crate::matches::match_pgn::MatchPgn;
use crate::matches::openings::OpeningsArgs;
use crate::matches::plan::MatchPlan;
use crate::matches::progress::MatchProgress;
use crate::matches::results::game::GameReader;
use crate::matches::results::summary_args::SummaryArgs;
use crate::matches::results::totals::MatchResults;
use crate::matches::resume;
use crate::matches::runner::{Attempt, MatchRunner};
use crate::matches::schedule::{Schedule, Shard};
use crate::matches::to_go::GamesToGo;
use crate::output::note;
use crate::rules_args::RulesArgs;
use crate::signals;
use crate::tables_args::TablesArgs;

const FIRST_REPEAT: &str = "a pair of games has repeated an earlier one, and adds nothing to the \
    statistics: give more openings";

const AFTER_HELP: &str = "\
With the tables of `morris solve`, the results also count each engine's mistakes.

Examples:
  morris match --engine morris --engine morris --option Level=Easy --movetime 50 --games 10
  morris match --roster engines.toml --movetime 100 --pgn games.pgn

A roster has one entry like this for each engine:
  [[engine]]
  name = \"My bot\"
  command = \"python3 bot.py\"";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// Games for each pair of engines. Each opening is played twice, with the colours swapped
    /// [default: 100; with --sprt, until the test decides, at most 100000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: Option<u32>,

    /// Play only the first engine against each of the others, instead of all against all
    #[arg(long)]
    gauntlet: bool,

    /// Games to play at the same time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,

    /// Save each game in this file. If it already holds games of the same match, the match resumes
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,

    /// Split the match into N parts, and play only part I, counting from 1. `morris report` merges
    /// the parts
    #[arg(long, value_name = "I/N", conflicts_with = "sprt")]
    shard: Option<Shard>,

    #[command(flatten)]
    summary: Box<SummaryArgs>,

    #[command(flatten)]
    tables: TablesArgs,

    #[command(flatten, next_help_heading = "Engines")]
    engines: EngineArgs,

    #[command(flatten)]
    supervision: Box<SupervisionArgs>,

    #[command(flatten, next_help_heading = "Limits on thinking (give at least one)")]
    limits: Box<SearchLimits>,

    #[command(flatten, next_help_heading = "Rules")]
    rules: RulesArgs,

    #[command(flatten, next_help_heading = "Openings")]
    openings: Box<OpeningsArgs>,

    #[command(flatten, next_help_heading = "Ending games early (off by default)")]
    adjudication: Box<Adjudication>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let files: Vec<_> =
        [&args.pgn, &args.openings.file, &args.engines.roster].into_iter().flatten().collect();
    let (supervision, reader) = (args.supervision.start(&files)?, GameReader::new(&args.tables)?);
    let length = args.length();
    let mut plan = args.plan(&supervision, reader.tables())?;
    let opened =
        args.pgn.as_ref().map(|path| MatchPgn::open(path, &mut plan, &reader)).transpose()?;
    let (mut pgn, saved) = opened.unzip();
    if length.test.is_some()
        && let Some(turned) = plan.schedule.pairings.iter().find(|pairing| pairing.engines[0] != 0)
    {
        let [first, second] = plan.names(turned);
        bail!(
            "--sprt tests the first engine, but the saved games have {first} before {second}: \
             give the engines in that order, or use a new file"
        );
    }
    let (saved, mut results) = (saved.unwrap_or_default(), MatchResults::default());
    for game in &saved {
        results.add(game);
    }
    let done = resume::played(&plan, &saved);
    let missing = || {
        let all = plan.schedule.games(length.games(), args.shard.unwrap_or_default());
        all.filter(|&game| !done.contains(&(game.engines, game.opening)))
    };

    let to_go = GamesToGo::new(&plan.schedule, missing());
    for (index, pairing) in plan.schedule.pairings.iter().enumerate() {
        if results.pairing(plan.names(pairing)).is_some_and(|pairing| length.ends_early(pairing)) {
            to_go.end_pairing(index);
        }
    }
    if length.is_open() && to_go.total() > 0 {
        note(format_args!("playing until the test decides, at most {} games", length.games()));
    }

    let stop = supervision.stop.clone();
    signals::on_stop_request(move || stop.raise())?;
    let (progress, mut has_repeats) = (MatchProgress::new(to_go.total(), length.test)?, false);
    let runner = MatchRunner { plan: &plan, supervision: &supervision, reader: &reader };
    let wanted = missing().filter(|&game| to_go.wants(game));
    let threads = to_go.total().min(args.concurrency.into()) as usize;
    let mut withdrawn = Vec::new();
    let ending = runner.run(wanted, threads, |attempt| {
        match attempt {
            Attempt::CannotStart(_, cause) if !plan.has_roster => return Err(cause),
            Attempt::CannotStart(engine, cause) => {
                let (name, games) = (&plan.engines[engine].name, to_go.withdraw(engine));
                if games > 0 {
                    withdrawn.push(engine);
                    if plan.is_gauntlet && engine == 0 {
                        return Err(cause);
                    } else if plan.engines.len() - withdrawn.len() < 2 {
                        return Err(cause.context(TOO_FEW));
                    }
                    progress.warn(&format!("{name} is left out of {games} games: {cause:#}"));
                }
            }
            // A game that was under way at the verdict could undo it.
            Attempt::Finished(game) if !to_go.wants(game.scheduled) => {}
            Attempt::Finished(game) => {
                pgn.as_mut().map_or(Ok(()), |pgn| pgn.add(&game.record))?;
                let pairing = results.add(&game.summary);
                to_go.count_off(game.scheduled);
                if length.ends_early(pairing) {
                    to_go.end_pairing(game.scheduled.pairing);
                }
                progress.show(&game, pairing, to_go.total());
                if pairing.repeated_pairs > 0 && !std::mem::replace(&mut has_repeats, true) {
                    progress.warn(FIRST_REPEAT);
                }
            }
        }
        // At the plain end of a match the engines are left to quit in their own time.
        if to_go.total() == 0 && length.test.is_some() {
            supervision.stop.raise();
        }
        Ok(())
    });
    drop(progress);

    if ending.is_ok() || !results.pairings.is_empty() {
        args.summary.print(&results)?;
    }
    ending?;
    let advice = if pgn.is_some() { ": the same command resumes the match" } else { "" };
    ensure!(to_go.total() == 0, "interrupted with {} games to go{advice}", to_go.total());
    let played_out = (plan.schedule.pairings.iter())
        .filter(|pairing| !pairing.engines.iter().any(|engine| withdrawn.contains(engine)))
        .filter_map(|pairing| results.pairing(plan.names(pairing)));
    for advice in played_out.filter_map(|pairing| length.advice(pairing)) {
        note(format_args!("warning: {advice}"));
    }
    Ok(())
}

impl Args {
    fn plan(
        &self,
        supervision: &Supervision,
        tables: Option<&Tables>,
    ) -> anyhow::Result<MatchPlan> {
        let (rules, specs) = (self.rules.rules()?, self.engines.specs(*self.limits)?);
        let can_test = specs.len() == 2 || self.gauntlet;
        ensure!(
            self.summary.sprt().is_none() || can_test,
            "--sprt needs two engines, or --gauntlet"
        );
        if self.adjudication.by_tables {
            let tables = tables.context("--adjudicate-tables needs tables: run `morris solve`")?;
            if let Some(reason) = tables.why_unusable(rules) {
                anyhow::bail!("--adjudicate-tables: {reason}");
            }
        }
        let pairs = self.length().games().div_ceil(2) as usize;
        let openings = self.openings.openings(rules, pairs, tables)?;
        let found = openings.games.len();
        if found < pairs && !self.length().is_open() {
            note(format_args!(
                "warning: {found} openings for {pairs} pairs of games, so they repeat"
            ));
        }
        let (has_roster, is_gauntlet) = (self.engines.roster.is_some(), self.gauntlet);
        let is_sharded = self.shard.is_some();
        let admission = Admission {
            rules,
            openings: &openings,
            supervision,
            has_roster,
            is_gauntlet,
            is_sharded,
        };
        let engines = admission.admit(specs)?;
        let mut plan = MatchPlan {
            engines,
            has_roster,
            is_gauntlet,
            rules,
            openings,
            adjudication: *self.adjudication,
            schedule: Schedule::default(),
        };
        plan.draw_up_schedule();
        Ok(plan)
    }

    fn length(&self) -> MatchLength {
        MatchLength { given_games: self.games, test: self.summary.sprt() }
    }
}

//! `morris match`: plays engines against each other.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, bail, ensure};
use morris_engine::tables::Tables;

use crate::matches::adjudication::Adjudication;
use crate::matches::engines::args::EngineArgs;
use crate::matches::engines::config::EngineConfig;
use crate::matches::engines::limits::SearchLimits;
use crate::matches::engines::naming;
use crate::matches::engines::supervision::{Supervision, SupervisionArgs};
use crate::matches::length::MatchLength;
use crate::matches::match_pgn::MatchPgn;
use crate::matches::openings::OpeningsArgs;
use crate::matches::plan::MatchPlan;
use crate::matches::progress::MatchProgress;
use crate::matches::results::game::GameReader;
use crate::matches::results::summary_args::SummaryArgs;
use crate::matches::results::totals::MatchResults;
use crate::matches::runner::MatchRunner;
use crate::matches::schedule::{Schedule, Shard};
use crate::output::note;
use crate::rules_args::RulesArgs;
use crate::signals;
use crate::tables_args::TablesArgs;

const FIRST_REPEAT: &str = "a pair of games has repeated an earlier one, and adds nothing to the \
    statistics: give more openings";

#[derive(clap::Args)]
pub struct Args {
    /// Games for each pairing. Each opening is played twice, with the colours swapped
    /// [default: 100, or with --sprt up to the verdict and at most 100000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: Option<u32>,

    /// Play the first engine against each of the others, instead of a round robin
    #[arg(long)]
    gauntlet: bool,

    /// Games to play side by side
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,

    /// Add each game to this file. If it holds games of the same match, the match resumes
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,

    /// Play only part I of N, counted from 1. `morris report` merges the parts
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

    #[command(flatten, next_help_heading = "Limits")]
    limits: Box<SearchLimits>,

    #[command(flatten, next_help_heading = "Rules")]
    rules: RulesArgs,

    #[command(flatten, next_help_heading = "Openings")]
    openings: Box<OpeningsArgs>,

    #[command(flatten, next_help_heading = "Adjudication (none by default)")]
    adjudication: Box<Adjudication>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let files: Vec<_> = args.pgn.iter().chain(&args.openings.file).collect();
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
        bail!("--sprt tests the first engine, and the saved games have {first} before {second}");
    }
    let (saved, mut results, mut done) =
        (saved.unwrap_or_default(), MatchResults::default(), HashSet::new());
    for game in &saved {
        results.add(game);
        done.extend(game.round.as_ref().map(|round| (round.match_id.as_str(), round.number)));
    }
    let missing = || {
        let all = plan.schedule.games(length.games(), args.shard.unwrap_or_default());
        all.filter(|&game| !done.contains(&(plan.match_id(game), game.round)))
    };

    // The games to go in each pairing. A verdict leaves it none.
    let to_go: Vec<_> = plan.schedule.pairings.iter().map(|_| AtomicU64::new(0)).collect();
    missing().for_each(|game| _ = to_go[game.pairing].fetch_add(1, Relaxed));
    for (to_go, pairing) in to_go.iter().zip(&plan.schedule.pairings) {
        if results.pairing(plan.names(pairing)).is_some_and(|pairing| length.ends_early(pairing)) {
            to_go.store(0, Relaxed);
        }
    }
    let games_left = || to_go.iter().map(|games| games.load(Relaxed)).sum::<u64>();

    if length.is_open() && games_left() > 0 {
        note(format_args!("playing up to the verdict, and at most {} games", length.games()));
    }
    let stop = supervision.stop.clone();
    signals::on_stop_request(move || stop.raise())?;
    let (progress, mut has_repeats) = (MatchProgress::new(games_left(), length.test)?, false);
    let runner = MatchRunner { plan: &plan, supervision: &supervision, reader: &reader };
    let wanted = missing().filter(|game| to_go[game.pairing].load(Relaxed) > 0);
    let ending = runner.run(wanted, games_left().min(args.concurrency.into()) as usize, |game| {
        let to_go = &to_go[game.scheduled.pairing];
        // A game that was under way at the verdict could undo it.
        if to_go.load(Relaxed) == 0 {
            return Ok(());
        }
        pgn.as_mut().map_or(Ok(()), |pgn| pgn.add(&game.record))?;
        let pairing = results.add(&game.summary);
        to_go.store(if length.ends_early(pairing) { 0 } else { to_go.load(Relaxed) - 1 }, Relaxed);
        progress.show(&game, pairing, games_left());
        if pairing.repeated_pairs > 0 && !std::mem::replace(&mut has_repeats, true) {
            progress.warn(FIRST_REPEAT);
        }
        // At the plain end of a match the engines are left to quit in their own time.
        if games_left() == 0 && length.test.is_some() {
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
    ensure!(games_left() == 0, "interrupted with {} games to go{advice}", games_left());
    for advice in results.pairings.values().filter_map(|pairing| length.advice(pairing)) {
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
        let engines = specs.into_iter().map(|spec| EngineConfig::new(spec, rules, supervision));
        let mut engines = engines.collect::<anyhow::Result<Vec<_>>>()?;
        naming::tell_apart(&mut engines);
        for engine in &engines {
            for game in &openings.games {
                let failure =
                    || format!("{} cannot be given the opening {}", engine.name, game.start());
                engine.protocol.position(game).with_context(failure)?;
            }
        }
        let mut plan = MatchPlan {
            engines,
            is_gauntlet: self.gauntlet,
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

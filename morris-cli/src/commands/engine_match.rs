//! `morris match`: plays engines against each other.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::ensure;

use crate::matches::engine_args::EngineArgs;
use crate::matches::fault::Halt;
use crate::matches::game_record::MatchGame;
use crate::matches::ledger::Ledger;
use crate::matches::openings::OpeningsArgs;
use crate::matches::pace::{Pace, Patience};
use crate::matches::plan::Plan;
use crate::matches::schedule::{Schedule, Shard};
use crate::matches::scoreboard::Scoreboard;
use crate::matches::summary::SummaryArgs;
use crate::matches::tally::Tally;
use crate::matches::{entrant, runner};
use crate::rules_args::RulesArgs;

#[derive(clap::Args)]
pub struct Args {
    /// Games for each pairing. Each opening is played twice, with the colours swapped
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,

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

    /// Call a game drawn at this many plies [default: play every game to its end]
    #[arg(long, value_name = "N")]
    max_plies: Option<usize>,

    #[command(flatten)]
    summary: Box<SummaryArgs>,

    #[command(flatten, next_help_heading = "Engines")]
    engines: EngineArgs,

    #[command(flatten, next_help_heading = "Limits")]
    pace: Box<Pace>,

    #[command(flatten)]
    patience: Patience,

    #[command(flatten, next_help_heading = "Rules")]
    rules: RulesArgs,

    #[command(flatten, next_help_heading = "Openings")]
    openings: Box<OpeningsArgs>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let halt = Halt::default();
    let plan = args.plan(&halt)?;
    let (mut ledger, saved) = match &args.pgn {
        Some(path) => Ledger::open(path, &plan).map(|(ledger, saved)| (Some(ledger), saved))?,
        None => (None, Vec::new()),
    };
    let mut tally = Tally::default();
    saved.iter().for_each(|game| _ = tally.add(game));
    let done: HashSet<u64> = saved.iter().filter_map(|game| Some(game.place.as_ref()?.1)).collect();
    let fixtures = || {
        let all = plan.schedule.fixtures(args.games, args.shard.unwrap_or_default());
        all.filter(|fixture| !done.contains(&fixture.round))
    };
    let mut games_left = if args.has_verdict(&tally) { 0 } else { fixtures().count() };

    let interruption = halt.clone();
    ctrlc::set_handler(move || interruption.raise())?;
    let scoreboard = Scoreboard::new(games_left as u64)?;
    let boards = games_left.min(args.concurrency.into());
    let ending = runner::run(&plan, fixtures(), boards, &halt, |fixture, played| {
        let game = MatchGame::new(&plan, fixture, played);
        ledger.as_mut().map_or(Ok(()), |ledger| ledger.add(&game))?;
        scoreboard.show(fixture.round, &game.sheet, game.fault.as_deref(), tally.add(&game.sheet));
        games_left -= 1;
        if args.has_verdict(&tally) {
            games_left = 0;
            halt.raise();
        }
        Ok(())
    });
    drop(scoreboard);

    if ending.is_ok() || !tally.pairings.is_empty() {
        args.summary.print(&tally)?;
    }
    ending?;
    let advice = if ledger.is_some() { ": the same command resumes the match" } else { "" };
    ensure!(games_left == 0, "interrupted with {games_left} games to go{advice}");
    Ok(())
}

impl Args {
    fn plan(&self, halt: &Halt) -> anyhow::Result<Plan> {
        let (rules, specs) = (self.rules.rules()?, self.engines.specs(*self.pace)?);
        ensure!(self.summary.sprt.is_none() || specs.len() == 2, "--sprt needs just two engines");
        let openings = self.openings.openings(rules, self.games.div_ceil(2) as usize)?;
        let entrants = entrant::enrol(specs, rules, self.patience, halt)?;
        entrants.iter().try_for_each(|entrant| entrant.check_openings(&openings.games))?;
        let schedule = Schedule::new(entrants.len(), self.gauntlet);
        let (patience, max_plies) = (self.patience, self.max_plies);
        Ok(Plan { entrants, rules, schedule, openings, patience, max_plies })
    }

    fn has_verdict(&self, tally: &Tally) -> bool {
        let test = self.summary.sprt.zip(tally.pairings.values().next());
        test.is_some_and(|(test, pairing)| test.judge(&pairing.samples()).accepted.is_some())
    }
}

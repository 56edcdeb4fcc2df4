//! The computer's moves, and its hints.

use std::time::Duration;

use anyhow::Context;
use morris_core::Move;
use morris_engine::{Control, Engine, Level, Limits};

use super::Sitting;
use crate::output::note;
use crate::tables_args::{Oracle, TablesArgs};

#[derive(clap::Args)]
pub struct ComputerArgs {
    /// How long Hard and hints think, in milliseconds, at most 60000
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=60_000))]
    movetime: u64,

    #[command(flatten)]
    tables: TablesArgs,
}

#[derive(Clone)]
pub struct Computer {
    move_time: Duration,
    oracle: Oracle,
}

pub struct Choice {
    pub mv: Move,
    /// Damage to the tables, which the search did without.
    pub warning: Option<String>,
}

impl Computer {
    pub fn new(args: &ComputerArgs) -> anyhow::Result<Self> {
        let oracle = Oracle::find(args.tables.dir.as_deref())?;
        if let Some(announcement) = oracle.announcement() {
            note(announcement);
        }
        Ok(Self { move_time: Duration::from_millis(args.movetime), oracle })
    }

    #[cfg(feature = "web")]
    pub fn oracle(&self) -> &Oracle {
        &self.oracle
    }

    /// The move of the sitting's level.
    pub fn reply(&self, sitting: &Sitting, control: &Control) -> anyhow::Result<Choice> {
        let level = sitting.settings.level.filter(|_| sitting.computer_to_move());
        self.search(sitting, level.context("it is not the computer's turn")?, control)
    }

    /// The best move for the person to move, whatever the level.
    pub fn hint(&self, sitting: &Sitting, control: &Control) -> anyhow::Result<Choice> {
        sitting.turn()?;
        self.search(sitting, Level::Hard, control)
    }

    fn search(&self, sitting: &Sitting, level: Level, control: &Control) -> anyhow::Result<Choice> {
        let mut engine = Engine::new();
        self.oracle.equip(&mut engine);
        engine.set_level(level);
        engine.set_seed(sitting.seed);
        // The lower levels are bound by depth, and a short move time must not weaken them.
        let time = if level == Level::Hard { self.move_time } else { Duration::from_secs(10) };
        let limits = Limits::new().with_move_time(time);
        let report = engine.search_with(&sitting.game, &limits, control, |_| {});
        let mv = report.best_move().context("there is no move to play")?;
        Ok(Choice { mv, warning: report.table_error().map(String::from) })
    }
}

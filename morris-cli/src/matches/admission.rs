//! Tries each engine before the first game, and decides which of them play.

use anyhow::{Context, ensure};
use morris_core::Rules;

use super::engines::config::EngineConfig;
use super::engines::naming;
use super::engines::player::EnginePlayer;
use super::engines::spec::EngineSpec;
use super::engines::supervision::Supervision;
use super::openings::Openings;
use crate::output::note;

pub const TOO_FEW: &str = "fewer than two engines of the roster can play";

pub struct Admission<'a> {
    pub rules: Rules,
    pub openings: &'a Openings,
    pub supervision: &'a Supervision,
    pub has_roster: bool,
    pub is_gauntlet: bool,
    pub is_sharded: bool,
}

impl Admission<'_> {
    /// An engine of a roster that cannot play is left out, unless all the others were to meet it.
    pub fn admit(&self, specs: Vec<EngineSpec>) -> anyhow::Result<Vec<EngineConfig>> {
        let mut engines = Vec::new();
        for (number, spec) in (1..).zip(specs) {
            let is_needed = !self.has_roster || self.is_gauntlet && number == 1;
            let name = spec.name.clone().unwrap_or_else(|| format!("engine {number}"));
            match self.try_out(spec) {
                Ok(engine) => engines.push(engine),
                Err(cause) if is_needed => return Err(cause),
                // Shards are cut by pairing, so this one would no longer fit the others.
                Err(cause) if self.is_sharded => {
                    let reason = format!("--shard needs every engine, and {name} cannot play");
                    return Err(cause.context(reason));
                }
                Err(cause) => note(format_args!("warning: {name} is left out: {cause:#}")),
            }
        }
        ensure!(engines.len() >= 2, TOO_FEW);
        naming::tell_apart(&mut engines);
        Ok(engines)
    }

    fn try_out(&self, spec: EngineSpec) -> anyhow::Result<EngineConfig> {
        let engine = EngineConfig::new(spec, self.rules, self.supervision)?;
        for game in &self.openings.games {
            let failure =
                || format!("{} cannot be given the opening {}", engine.name, game.start());
            engine.protocol.position(game).with_context(failure)?;
        }
        if self.has_roster {
            // Only this shows whether it takes the values of its options.
            EnginePlayer::start(&engine, self.supervision)?.quit();
        }
        Ok(engine)
    }
}

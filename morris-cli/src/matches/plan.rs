//! Everything that decides how the games of a match are played.

use morris_core::{Game, Rules};

use super::adjudication::Adjudication;
use super::digest::digest;
use super::engines::config::EngineConfig;
use super::openings::Openings;
use super::schedule::{Schedule, ScheduledGame};

pub struct MatchPlan {
    pub engines: Vec<EngineConfig>,
    pub rules: Rules,
    pub schedule: Schedule,
    pub openings: Openings,
    pub adjudication: Adjudication,
}

impl MatchPlan {
    /// White, then Black.
    pub fn engines_of(&self, game: ScheduledGame) -> [&EngineConfig; 2] {
        game.engines.map(|index| &self.engines[index])
    }

    pub fn opening(&self, game: ScheduledGame) -> &Game {
        &self.openings.games[game.opening % self.openings.games.len()]
    }

    /// The same for every part of one match, however long it is and wherever it runs.
    ///
    /// Saved games carry it, so a change here keeps older matches from being resumed.
    pub fn id(&self) -> String {
        let mut parts = vec![
            self.rules.to_string(),
            self.openings.origin.clone(),
            self.schedule.pairings().len().to_string(),
            self.adjudication.to_string(),
        ];
        for EngineConfig { spec, name, .. } in &self.engines {
            parts.extend([name.clone(), spec.command.clone(), spec.limits.to_string()]);
            parts.extend(spec.options.iter().map(|(name, value)| format!("{name}={value}")));
        }
        digest(&parts.join("\n"))
    }
}

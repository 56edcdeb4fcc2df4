//! Everything that decides how the games of a match are played.

use morris_core::{Game, Rules};

use super::adjudication::Adjudication;
use super::digest::digest;
use super::engines::config::EngineConfig;
use super::engines::spec::EngineSpec;
use super::openings::Openings;
use super::schedule::{self, Pairing, Schedule, ScheduledGame};

pub struct MatchPlan {
    pub engines: Vec<EngineConfig>,
    /// Then engines may drop out, and the others play on.
    pub has_roster: bool,
    pub is_gauntlet: bool,
    pub rules: Rules,
    pub openings: Openings,
    pub adjudication: Adjudication,
    pub schedule: Schedule,
}

impl MatchPlan {
    /// Pairs the engines under their present names, as if no game had been played.
    pub fn draw_up_schedule(&mut self) {
        let pairings = schedule::meetings(self.engines.len(), self.is_gauntlet).map(|engines| {
            let named = engines.map(|i| (self.engines[i].name.as_str(), &self.engines[i].spec));
            Pairing::new(engines, self.id(&named, 1))
        });
        self.schedule = Schedule { pairings: pairings.collect() };
    }

    pub fn names(&self, pairing: &Pairing) -> [&str; 2] {
        pairing.engines.map(|index| self.engines[index].name.as_str())
    }

    /// White, then Black.
    pub fn engines_of(&self, game: ScheduledGame) -> [&EngineConfig; 2] {
        game.engines.map(|index| &self.engines[index])
    }

    pub fn opening(&self, game: ScheduledGame) -> &Game {
        &self.openings.games[game.opening % self.openings.games.len()]
    }

    pub fn match_id(&self, game: ScheduledGame) -> &str {
        &self.schedule.pairings[game.pairing].match_id
    }

    /// The same for all games of these engines, however many they play and wherever.
    ///
    /// Saved games carry it, so a change here keeps older matches from being resumed.
    pub fn id(&self, engines: &[(&str, &EngineSpec)], pairings: usize) -> String {
        let mut parts = vec![
            self.rules.to_string(),
            self.openings.origin.clone(),
            pairings.to_string(),
            self.adjudication.to_string(),
        ];
        for &(name, spec) in engines {
            parts.extend([name.into(), spec.command.clone(), spec.limits.to_string()]);
            parts.extend(spec.option_texts());
        }
        digest(&parts.join("\n"))
    }
}

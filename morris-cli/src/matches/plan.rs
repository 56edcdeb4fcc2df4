//! Everything that decides how the games of a match are played.

use morris_core::{Game, Rules};

use super::entrant::Entrant;
use super::openings::Openings;
use super::pace::Patience;
use super::schedule::{Fixture, Schedule};

pub struct Plan {
    pub entrants: Vec<Entrant>,
    pub rules: Rules,
    pub schedule: Schedule,
    pub openings: Openings,
    pub patience: Patience,
    pub max_plies: Option<usize>,
}

impl Plan {
    pub fn names(&self, fixture: Fixture) -> [String; 2] {
        fixture.seats.map(|seat| self.entrants[seat].name.clone())
    }

    pub fn opening(&self, fixture: Fixture) -> &Game {
        &self.openings.games[fixture.opening % self.openings.games.len()]
    }

    /// The same for every part of one match, however long it is and wherever it runs.
    ///
    /// Saved games carry it, so a change here keeps older matches from being resumed.
    pub fn id(&self) -> String {
        let mut parts = vec![
            self.rules.to_string(),
            self.openings.origin.clone(),
            self.schedule.pairings().to_string(),
            self.max_plies.map(|plies| plies.to_string()).unwrap_or_default(),
        ];
        for Entrant { spec, name, .. } in &self.entrants {
            parts.extend([name.clone(), spec.command.clone(), spec.pace.to_string()]);
            parts.extend(spec.options.iter().map(|(name, value)| format!("{name}={value}")));
        }
        digest(&parts.join("\n"))
    }
}

/// FNV-1a, which unlike the standard hasher is the same in every release.
pub fn digest(text: &str) -> String {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, step))
}

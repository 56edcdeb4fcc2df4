//! Match files whose games record no settings, as the first two releases wrote them.
//!
//! Their one id is a digest of all engines and settings, so the only way to know such a match is to
//! arrive at the same digest. Its pairings then go on with that id and its series of rounds.

use std::collections::HashSet;

use super::engines::naming;
use super::plan::MatchPlan;
use super::schedule::{self, Pairing};

/// Every choice among this many engines is tried.
const MAX_DOUBTFUL_ENGINES: usize = 10;

#[derive(Default)]
pub struct LegacyMatch {
    /// The index of each of its engines, and the name that it had.
    pub names: Vec<(usize, String)>,
    pub pairings: Vec<Pairing>,
}

impl LegacyMatch {
    /// Looks for the match among the plan's engines, of which some may have joined since.
    pub fn find(plan: &MatchPlan, id: &str, saved_names: &HashSet<&str>) -> Option<Self> {
        // An engine that is not named may be new, or have had a number, or no game yet.
        // Of those that share a saved name, any may be the one that had it.
        let (named, doubtful): (Vec<usize>, Vec<usize>) =
            (0..plan.engines.len()).partition(|&index| {
                let name = &plan.engines[index].legacy_name;
                let namesakes = plan.engines.iter().filter(|other| other.legacy_name == *name);
                saved_names.contains(name.as_str()) && namesakes.count() == 1
            });
        let mut choices = vec![Vec::from_iter(0..plan.engines.len())];
        for engine in doubtful.into_iter().take(MAX_DOUBTFUL_ENGINES) {
            for mut choice in choices.clone() {
                choice.retain(|&other| other != engine);
                choices.push(choice);
            }
        }
        choices.push(named);
        choices.iter().find_map(|engines| {
            [false, true]
                .into_iter()
                .find_map(|gauntlet| Self::with_id(plan, engines, gauntlet, id))
        })
    }

    /// The match of these engines, if it has this id.
    fn with_id(plan: &MatchPlan, engines: &[usize], is_gauntlet: bool, id: &str) -> Option<Self> {
        let configs = engines.iter().map(|&index| &plan.engines[index]);
        let names =
            naming::numbered(&Vec::from_iter(configs.clone().map(|e| e.legacy_name.clone())));
        let named: Vec<_> =
            names.iter().map(String::as_str).zip(configs.map(|e| &e.spec)).collect();
        let meetings: Vec<_> = schedule::meetings(engines.len(), is_gauntlet).collect();
        if plan.id(&named, meetings.len()) != id {
            return None;
        }
        let pairings = (0..).zip(&meetings).map(|(place, meeting)| Pairing {
            engines: meeting.map(|index| engines[index]),
            match_id: id.into(),
            turn: (place, meetings.len() as u64),
        });
        Some(Self {
            pairings: pairings.collect(),
            names: engines.iter().copied().zip(names).collect(),
        })
    }
}

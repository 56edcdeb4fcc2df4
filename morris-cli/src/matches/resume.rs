//! Fits a plan to the games that a file already holds, or says which setting differs.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::{Context, bail, ensure};
use morris_core::Rules;
use morris_core::record::Record;

use super::engines::naming;
use super::legacy::LegacyMatch;
use super::plan::MatchPlan;
use super::results::game::{GameSummary, MatchRound};
use super::schedule::Pairing;
use super::settings::{self, ENGINE_TAGS, MATCH_TAGS, SIDES, Settings};
use crate::output::note;

const UNKNOWN_LEGACY_MATCH: &str = "its games had other settings, and the release that played \
    them did not record which. Check the engines and their order, commands and options, the \
    openings and the adjudication";

/// What the saved games of two engines have in common.
#[derive(PartialEq, Eq, Hash, Clone)]
pub struct SavedPairing {
    pub match_id: String,
    rules: Rules,
    settings: Settings,
    /// Their names and settings. The first has White in the odd rounds.
    pub engines: [(String, Settings); 2],
}

impl SavedPairing {
    pub fn of(record: &Record, game: &GameSummary, round: &MatchRound) -> Self {
        let mut engines = [0, 1].map(|side| {
            (game.names[side].clone(), Settings::read(record, SIDES[side], &ENGINE_TAGS))
        });
        if round.number.is_multiple_of(2) {
            engines.reverse();
        }
        let settings = Settings::read(record, "", &MATCH_TAGS);
        Self { match_id: round.match_id.clone(), rules: record.rules(), settings, engines }
    }

    fn is_legacy(&self) -> bool {
        self.settings.is_empty()
    }
}

/// Gives the engines their saved names, and the pairings their saved ids and colours.
pub fn adopt(plan: &mut MatchPlan, saved: &[SavedPairing]) -> anyhow::Result<()> {
    check_match_settings(plan, saved)?;
    let legacy = find_legacy_match(plan, saved)?;
    let recorded = saved.iter().filter(|pairing| !pairing.is_legacy());
    let recorded = recorded.flat_map(|pairing| &pairing.engines);
    let saved_engines = recorded.map(|(name, settings)| (name.as_str(), settings)).collect();
    adopt_names(plan, &saved_engines, &legacy);
    check_engine_settings(plan, saved)?;
    check_absent_engines(plan, &saved_engines)?;

    plan.draw_up_schedule();
    let index = |name: &str| plan.engines.iter().position(|engine| engine.name == name);
    let saved_pairings = saved.iter().filter_map(|SavedPairing { match_id, engines, .. }| {
        Some(Pairing::new([index(&engines[0].0)?, index(&engines[1].0)?], match_id.clone()))
    });
    let begun: Vec<_> = legacy.pairings.into_iter().chain(saved_pairings).collect();
    for pairing in &mut plan.schedule.pairings {
        let is_same = |other: &&Pairing| pairing.engines.iter().all(|e| other.engines.contains(e));
        if let Some(same) = begun.iter().find(is_same) {
            *pairing = same.clone();
        }
    }
    Ok(())
}

/// The engines, White first, and the opening of each saved game that belongs to the schedule.
///
/// Rounds would not do, since the shards of two releases number the same pairing differently.
pub fn played(plan: &MatchPlan, saved: &[GameSummary]) -> HashSet<([usize; 2], usize)> {
    let index: HashMap<_, _> = plan.engines.iter().map(|engine| &engine.name).zip(0..).collect();
    let turns: HashMap<_, _> =
        plan.schedule.pairings.iter().map(|pairing| (&pairing.match_id, pairing.turn.1)).collect();
    let place = |game: &GameSummary| {
        let round = game.round.as_ref()?;
        let opening = (round.number - 1) / 2 / turns.get(&round.match_id).unwrap_or(&1);
        Some(([*index.get(&game.names[0])?, *index.get(&game.names[1])?], opening as usize))
    };
    saved.iter().filter_map(place).collect()
}

fn check_match_settings(plan: &MatchPlan, saved: &[SavedPairing]) -> anyhow::Result<()> {
    let now = Settings::of_match(plan);
    for pairing in saved {
        let difference = if pairing.rules == plan.rules {
            pairing.settings.difference(&now)
        } else {
            Some(settings::difference("rules", &pairing.rules.to_string(), &plan.rules.to_string()))
        };
        if let Some(difference) = difference {
            bail!("its games have {difference}");
        }
    }
    Ok(())
}

fn find_legacy_match(plan: &MatchPlan, saved: &[SavedPairing]) -> anyhow::Result<LegacyMatch> {
    let mut legacy = saved.iter().filter(|pairing| pairing.is_legacy());
    let names = legacy.clone().flat_map(|pairing| &pairing.engines).map(|(name, _)| name.as_str());
    let Some(first) = legacy.next() else { return Ok(LegacyMatch::default()) };
    ensure!(legacy.all(|other| other.match_id == first.match_id), "it holds several matches");
    let found = LegacyMatch::find(plan, &first.match_id, &names.collect());
    if found.is_none() {
        // The limits were recorded even then.
        check_engine_settings(plan, saved)?;
    }
    found.context(UNKNOWN_LEGACY_MATCH)
}

/// A default name depends on who else plays, so an engine that has one is known by its settings.
fn adopt_names(plan: &mut MatchPlan, saved: &BTreeMap<&str, &Settings>, legacy: &LegacyMatch) {
    let mut names: Vec<Option<String>> = vec![None; plan.engines.len()];
    for (index, name) in &legacy.names {
        names[*index] = Some(name.clone());
    }
    let mut taken: HashSet<String> = names.iter().flatten().cloned().collect();
    // First those whose name stands, then those that had another, and last the newcomers.
    for (engine, name) in plan.engines.iter().zip(&mut names).filter(|(_, name)| name.is_none()) {
        let stands = engine.spec.name.as_ref() == Some(&engine.name)
            || saved.get(engine.name.as_str()) == Some(&&Settings::of_engine(&engine.spec));
        *name = (stands && taken.insert(engine.name.clone())).then(|| engine.name.clone());
    }
    for (engine, name) in plan.engines.iter().zip(&mut names).filter(|(_, name)| name.is_none()) {
        let own = Settings::of_engine(&engine.spec);
        let mut alike = saved
            .iter()
            .filter(|(name, settings)| ***settings == own && naming::fits(name, engine));
        *name = alike.find(|(name, _)| !taken.contains(**name)).map(|(name, _)| name.to_string());
        taken.extend(name.clone());
    }
    for ((number, engine), name) in (1..).zip(&mut plan.engines).zip(names) {
        if let Some(name) = name {
            engine.name = name;
            continue;
        }
        while !taken.insert(engine.name.clone()) {
            engine.name += &format!(" #{number}");
        }
    }
}

fn check_engine_settings(plan: &MatchPlan, saved: &[SavedPairing]) -> anyhow::Result<()> {
    for (name, settings) in saved.iter().flat_map(|pairing| &pairing.engines) {
        if let Some(engine) = plan.engines.iter().find(|engine| engine.name == *name)
            && let Some(difference) = settings.difference(&Settings::of_engine(&engine.spec))
        {
            bail!("in its games {name} has {difference}");
        }
    }
    Ok(())
}

fn check_absent_engines(plan: &MatchPlan, saved: &BTreeMap<&str, &Settings>) -> anyhow::Result<()> {
    let is_absent = |name: &str| plan.engines.iter().all(|engine| engine.name != name);
    let absent: Vec<_> = saved.iter().filter(|(name, _)| is_absent(name)).collect();
    let Some(&(name, settings)) = absent.first() else { return Ok(()) };
    let mut newcomers = plan.engines.iter().filter(|e| !saved.contains_key(e.name.as_str()));
    for newcomer in newcomers.clone().filter(|engine| engine.spec.name.is_none()) {
        let own = Settings::of_engine(&newcomer.spec);
        if let Some((name, _)) = absent.iter().find(|(_, settings)| ***settings == own) {
            bail!("in its games {name} has {}", settings::difference("name", name, &newcomer.name));
        }
    }
    if plan.has_roster && absent.len() < saved.len() {
        for (name, _) in absent {
            note(format_args!("warning: {name} does not play, and its saved games still count"));
        }
        return Ok(());
    }
    // Most likely one of the newcomers is meant to be that engine.
    match newcomers.next() {
        Some(newcomer) if newcomers.next().is_none() => {
            let difference = settings.difference(&Settings::of_engine(&newcomer.spec));
            let renamed = || settings::difference("name", name, &newcomer.name);
            bail!("in its games {name} has {}", difference.unwrap_or_else(renamed))
        }
        _ => bail!("it holds games of {name}, which is not among the engines"),
    }
}

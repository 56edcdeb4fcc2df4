//! The options of `setoption`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use morris_core::{Rules, Variant};
use morris_engine::{Engine, Level, Strength};

use super::dialect::Dialect;
use super::words::{EMPTY, quote};
use crate::memory;

const DEFAULT_HASH: u64 = 16;
const HASH: RangeInclusive<u64> = 1..=1 << 20;
const THREADS: RangeInclusive<u64> = 1..=256;
const LINES: RangeInclusive<u64> = 1..=500;
const OVERHEAD: RangeInclusive<u64> = 0..=60_000;
const DEFAULT_OVERHEAD: u64 = 10;
/// The GUIs that speak gbgp read one line a frame while the engine's clock runs.
const GBGP_OVERHEAD: u64 = 60;

/// Each house rule's name in the core and as an option, and the option's type.
///
/// GUIs send every default, so the rules that differ between variants default to the variant's.
pub const HOUSE_RULES: [(&str, &str, &str); 9] = [
    ("men", "Men", "spin default 0 min 0 max 12"),
    ("diagonals", "Diagonals", "combo default variant var variant var on var off"),
    ("flying", "Flying", "check default true"),
    (
        "mill-protection",
        "MillProtection",
        "combo default standard var standard var always var never",
    ),
    ("double-capture", "DoubleCapture", "check default false"),
    ("repetition", "Repetition", "check default true"),
    ("draw-limit", "DrawLimit", "spin default 100 min 0 max 65535"),
    ("mill-return", "MillReturn", "check default true"),
    ("endgame-draw-limit", "EndgameDrawLimit", "spin default 0 min 0 max 65535"),
];

pub struct EngineOptions {
    pub lines: usize,
    pub seed: Option<u64>,
    overhead: Option<u64>,
    hash_megabytes: u64,
    variant: Variant,
    /// Kept apart from the variant, so that the order of the options does not matter.
    house_rules: BTreeMap<&'static str, String>,
}

impl EngineOptions {
    pub fn new() -> Self {
        Self {
            lines: 1,
            seed: None,
            overhead: None,
            hash_megabytes: DEFAULT_HASH,
            variant: Variant::default(),
            house_rules: BTreeMap::new(),
        }
    }

    pub fn rules(&self) -> Rules {
        self.house_rules.iter().fold(Rules::new(self.variant), |rules, (name, value)| {
            rules.with_house_rule(name, value).unwrap_or(rules)
        })
    }

    pub fn overhead(&self, dialect: Dialect) -> Duration {
        Duration::from_millis(self.overhead.unwrap_or(default_overhead(dialect)))
    }

    /// On an error nothing changes.
    pub fn set(&mut self, name: &str, value: &str, engine: &mut Engine) -> anyhow::Result<()> {
        let number = |range| parse_number(name, value, range);
        let switch = || parse_switch(name, value);
        match key(name).as_str() {
            "hash" => self.set_hash(number(HASH)?, engine)?,
            "threads" => engine.set_threads(number(THREADS)? as usize)?,
            "multipv" => self.lines = number(LINES)? as usize,
            // It only tells that the GUI may send `go ponder`.
            "ponder" => _ = switch()?,
            "moveoverhead" => self.overhead = Some(number(OVERHEAD)?),
            "level" => engine.set_level(value.parse()?),
            "strength" => engine.set_strength(Strength::new(number(strengths())? as u32)),
            "seed" => self.seed = Some(number(0..=u64::MAX)?),
            "variant" => self.variant = value.parse()?,
            "twelvemensmorris" if switch()? => self.variant = Variant::Twelve,
            "twelvemensmorris" if self.variant == Variant::Twelve => self.variant = Variant::Nine,
            "twelvemensmorris" => {}
            wanted => match HOUSE_RULES.iter().find(|(rule, ..)| key(rule) == wanted) {
                Some((rule, ..)) => self.set_house_rule(rule, value)?,
                None => bail!("unknown option {}", quote(name)),
            },
        }
        Ok(())
    }

    fn set_house_rule(&mut self, rule: &'static str, value: &str) -> anyhow::Result<()> {
        if matches!((rule, key(value).as_str()), ("men", "0") | ("diagonals", "variant")) {
            self.house_rules.remove(rule);
        } else {
            self.rules().with_house_rule(rule, value)?;
            self.house_rules.insert(rule, value.into());
        }
        Ok(())
    }

    fn set_hash(&mut self, megabytes: u64, engine: &mut Engine) -> anyhow::Result<()> {
        // The system grants more than it has, and then kills the process that touches it.
        if let Some(free) = memory::free_bytes()? {
            let most = (free >> 20) + self.hash_megabytes;
            ensure!(
                megabytes <= most,
                "Hash {megabytes} is more than the {most} MB that are free ({} overrides that figure)",
                memory::OVERRIDE
            );
        }
        engine.set_hash_megabytes(megabytes as usize)?;
        self.hash_megabytes = megabytes;
        Ok(())
    }
}

/// The `option` lines of the handshake.
pub fn declarations(dialect: Dialect) -> Vec<String> {
    let spin = |default: u64, range: RangeInclusive<u64>| {
        format!("spin default {default} min {} max {}", range.start(), range.end())
    };
    let path = format!("string default {EMPTY}");
    let twelve = ("TwelveMensMorris", "check default false".into());
    let general = [
        ("Hash", spin(DEFAULT_HASH, HASH)),
        ("Threads", spin(1, THREADS)),
        ("MultiPV", spin(1, LINES)),
        ("Ponder", "check default false".into()),
        ("Move Overhead", spin(default_overhead(dialect), OVERHEAD)),
        ("Level", combo(Level::all())),
        ("Seed", spin(0, 0..=i32::MAX as u64)),
        ("TablePath", path.clone()),
        ("Variant", combo(Variant::all())),
    ];
    let options = (dialect == Dialect::Gbgp).then_some(twelve).into_iter().chain(general);
    let options = options.chain(HOUSE_RULES.map(|(_, name, kind)| (name, kind.into())));
    let options = options.chain([("Strength", spin(0, strengths())), ("EvalFile", path)]);
    options.map(|(name, kind)| format!("option name {name} type {kind}")).collect()
}

/// The steps of the ladder, and 0 for none.
fn strengths() -> RangeInclusive<u64> {
    0..=Strength::all().count() as u64
}

/// A name as it is matched: in any case, and with or without spaces and hyphens.
pub fn key(name: &str) -> String {
    name.replace([' ', '\t', '-'], "").to_lowercase()
}

fn default_overhead(dialect: Dialect) -> u64 {
    if dialect == Dialect::Gbgp { GBGP_OVERHEAD } else { DEFAULT_OVERHEAD }
}

fn combo<T: Default + std::fmt::Display>(choices: impl Iterator<Item = T>) -> String {
    let choices: String = choices.map(|choice| format!(" var {choice}")).collect();
    format!("combo default {}{choices}", T::default())
}

fn parse_number(name: &str, value: &str, range: RangeInclusive<u64>) -> anyhow::Result<u64> {
    value.parse().ok().filter(|number| range.contains(number)).with_context(|| {
        let (name, value) = (quote(name), quote(value));
        format!("{name} takes a number from {} to {}, not {value}", range.start(), range.end())
    })
}

fn parse_switch(name: &str, value: &str) -> anyhow::Result<bool> {
    (value.to_lowercase().parse().ok())
        .with_context(|| format!("{} takes true or false, not {}", quote(name), quote(value)))
}

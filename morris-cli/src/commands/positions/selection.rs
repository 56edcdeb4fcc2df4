//! Which positions are written.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

use anyhow::Context;
use fastrand::Rng;
use morris_core::internal::MIN_MEN;
use morris_core::{Game, Phase, Position, Rules, Setup};
use morris_engine::Value;
use morris_engine::tables::{Counts, Tables};

use super::labels::LabelledPosition;

/// Positions of one game resemble each other, so each phase of it gives only this many.
const MAX_PER_PHASE: u32 = 3;

#[derive(clap::Args)]
pub struct Selection {
    /// Only positions in which at least half the moves turn a win or a draw into a worse result
    #[arg(long)]
    pub critical: bool,

    /// Only positions with the side to move in this phase: placing, moving or flying. May be
    /// repeated
    #[arg(long = "phase", value_name = "PHASE")]
    pub phases: Vec<Phase>,

    /// Only positions with these numbers of men, counting those in hand: in 5v4 the side to move
    /// has five and the opponent four. May be repeated
    #[arg(long = "material", value_name = "MvN")]
    pub materials: Vec<Material>,

    /// Only positions with this result for the side to move, if the game had no draw limit
    #[arg(long, ignore_case = true)]
    pub value: Option<PlainValue>,
}

/// As in `tables stats`, a cursed win is a win, and a blessed loss a loss.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum PlainValue {
    Win,
    Draw,
    Loss,
}

/// Each side's men, board plus hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material {
    pub mover: u32,
    pub opponent: u32,
}

impl Material {
    /// Those with which a game goes on.
    pub fn all(rules: Rules) -> impl Iterator<Item = Self> {
        let men = move || MIN_MEN..=rules.men();
        men().flat_map(move |mover| men().map(move |opponent| Self { mover, opponent }))
    }

    fn of(position: &Position) -> Self {
        let men = |side| position.men(side).len() as u32 + position.in_hand(side);
        Self { mover: men(position.side_to_move()), opponent: men(!position.side_to_move()) }
    }

    /// The mover's phase once his hand is empty.
    pub fn phase(self, rules: Rules) -> Phase {
        if rules.flying() && self.mover == MIN_MEN { Phase::Flying } else { Phase::Moving }
    }

    pub fn find_in(self, rows: &[Counts]) -> Option<&Counts> {
        rows.iter().find(|row| (row.mover, row.opponent) == (self.mover, self.opponent))
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.mover, self.opponent)
    }
}

impl FromStr for Material {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        (text.split_once(['v', 'V']))
            .and_then(|(m, n)| Some(Self { mover: m.parse().ok()?, opponent: n.parse().ok()? }))
            .context("write the mover's men and the opponent's, as in 5v4")
    }
}

impl Selection {
    pub fn has_phase(&self, phase: Phase) -> bool {
        self.phases.is_empty() || self.phases.contains(&phase)
    }

    pub fn names_material(&self) -> bool {
        !self.materials.is_empty()
    }

    fn has_material(&self, material: Material) -> bool {
        self.materials.is_empty() || self.materials.contains(&material)
    }

    pub fn has_value(&self, value: Value) -> bool {
        let plain = match value {
            Value::Win | Value::CursedWin => PlainValue::Win,
            Value::Draw => PlainValue::Draw,
            Value::Loss | Value::BlessedLoss => PlainValue::Loss,
        };
        self.value.is_none_or(|wanted| wanted == plain)
    }

    pub fn count_with_value(&self, counts: &Counts) -> u64 {
        match self.value {
            Some(PlainValue::Win) => counts.wins,
            Some(PlainValue::Draw) => counts.draws,
            Some(PlainValue::Loss) => counts.losses,
            None => counts.wins + counts.draws + counts.losses,
        }
    }

    /// The materials that are wanted with both hands empty.
    pub fn endings(&self, rules: Rules) -> Vec<Material> {
        let is_wanted = |&material: &Material| {
            self.has_material(material) && self.has_phase(material.phase(rules))
        };
        Material::all(rules).filter(is_wanted).collect()
    }

    fn matches(&self, position: &Position) -> bool {
        self.has_phase(position.phase(position.side_to_move()))
            && self.has_material(Material::of(position))
    }

    /// Whether the labels are as wanted.
    pub fn accepts(&self, labelled: &LabelledPosition) -> bool {
        self.has_value(labelled.value) && (!self.critical || labelled.is_critical())
    }

    /// A few of the game's positions, each with a fresh draw clock, since a row has no history.
    pub fn sample(
        &self,
        game: &Game,
        tables: &Tables,
        random: &mut Rng,
    ) -> anyhow::Result<Vec<LabelledPosition>> {
        let mut candidates: Vec<_> = game.positions().iter().filter(|p| self.matches(p)).collect();
        random.shuffle(&mut candidates);
        let (mut sample, mut taken) = (Vec::new(), HashMap::new());
        for &position in candidates {
            let taken = taken.entry(position.phase(position.side_to_move())).or_insert(0);
            if *taken == MAX_PER_PHASE {
                continue;
            }
            let position = Setup::from(position).with_quiet_plies(0).build()?;
            let ranked = tables.rank_moves(&position)?.unwrap_or_default();
            let Some(labelled) = LabelledPosition::new(position, ranked) else { continue };
            if !labelled.depends_on_draw_limit() && self.accepts(&labelled) {
                sample.push(labelled);
                *taken += 1;
            }
        }
        Ok(sample)
    }
}

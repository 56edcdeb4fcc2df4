//! Which positions of a game are written.

use std::collections::HashMap;
use std::str::FromStr;

use anyhow::Context;
use fastrand::Rng;
use morris_core::{Game, Phase, Position, Setup};
use morris_engine::tables::Tables;

use super::labels::LabelledPosition;

/// Positions of one game resemble each other, so each phase of it gives only this many.
const MAX_PER_PHASE: u32 = 3;

#[derive(clap::Args)]
pub struct Selection {
    /// Only positions in which at least half the moves give up the exact value
    #[arg(long)]
    critical: bool,

    /// Only positions with the mover in this phase: placing, moving or flying. May be repeated
    #[arg(long = "phase", value_name = "PHASE")]
    phases: Vec<Phase>,

    /// Only positions with these men, board plus hand: the mover's, then the opponent's, as in
    /// 5v4. May be repeated
    #[arg(long = "material", value_name = "MvN")]
    materials: Vec<Material>,
}

/// Each side's men, board plus hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material {
    pub mover: u32,
    pub opponent: u32,
}

impl Material {
    fn of(position: &Position) -> Self {
        let men = |side| position.men(side).len() as u32 + position.in_hand(side);
        Self { mover: men(position.side_to_move()), opponent: men(!position.side_to_move()) }
    }
}

impl FromStr for Material {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        (text.split_once('v'))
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

    pub fn matches(&self, position: &Position) -> bool {
        self.has_phase(position.phase(position.side_to_move()))
            && (self.materials.is_empty() || self.materials.contains(&Material::of(position)))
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
            if !labelled.depends_on_draw_limit() && (!self.critical || labelled.is_critical()) {
                sample.push(labelled);
                *taken += 1;
            }
        }
        Ok(sample)
    }
}

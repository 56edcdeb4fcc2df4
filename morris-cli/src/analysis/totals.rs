//! Each player's value-losing moves over a file.

use std::collections::BTreeMap;
use std::fmt;

use morris_core::record::Record;
use morris_core::{Color, Phase};
use morris_engine::review::ValueLosses;

pub const PHASES: [Phase; 3] = [Phase::Placing, Phase::Moving, Phase::Flying];

#[derive(Default)]
pub struct PlayerTotals(BTreeMap<String, ValueLosses>);

/// A player without a name goes by his colour.
pub fn player_name(record: &Record, side: Color) -> String {
    let tag = side.to_string();
    record.tag(&tag).filter(|name| !["", "?"].contains(name)).map_or(tag.clone(), String::from)
}

impl PlayerTotals {
    pub fn add(&mut self, record: &Record, losses: [ValueLosses; 2]) {
        for (side, losses) in [Color::White, Color::Black].into_iter().zip(losses) {
            if losses.judged(None) > 0 {
                *self.0.entry(player_name(record, side)).or_default() += losses;
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for PlayerTotals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Value-losing moves, of those that the tables judged, imposed openings aside:")?;
        for (name, losses) in &self.0 {
            let share = |phase| format!("{} of {}", losses.lost(phase), losses.judged(phase));
            let phases = PHASES.map(|phase| format!("{phase} {}", share(Some(phase))));
            let rate = 1000.0 * losses.lost(None) as f64 / losses.judged(None) as f64;
            write!(f, "\n{name}: {}, {rate:.1} per 1,000 ({})", share(None), phases.join(", "))?;
        }
        Ok(())
    }
}

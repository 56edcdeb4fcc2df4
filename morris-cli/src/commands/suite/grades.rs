//! The errors by phase, and how sure their rate is.

use std::collections::BTreeMap;

use morris_core::Phase;
use serde_json::{Value, json};

use crate::matches::results::statistics::Z_95;

const JSON_VERSION: u32 = 1;
/// Rates are given for so many positions.
const PER: f64 = 1000.0;

#[derive(Default)]
pub struct Grades {
    /// A file may name its own phases, which come first.
    phases: BTreeMap<(Option<Phase>, String), ErrorCount>,
    total: ErrorCount,
    /// The errors that were no legal move at all.
    failures: u64,
}

#[derive(Clone, Copy, Default)]
struct ErrorCount {
    positions: u64,
    errors: u64,
}

impl Grades {
    pub fn add(&mut self, phase: &str, is_right: bool, has_failed: bool) {
        let of_phase = self.phases.entry((phase.parse().ok(), phase.into())).or_default();
        for count in [of_phase, &mut self.total] {
            count.positions += 1;
            count.errors += u64::from(!is_right);
        }
        self.failures += u64::from(has_failed);
    }

    fn rows(&self) -> impl Iterator<Item = (&str, ErrorCount)> {
        self.phases.iter().map(|((_, name), &count)| (name.as_str(), count))
    }

    pub fn table(&self) -> String {
        let rows = self.rows().chain([("total", self.total)]);
        let rows = rows
            .map(|(name, count)| format!("\n{name:8} {:9} {:7}", count.positions, count.errors));
        format!("phase    positions  errors{}", rows.collect::<String>())
    }

    pub fn error_rate(&self) -> String {
        let (rate, [low, high]) = (self.total.rate(), self.total.interval());
        let margin = (high - low) / 2.0;
        let line =
            format!("Errors per 1,000: {rate:.1} +/- {margin:.1} (95%: {low:.1} to {high:.1})");
        match self.failures {
            0 => line,
            failures => {
                format!("{line}\nIn {failures} of the errors the engine gave no legal move")
            }
        }
    }

    pub fn json(&self) -> serde_json::Result<String> {
        let phases: BTreeMap<_, _> =
            self.rows().map(|(name, count)| (name, count.json())).collect();
        serde_json::to_string_pretty(&json!({
            "version": JSON_VERSION,
            "total": self.total.json(),
            "phases": phases,
            "failures": self.failures,
        }))
    }
}

impl ErrorCount {
    fn rate(self) -> f64 {
        PER * self.errors as f64 / self.positions as f64
    }

    /// Wilson's 95% interval, which unlike the normal one holds for few errors or none.
    fn interval(self) -> [f64; 2] {
        let (n, errors, z2) = (self.positions as f64, self.errors as f64, Z_95 * Z_95);
        let spread = Z_95 * (errors * (n - errors) / n + z2 / 4.0).sqrt();
        [-spread, spread].map(|step| PER * ((errors + z2 / 2.0 + step) / (n + z2)).clamp(0.0, 1.0))
    }

    fn json(self) -> Value {
        let Self { positions, errors } = self;
        json!({
            "positions": positions,
            "errors": errors,
            "per_1000": self.rate(),
            "interval": self.interval(),
        })
    }
}

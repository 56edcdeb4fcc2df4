//! Fresh positions, from `morris positions`.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use morris_core::internal::MIN_MEN;
use morris_core::{Phase, Position};

use crate::audit::Audit;

/// The most men that a side has in a small ending.
const ENDING_MEN: u32 = 5;

#[derive(Clone, Copy)]
pub enum Stage {
    /// The mover is in this phase.
    Phase(Phase),
    SmallEnding,
}

impl Stage {
    pub fn name(self) -> String {
        match self {
            Self::Phase(phase) => phase.to_string(),
            Self::SmallEnding => "small endings".into(),
        }
    }
}

impl Audit {
    /// Positions of any value. `usual` is their number before scaling.
    pub fn positions(&self, stage: Stage, usual: usize) -> Result<Vec<Position>> {
        self.read_positions(self.command(stage, usual))
    }

    /// Positions in which at least half the moves give up the value.
    pub fn critical_positions(&self, stage: Stage, usual: usize) -> Result<Vec<Position>> {
        let mut command = self.command(stage, usual);
        command.arg("--critical");
        self.read_positions(command)
    }

    fn command(&self, stage: Stage, usual: usize) -> Command {
        let mut command = Command::new(&self.morris);
        command.arg("positions").arg("--tables").arg(self.tables.dir());
        command.arg(format!("--count={}", self.scaled(usual)));
        // With one seed, small endings and flying positions would come from the same games.
        let seed = if matches!(stage, Stage::SmallEnding) { !self.seed } else { self.seed };
        command.arg(format!("--seed={seed}"));
        command.arg(format!("--variant={}", self.rules.variant()));
        for (name, value) in self.rules.house_rules() {
            command.arg(format!("--rule={name}={value}"));
        }
        match stage {
            Stage::Phase(phase) => _ = command.arg(format!("--phase={phase}")),
            Stage::SmallEnding => {
                command.args(["--phase=moving", "--phase=flying"]);
                let men = || MIN_MEN..=ENDING_MEN;
                for mover in men() {
                    command.args(men().map(|opponent| format!("--material={mover}v{opponent}")));
                }
            }
        }
        command
    }

    fn read_positions(&self, mut command: Command) -> Result<Vec<Position>> {
        let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        // A small game may hold fewer positions than were asked for, and then all of them serve.
        ensure!(
            output.status.success() || complaint.contains("found only"),
            "{command:?} failed: {complaint}"
        );
        let first_cell = |row: &str| {
            let text = row.split('\t').next().unwrap_or_default();
            Ok(Position::parse(text, self.rules)?)
        };
        String::from_utf8(output.stdout)?.lines().skip(1).map(first_cell).collect()
    }
}

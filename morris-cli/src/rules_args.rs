//! The flags that choose the rules, shared by the commands.

use anyhow::Context;
use morris_core::{Rules, Variant};

#[derive(clap::Args, Clone, Debug, Default)]
pub struct RulesArgs {
    /// nine (the default), twelve, morabaraba or lasker
    #[arg(long)]
    pub variant: Option<Variant>,

    /// A house rule: men=N, diagonals=on, flying=off, mill-protection=always|never,
    /// double-capture=on, mill-return=off, repetition=off, draw-limit=PLIES|none or
    /// endgame-draw-limit=PLIES|none. May be repeated
    #[arg(long = "rule", value_name = "NAME=VALUE")]
    pub house_rules: Vec<String>,
}

impl RulesArgs {
    pub fn any_given(&self) -> bool {
        self.variant.is_some() || !self.house_rules.is_empty()
    }

    pub fn rules(&self) -> anyhow::Result<Rules> {
        self.house_rules.iter().try_fold(
            Rules::new(self.variant.unwrap_or_default()),
            |rules, rule| {
                let (name, value) = rule
                    .split_once('=')
                    .with_context(|| format!("--rule takes NAME=VALUE, not {rule:?}"))?;
                Ok(rules.with_house_rule(name, value)?)
            },
        )
    }
}

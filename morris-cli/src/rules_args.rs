//! The flags that choose the rules, shared by the commands.

use anyhow::Context;
use morris_core::{Rules, Variant};

const RULE_HELP: &str = "\
Change one rule of the variant. May be repeated
  men=N                   Each side has N men, from 3 to 12
  diagonals=on|off        Whether the board has lines through its corners
  flying=off              A side with three men may not jump to any empty point
  mill-protection=always  A man in a mill can never be taken
  mill-protection=never   A man in a mill can be taken like any other
  double-capture=on       Closing two mills at once takes two men
  mill-return=off         A man that left one mill to close another may not go straight back
  repetition=off          Reaching a position for the third time is no draw
  draw-limit=N|none       The game is drawn after N moves with no capture or placement,
                          counting the moves of both sides. The default is 100
  endgame-draw-limit=N    Replaces draw-limit once a side has three men";

#[derive(clap::Args, Clone, Debug, Default)]
pub struct RulesArgs {
    /// The game: nine, twelve, morabaraba or lasker [default: nine]
    #[arg(long)]
    pub variant: Option<Variant>,

    /// Change one rule, as in flying=off. May be repeated; --help lists the rules
    #[arg(long = "rule", value_name = "NAME=VALUE", long_help = RULE_HELP)]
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

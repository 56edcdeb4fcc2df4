//! The options that tell an engine the rules.

use morris_core::{Rules, Variant};

use crate::protocol::options::HOUSE_RULES;

pub struct RuleOptions {
    pub options: Vec<(String, String)>,
    /// What they cannot say, such as `flying=off`.
    pub untold: Vec<String>,
}

impl RuleOptions {
    /// Under the names that Morris itself gives them, as far as the engine declares those.
    pub fn new(rules: Rules, has_option: impl Fn(&str) -> bool) -> Self {
        let (mut options, mut untold) = (Vec::new(), Vec::new());
        let mut knows_variant = rules.variant() == Variant::Nine;
        if has_option("Variant") {
            options.push(("Variant".into(), rules.variant().to_string()));
            knows_variant = true;
        } else if has_option("TwelveMensMorris") {
            options.push(("TwelveMensMorris".into(), rules.diagonals().to_string()));
            knows_variant |= rules.variant() == Variant::Twelve;
        }
        if !knows_variant {
            untold.push(format!("the variant {}", rules.variant()));
        }
        for (rule, value) in rules.house_rules() {
            let option = HOUSE_RULES.iter().find(|&&(of, name, _)| of == rule && has_option(name));
            let Some(&(_, name, kind)) = option else {
                untold.push(format!("{rule}={value}"));
                continue;
            };
            let value = match value.as_str() {
                _ if kind.starts_with("check") => (value == "on").to_string(),
                "none" => "0".into(),
                _ => value,
            };
            options.push((name.into(), value));
        }
        Self { options, untold }
    }
}

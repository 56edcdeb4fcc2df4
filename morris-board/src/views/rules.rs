//! Rules, and the other things that a player chooses among.

use std::collections::BTreeMap;

use morris_core::{Rules, Variant};
use morris_engine::drills;
use serde::Serialize;
use serde_json::{Value, json};

use crate::opponent::Opponent;
use crate::words;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RulesView {
    text: Rules,
    variant: Variant,
    name: &'static str,
    house_rules: Vec<String>,
    /// Each house rule's value, by its name in rules text.
    sheet: BTreeMap<&'static str, String>,
}

impl From<Rules> for RulesView {
    fn from(rules: Rules) -> Self {
        let switch = |on| String::from(if on { "on" } else { "off" });
        let limit = |plies: Option<u32>| plies.map_or("none".into(), |plies| plies.to_string());
        Self {
            text: rules,
            variant: rules.variant(),
            name: words::variant_name(rules.variant()),
            house_rules: words::house_rules(rules),
            sheet: BTreeMap::from([
                ("men", rules.men().to_string()),
                ("diagonals", switch(rules.diagonals())),
                ("flying", switch(rules.flying())),
                ("mill-protection", rules.mill_protection().to_string()),
                ("double-capture", switch(rules.double_capture())),
                ("mill-return", switch(rules.mill_return())),
                ("repetition", switch(rules.repetition())),
                ("draw-limit", limit(rules.draw_limit())),
                ("endgame-draw-limit", limit(rules.endgame_draw_limit())),
            ]),
        }
    }
}

pub fn choices() -> Value {
    let variants = Variant::all().map(|variant| RulesView::from(Rules::new(variant)));
    let (levels, steps): (Vec<_>, Vec<_>) =
        Opponent::all().partition(|opponent| matches!(opponent, Opponent::Level(_)));
    json!({
        "variants": variants.collect::<Vec<_>>(),
        "tournament": RulesView::from(Rules::tournament_morabaraba()),
        "levels": levels,
        "steps": steps,
        "endings": drills::materials(),
        "aim": words::AIM,
    })
}

use wasm_bindgen::prelude::*;

use crate::convert::{Result, bad_argument, from_js, json_form, parse, to_js};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Rules | string")]
    pub type RulesOrText;
}

/// The standard rules, unless others are given.
pub fn rules_from(given: Option<RulesOrText>) -> Result<morris_core::Rules> {
    given.map_or(Ok(Default::default()), |rules| from_js("rules", &rules))
}

/// A variant with any house rules. Their text serves wherever rules are asked for.
#[wasm_bindgen]
pub struct Rules(pub(crate) morris_core::Rules);

json_form!(Rules, "string");

#[wasm_bindgen]
impl Rules {
    /// From text such as `twelve flying=off`. The variants are nine, twelve, morabaraba and lasker.
    #[wasm_bindgen(constructor)]
    pub fn new(text: Option<RulesOrText>) -> Result<Rules> {
        rules_from(text).map(Self)
    }

    /// These rules with one changed, as in `withHouseRule("draw-limit", "60")`.
    #[wasm_bindgen(js_name = withHouseRule)]
    pub fn with_house_rule(&self, name: &str, value: &str) -> Result<Rules> {
        self.0.with_house_rule(name, value).map(Self).map_err(bad_argument)
    }

    /// The variant under the house rules.
    #[wasm_bindgen(getter)]
    pub fn variant(&self) -> String {
        self.0.variant().to_string()
    }

    /// The name and the value of each rule that differs from the variant's.
    #[wasm_bindgen(getter = houseRules, unchecked_return_type = "[string, string][]")]
    pub fn house_rules(&self) -> JsValue {
        to_js(self.0.house_rules())
    }

    /// The men that each side starts with.
    #[wasm_bindgen(getter)]
    pub fn men(&self) -> u32 {
        self.0.men()
    }

    /// Every point of the board.
    #[wasm_bindgen(getter, unchecked_return_type = "Point[]")]
    pub fn points(&self) -> JsValue {
        to_js(self.0.board().points())
    }

    /// Every line of three points.
    #[wasm_bindgen(getter, unchecked_return_type = "Point[][]")]
    pub fn mills(&self) -> JsValue {
        to_js(Vec::from_iter(self.0.board().mills()))
    }

    /// The points one step along a line from `point`.
    #[wasm_bindgen(unchecked_return_type = "Point[]")]
    pub fn neighbours(&self, point: &str) -> Result<JsValue> {
        Ok(to_js(self.0.board().neighbours(parse(point)?)))
    }

    /// The text that the constructor reads.
    #[wasm_bindgen(js_name = toString)]
    pub fn text(&self) -> String {
        self.0.to_string()
    }
}

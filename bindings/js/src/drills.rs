use morris_engine::drills;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, json_form, parse};
use crate::position::Position;

/// An ending to win or to hold. `Engine.answerDrill` judges each move, and replies.
#[wasm_bindgen]
pub struct Drill(pub(crate) drills::Drill);

json_form!(Drill, "string");

#[wasm_bindgen]
impl Drill {
    /// From the line of text that it prints as.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Result<Drill> {
        parse(text).map(Self)
    }

    /// Drills of the standard game. Those of one material and goal stand together.
    pub fn shipped() -> Vec<Drill> {
        drills::shipped().iter().copied().map(Self).collect()
    }

    /// A name that stays the same between releases.
    #[wasm_bindgen(getter)]
    pub fn id(&self) -> String {
        self.0.id()
    }

    /// The start, with the player to move.
    #[wasm_bindgen(getter)]
    pub fn position(&self) -> Position {
        Position(*self.0.position())
    }

    /// The result to reach.
    #[wasm_bindgen(getter, unchecked_return_type = r#""win" | "draw""#)]
    pub fn goal(&self) -> String {
        self.0.goal().to_string()
    }

    /// The goal in words.
    #[wasm_bindgen(getter)]
    pub fn task(&self) -> String {
        self.0.task()
    }

    /// The men of the two sides, such as `7v4`.
    #[wasm_bindgen(getter)]
    pub fn material(&self) -> String {
        self.0.material().to_string()
    }

    /// The text that the constructor reads.
    #[wasm_bindgen(js_name = toString)]
    pub fn text(&self) -> String {
        self.0.to_string()
    }
}

use wasm_bindgen::prelude::*;

use crate::convert::{Result, color_name, illegal_move, json_form, parse, to_js};
use crate::position::Position;

/// A move being built, one tap at a time. A step that breaks a rule throws, and changes nothing.
#[wasm_bindgen]
pub struct Turn(pub(crate) morris_core::Turn);

json_form!(Turn, "object");

#[wasm_bindgen]
impl Turn {
    /// The position before the turn.
    #[wasm_bindgen(getter)]
    pub fn position(&self) -> Position {
        Position(*self.0.position())
    }

    /// What is to be done next: lift or place a man, drop the lifted one, take one, or nothing.
    #[wasm_bindgen(getter, unchecked_return_type = r#""start" | "drop" | "take" | "done""#)]
    pub fn step(&self) -> String {
        self.0.step().to_string()
    }

    /// The men that may be lifted now.
    #[wasm_bindgen(getter, unchecked_return_type = "Point[]")]
    pub fn liftable(&self) -> JsValue {
        to_js(self.0.liftable())
    }

    /// Where a man may be dropped now.
    #[wasm_bindgen(getter, unchecked_return_type = "Point[]")]
    pub fn destinations(&self) -> JsValue {
        to_js(self.0.destinations())
    }

    /// The men that may be taken now.
    #[wasm_bindgen(getter, unchecked_return_type = "Point[]")]
    pub fn takeable(&self) -> JsValue {
        to_js(self.0.takeable())
    }

    /// Where the lifted man stood.
    #[wasm_bindgen(getter, unchecked_return_type = "Point | null")]
    pub fn lifted(&self) -> JsValue {
        to_js(self.0.lifted())
    }

    /// The mills that the dropped man closed.
    #[wasm_bindgen(getter = closedMills, unchecked_return_type = "Point[][]")]
    pub fn closed_mills(&self) -> JsValue {
        to_js(Vec::from_iter(self.0.closed_mills()))
    }

    /// The whole move, once the step is `done`.
    #[wasm_bindgen(getter = move, unchecked_return_type = "Move | null")]
    pub fn finished(&self) -> JsValue {
        to_js(self.0.finished())
    }

    /// Whose man to show on a point, in the middle of the turn.
    #[wasm_bindgen(js_name = manAt, unchecked_return_type = "Color | null")]
    pub fn man_at(&self, point: &str) -> Result<JsValue> {
        Ok(to_js(self.0.man_at(parse(point)?).map(color_name)))
    }

    /// Lifts, drops or takes a man, whichever a tap on the point means, and returns the move once it
    /// is whole. A second tap on the man in motion takes the turn back.
    #[wasm_bindgen(unchecked_return_type = "Move | null")]
    pub fn tap(&mut self, point: &str) -> Result<JsValue> {
        self.0.tap(parse(point)?).map(to_js).map_err(illegal_move)
    }

    /// Lifts one of the mover's men.
    pub fn lift(&mut self, point: &str) -> Result<()> {
        self.0.lift(parse(point)?).map_err(illegal_move)
    }

    /// Drops the lifted man, or one from the hand.
    #[wasm_bindgen(js_name = dropOn)]
    pub fn drop_on(&mut self, point: &str) -> Result<()> {
        self.0.drop_on(parse(point)?).map_err(illegal_move)
    }

    /// Takes one of the opponent's men.
    pub fn take(&mut self, point: &str) -> Result<()> {
        self.0.take(parse(point)?).map_err(illegal_move)
    }

    /// A turn that can go on apart from this one.
    #[wasm_bindgen(js_name = clone)]
    pub fn copy(&self) -> Turn {
        Self(self.0.clone())
    }

    /// Takes back everything done in this turn.
    #[wasm_bindgen(js_name = takeBack)]
    pub fn take_back(&mut self) {
        self.0.take_back();
    }
}

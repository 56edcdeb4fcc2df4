use wasm_bindgen::prelude::*;

use crate::convert::{
    Result, bad_argument, color_name, from_js, illegal_move, json_form, outcome_json, parse, to_js,
};
use crate::game::Game;
use crate::rules::{Rules, RulesOrText, rules_from};
use crate::turn::Turn;

/// The men, the hands, the side to move and the counters. It never changes, and has no history.
#[wasm_bindgen]
pub struct Position(pub(crate) morris_core::Position);

json_form!(Position, "string");

#[wasm_bindgen]
impl Position {
    /// From its text, which may also be that of GBGP, Sanmill or MFEN. Without, the empty board.
    #[wasm_bindgen(constructor)]
    pub fn new(text: Option<String>, rules: Option<RulesOrText>) -> Result<Position> {
        let rules = rules_from(rules)?;
        let Some(text) = text else { return Ok(Self(morris_core::Position::new(rules))) };
        morris_core::Position::parse_any(&text, rules).map(Self).map_err(bad_argument)
    }

    /// The rules in force.
    #[wasm_bindgen(getter)]
    pub fn rules(&self) -> Rules {
        Rules(self.0.rules())
    }

    /// Whose turn it is.
    #[wasm_bindgen(getter = sideToMove, unchecked_return_type = "Color")]
    pub fn side_to_move(&self) -> String {
        color_name(self.0.side_to_move())
    }

    /// The draw clock: plies since the last capture or placement.
    #[wasm_bindgen(getter = quietPlies)]
    pub fn quiet_plies(&self) -> u32 {
        self.0.quiet_plies()
    }

    /// The move number, from 1.
    #[wasm_bindgen(getter = moveNumber)]
    pub fn move_number(&self) -> u32 {
        self.0.move_number()
    }

    /// The end by two men, a block or a full board. Only a `Game` knows the other ends.
    #[wasm_bindgen(getter, unchecked_return_type = "Outcome | null")]
    pub fn outcome(&self) -> JsValue {
        to_js(self.0.outcome().map(outcome_json))
    }

    /// Where a side's men stand.
    #[wasm_bindgen(unchecked_return_type = "Point[]")]
    pub fn men(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Color")] side: &str,
    ) -> Result<JsValue> {
        Ok(to_js(self.0.men(parse(side)?)))
    }

    /// The men that a side has yet to place.
    #[wasm_bindgen(js_name = inHand)]
    pub fn in_hand(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Color")] side: &str,
    ) -> Result<u32> {
        Ok(self.0.in_hand(parse(side)?))
    }

    /// How a side moves at present.
    #[wasm_bindgen(unchecked_return_type = r#""placing" | "moving" | "flying""#)]
    pub fn phase(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Color")] side: &str,
    ) -> Result<String> {
        Ok(self.0.phase(parse(side)?).to_string())
    }

    /// Whose man stands on a point.
    #[wasm_bindgen(js_name = manAt, unchecked_return_type = "Color | null")]
    pub fn man_at(&self, point: &str) -> Result<JsValue> {
        Ok(to_js(self.0.man_at(parse(point)?).map(color_name)))
    }

    /// Every legal move.
    #[wasm_bindgen(js_name = legalMoves, unchecked_return_type = "Move[]")]
    pub fn legal_moves(&self) -> JsValue {
        to_js(self.0.legal_moves())
    }

    /// The position after a move. An `IllegalMoveError` names the rule that it breaks.
    pub fn after(&self, #[wasm_bindgen(js_name = "move")] text: &str) -> Result<Position> {
        self.0.after(parse(text)?).map(Self).map_err(illegal_move)
    }

    /// Starts to build a move step by step.
    pub fn turn(&self) -> Turn {
        Turn(morris_core::Turn::new(self.0))
    }

    /// For the calls that take a game or a position.
    #[wasm_bindgen(js_name = __game, skip_typescript)]
    pub fn game(&self) -> Game {
        Game::from_position(self)
    }

    /// The one image that all symmetric positions share.
    pub fn canonical(&self) -> Position {
        Self(self.0.canonical())
    }

    /// The engine's judgement without a search, for the side to move. A likely draw is near 0, and
    /// a likely win 200 or more.
    pub fn evaluate(&self) -> Result<i32> {
        crate::networks::require(&self.0.rules())?;
        Ok(morris_engine::evaluate(&self.0))
    }

    /// Counts the move sequences of `depth` plies, ignoring draws.
    pub fn perft(
        &self,
        #[wasm_bindgen(unchecked_param_type = "number")] depth: JsValue,
    ) -> Result<f64> {
        Ok(self.0.perft(from_js::<u8>("depth", &depth)?.into()) as f64)
    }

    /// The position as `morris`, `gbgp`, `sanmill` or `mfen` text.
    #[wasm_bindgen(js_name = toText)]
    pub fn text_in(&self, format: &str) -> Result<String> {
        self.0.to_text(parse(format)?).map_err(bad_argument)
    }

    /// The board as lines of text.
    pub fn diagram(&self) -> String {
        self.0.diagram()
    }

    /// The text that the constructor reads. It does not name the rules.
    #[wasm_bindgen(js_name = toString)]
    pub fn text(&self) -> String {
        self.0.to_string()
    }
}

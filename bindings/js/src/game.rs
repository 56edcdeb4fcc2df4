use wasm_bindgen::prelude::*;

use crate::convert::{
    Result, bad_argument, bad_record, illegal_move, json_form, outcome_json, parse, to_js,
};
use crate::position::Position;
use crate::rules::{Rules, RulesOrText, rules_from};
use crate::turn::Turn;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Game | Position")]
    pub type GameOrPosition;

    /// Rust cannot borrow from an object of unknown class, so it asks the object for a copy.
    #[wasm_bindgen(method, catch, js_name = __game)]
    fn game(this: &GameOrPosition) -> Result<Game>;
}

pub fn game_from(given: &GameOrPosition) -> Result<morris_core::Game> {
    given
        .game()
        .map(|game| game.0)
        .map_err(|_| bad_argument("expected an instance of Game or Position"))
}

/// A position with its history: undo, the draws, and ends that the board does not show.
#[wasm_bindgen]
pub struct Game(pub(crate) morris_core::Game);

json_form!(Game, "string");

#[wasm_bindgen]
impl Game {
    /// A game from the empty board.
    #[wasm_bindgen(constructor)]
    pub fn new(rules: Option<RulesOrText>) -> Result<Game> {
        rules_from(rules).map(morris_core::Game::new).map(Self)
    }

    /// A game from a position.
    #[wasm_bindgen(js_name = fromPosition)]
    pub fn from_position(start: &Position) -> Game {
        Self(start.0.into())
    }

    /// Reads what `toString` gives.
    pub fn parse(text: &str) -> Result<Game> {
        text.parse().map(Self).map_err(bad_record)
    }

    /// The rules in force.
    #[wasm_bindgen(getter)]
    pub fn rules(&self) -> Rules {
        Rules(self.0.rules())
    }

    /// The present position.
    #[wasm_bindgen(getter)]
    pub fn position(&self) -> Position {
        Position(*self.0.position())
    }

    /// The start, then the position after each move.
    #[wasm_bindgen(getter)]
    pub fn positions(&self) -> Vec<Position> {
        self.0.positions().iter().copied().map(Position).collect()
    }

    /// The moves played.
    #[wasm_bindgen(getter, unchecked_return_type = "Move[]")]
    pub fn moves(&self) -> JsValue {
        to_js(self.0.moves())
    }

    /// How the game ended, or null while it goes on.
    #[wasm_bindgen(getter, unchecked_return_type = "Outcome | null")]
    pub fn outcome(&self) -> JsValue {
        to_js(self.0.outcome().map(outcome_json))
    }

    /// Who has won, or `*` while the game goes on.
    #[wasm_bindgen(getter, unchecked_return_type = "GameResult")]
    pub fn result(&self) -> String {
        self.0.result().to_string()
    }

    /// Every legal move: none once the game has ended.
    #[wasm_bindgen(js_name = legalMoves, unchecked_return_type = "Move[]")]
    pub fn legal_moves(&self) -> JsValue {
        to_js(self.0.legal_moves())
    }

    /// Plays a move. An `IllegalMoveError` names the rule that it breaks.
    pub fn play(&mut self, #[wasm_bindgen(js_name = "move")] text: &str) -> Result<()> {
        self.0.play(parse(text)?).map_err(illegal_move)
    }

    /// Starts to build the next move step by step. `play` takes the finished `move`.
    pub fn turn(&self) -> Result<Turn> {
        self.0.turn().map(Turn).map_err(illegal_move)
    }

    /// Takes back the last move and returns it, or null at the start.
    #[wasm_bindgen(unchecked_return_type = "Move | null")]
    pub fn undo(&mut self) -> JsValue {
        to_js(self.0.undo())
    }

    /// Ends the game as a loss for the side that gives up.
    pub fn resign(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Color")] loser: &str,
    ) -> Result<()> {
        self.0.resign(parse(loser)?).map_err(illegal_move)
    }

    /// Ends the game as a loss for the side whose time has run out.
    #[wasm_bindgen(js_name = loseOnTime)]
    pub fn lose_on_time(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Color")] loser: &str,
    ) -> Result<()> {
        self.0.lose_on_time(parse(loser)?).map_err(illegal_move)
    }

    /// Ends the game as an agreed draw.
    #[wasm_bindgen(js_name = agreeDraw)]
    pub fn agree_draw(&mut self) -> Result<()> {
        self.0.agree_draw().map_err(illegal_move)
    }

    /// Takes back a resignation, an agreement or a loss on time, and tells whether there was one.
    #[wasm_bindgen(js_name = undoEnding)]
    pub fn undo_ending(&mut self) -> bool {
        self.0.undo_ending()
    }

    /// A game that can go on apart from this one.
    #[wasm_bindgen(js_name = clone)]
    pub fn copy(&self) -> Game {
        Self(self.0.clone())
    }

    /// For the calls that take a game or a position.
    #[wasm_bindgen(js_name = __game, skip_typescript)]
    pub fn game(&self) -> Game {
        self.copy()
    }

    /// The game as PGN.
    #[wasm_bindgen(js_name = toString)]
    pub fn text(&self) -> String {
        self.0.to_string()
    }
}

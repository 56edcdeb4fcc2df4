use morris_core::Color;
use morris_core::record::GameResult;
use morris_engine::Source;
use morris_engine::review::{Basis, Hint, HintReason, Limitation, Mistake};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::convert::{Result, bad_record, json_form, score_json, to_js};
use crate::record::GameRecord;

/// What `Engine.review` found in a game. A ply is an index into `moves`.
#[wasm_bindgen]
pub struct Review(pub(crate) ReviewedGame);

#[derive(Serialize, Deserialize)]
pub struct ReviewedGame {
    #[serde(flatten)]
    pub review: morris_engine::review::Review,
    #[serde(default)]
    pub result: GameResult,
}

json_form!(Review, "object");

#[wasm_bindgen]
impl Review {
    /// The judgement of each move.
    #[wasm_bindgen(getter, unchecked_return_type = "ReviewedMove[]")]
    pub fn moves(&self) -> JsValue {
        to_js(Vec::from_iter(self.0.review.moves().iter().enumerate().map(|(ply, judgement)| {
            json!({
                "move": judgement.played(),
                "severity": judgement.mistake().map(|mistake| mistake.severity().to_string()),
                "isCertain": judgement.mistake().map(Mistake::is_certain),
                "betterLine": judgement.mistake().map(Mistake::line).unwrap_or_default(),
                "explanation": self.0.review.explain(ply),
            })
        })))
    }

    /// White's score at the start and after each move.
    #[wasm_bindgen(getter, unchecked_return_type = "Score[]")]
    pub fn scores(&self) -> JsValue {
        let scores = self.0.review.positions().iter().map(|at| at.score().for_side(Color::White));
        to_js(Vec::from_iter(scores.map(score_json)))
    }

    /// The same scores as a curve, from -1 where Black wins to 1 where White does.
    #[wasm_bindgen(getter, unchecked_return_type = "number[]")]
    pub fn advantage(&self) -> JsValue {
        to_js(Vec::from_iter(self.0.review.advantage()))
    }

    /// The ply that decided a finished game, if the board bears its result out.
    #[wasm_bindgen(getter = decidingPly, unchecked_return_type = "number | null")]
    pub fn deciding_ply(&self) -> JsValue {
        to_js(self.0.review.deciding_move(self.0.result))
    }

    /// The main finding, as a sentence. There is none for a game without moves.
    #[wasm_bindgen(getter, unchecked_return_type = "string | null")]
    pub fn conclusion(&self) -> JsValue {
        to_js(self.0.review.conclusion(self.0.result))
    }

    /// What the review rests on, as a sentence or two.
    #[wasm_bindgen(getter)]
    pub fn basis(&self) -> String {
        self.0.review.basis().to_string()
    }

    /// Why its values are not exact, by name, such as `no-tables`.
    #[wasm_bindgen(getter, unchecked_return_type = "string[]")]
    pub fn limitations(&self) -> JsValue {
        to_js(limitations(&self.0.review.basis()))
    }

    /// Writes the marks, scores and better moves into a record of the same game.
    pub fn annotate(&self, record: &mut GameRecord) -> Result<()> {
        self.0.review.annotate(&mut record.record).map_err(bad_record)
    }
}

pub fn hint_json(hint: &Hint) -> Value {
    json!({
        "bestMove": hint.best_move(),
        "text": hint.to_string(),
        "reasons": Vec::from_iter(hint.reasons().map(HintReason::name)),
        "result": hint.outlook().result().to_string(),
        "source": hint.outlook().source().map(Source::name),
        "limitations": limitations(hint.basis()),
    })
}

fn limitations(basis: &Basis) -> Vec<&str> {
    basis.limitations().iter().map(Limitation::name).collect()
}

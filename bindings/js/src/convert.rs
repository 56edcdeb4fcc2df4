//! Values and errors on their way to and from JavaScript. Plain data travels as JSON.

use std::fmt::Display;
use std::str::FromStr;

use js_sys::{Error, JSON};
use morris_core::{Color, Outcome};
use morris_engine::Score;
use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};
use wasm_bindgen::JsValue;

pub type Result<T> = std::result::Result<T, JsValue>;

pub fn named_error(name: &str, reason: impl Display) -> JsValue {
    let error = Error::new(&reason.to_string());
    error.set_name(name);
    error.into()
}

pub fn illegal_move(reason: impl Display) -> JsValue {
    named_error("IllegalMoveError", reason)
}

pub fn bad_record(reason: impl Display) -> JsValue {
    named_error("RecordError", reason)
}

pub fn bad_argument(reason: impl Display) -> JsValue {
    named_error("ArgumentError", reason)
}

pub fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T> {
    text.parse().map_err(bad_argument)
}

/// `what` names the argument in an error. A value that is left out counts as null.
pub fn from_js<T: DeserializeOwned>(what: &str, value: &JsValue) -> Result<T> {
    let text = JSON::stringify(value)?.as_string().unwrap_or_else(|| "null".into());
    // By way of a value, so that an error names no line and column of text that nobody saw.
    let read = serde_json::from_str(&text).and_then(serde_json::from_value);
    read.map_err(|error| bad_argument(format_args!("{what}: {error}")))
}

/// The argument of a `fromJSON`.
pub fn from_form<T: DeserializeOwned>(json: &JsValue) -> Result<T> {
    // The forgiving reader of PGN would take such text for a game without moves.
    if json.as_string().is_some_and(|text| serde_json::from_str::<IgnoredAny>(&text).is_ok()) {
        return Err(bad_argument("json: this is still text: pass it through JSON.parse first"));
    }
    from_js("json", json)
}

pub fn to_js(value: impl Serialize) -> JsValue {
    let text = serde_json::to_string(&value).expect("every key is text");
    JSON::parse(&text).expect("the text is JSON")
}

/// A serde form that is an object, with one more field for its English.
pub fn with_text(form: impl Serialize, text: Option<impl Display>) -> Value {
    let mut object = json!(form);
    object["text"] = text.map(|text| text.to_string()).into();
    object
}

/// Gives a class that wraps a type of the libraries that type's serde form.
macro_rules! json_form {
    ($class:ident, $form:literal) => {
        #[wasm_bindgen]
        impl $class {
            /// What `JSON.stringify` writes.
            #[wasm_bindgen(js_name = toJSON, unchecked_return_type = $form)]
            pub fn to_json(&self) -> JsValue {
                $crate::convert::to_js(&self.0)
            }

            /// Reads what `toJSON` gave, in this release or an earlier one.
            #[wasm_bindgen(js_name = fromJSON)]
            pub fn from_json(
                #[wasm_bindgen(unchecked_param_type = $form)] json: JsValue,
            ) -> Result<$class> {
                $crate::convert::from_form(&json).map(Self)
            }
        }
    };
}

pub(crate) use json_form;

pub fn color_name(color: Color) -> String {
    color.to_string().to_lowercase()
}

pub fn outcome_json(outcome: Outcome) -> Value {
    json!({
        "winner": outcome.winner().map(color_name),
        "result": outcome.result(),
        "reason": outcome.reason(),
    })
}

pub fn score_json(score: Score) -> Value {
    json!({ "value": score.as_number(), "text": score.to_string() })
}

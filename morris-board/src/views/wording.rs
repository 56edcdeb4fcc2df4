//! The page calls the sides Light and Dark, since their men come in several colours.

use morris_core::SetupError;
use morris_engine::internal::Words;

use crate::error::Error;

pub const WORDS: Words = Words::new(["Light", "Dark"]);

pub fn refusal(error: &Error) -> String {
    match error {
        Error::Setup(SetupError::TooManyMen { color, men, limit, .. }) => {
            let side = WORDS.side(*color);
            format!("{side} has {men} men on the board and in hand, and may have only {limit}")
        }
        Error::TooFewMen(color) => {
            format!("{} needs at least three men, on the board or in hand", WORDS.side(*color))
        }
        _ => error.to_string(),
    }
}

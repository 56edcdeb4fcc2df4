//! Reads the types that print as one of a few names.

use std::fmt::Display;

/// Text that is none of the names of a colour, a phase, an outcome or the like.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not {kind}: write {expected}")]
pub struct ParseNameError {
    text: String,
    kind: &'static str,
    expected: String,
}

impl ParseNameError {
    pub(crate) fn new(text: &str, kind: &'static str, expected: impl Into<String>) -> Self {
        Self { text: crate::excerpt(text), kind, expected: expected.into() }
    }
}

/// The one of `choices` that prints as `text`, in any case.
pub(crate) fn parse<T: Display>(
    text: &str,
    kind: &'static str,
    choices: impl IntoIterator<Item = T>,
) -> Result<T, ParseNameError> {
    let mut names = Vec::new();
    for choice in choices {
        let name = choice.to_string();
        if name.eq_ignore_ascii_case(text) {
            return Ok(choice);
        }
        names.push(name);
    }
    let last = names.pop().unwrap_or_default();
    Err(ParseNameError::new(text, kind, format!("{} or {last}", names.join(", "))))
}

//! `[Name "value"]`, and the ways that it gets mangled.

use super::START_POSITION;
use super::token::Tag;
use super::word::fold;
use crate::PositionFormat;
use crate::record::{is_blank, tags};

/// The tag that `text` starts with, and its length in bytes.
pub(super) fn parse(text: &str) -> Option<(Tag, usize)> {
    let inside = text.strip_prefix(|letter| fold(letter) == '[')?.trim_start_matches(is_blank);
    let after_name = inside.trim_start_matches(tags::is_in_name);
    let name = &inside[..inside.len() - after_name.len()];
    let after_name = after_name.trim_start_matches(is_blank);
    let quoted = after_name.strip_prefix(|letter| fold(letter) == '"');
    let is_known = tags::is_among(name, &tags::DERIVED) || name.eq_ignore_ascii_case("GameType");
    if !tags::is_name(name) || quoted.is_none() && !is_known {
        return None;
    }
    let plain_quotes = after_name.starts_with('"');
    let well_formed = quoted.and_then(|quoted| read_value(quoted, plain_quotes));
    let is_malformed = well_formed.is_none();
    let (value, rest) = well_formed.unwrap_or_else(|| {
        let value = after_name.trim_matches(|c| is_blank(c) || "\"']:".contains(fold(c)));
        (value.to_owned(), "")
    });
    let tag = Tag { name: name.to_owned(), value: tags::printable(&value), is_malformed };
    Some((tag, text.len() - rest.len()))
}

/// The value, and the text after the tag. A quote that no `]` follows belongs to the value.
fn read_value(text: &str, plain_quotes: bool) -> Option<(String, &str)> {
    let mut value = String::new();
    let mut letters = text.chars();
    while let Some(letter) = letters.next() {
        let rest = letters.as_str();
        let is_quote = if plain_quotes { letter == '"' } else { fold(letter) == '"' };
        if letter == '\\' && rest.starts_with(['\\', '"']) {
            value.extend(letters.next());
        } else if is_quote
            && let Some(after) = rest.trim_start_matches(is_blank).strip_prefix(|c| fold(c) == ']')
        {
            return Some((value, after));
        } else {
            value.push(letter);
        }
    }
    None
}

/// A line that gives position text with no tag around it, and its length up to any `moves`.
pub(super) fn bare_position(line: &str) -> Option<(Tag, usize)> {
    let mut text = line;
    for label in ["position", "fen", "pos", "setup"] {
        if let Some((start, rest)) = text.split_at_checked(label.len())
            && start.eq_ignore_ascii_case(label)
        {
            text = rest.trim_start_matches([':', ' ', '\t']);
        }
    }
    let may_be_position = text.contains(['/', ':']) || text.contains("malom");
    if !(may_be_position && PositionFormat::detect(text).is_some()
        || text.starts_with(START_POSITION))
    {
        return None;
    }
    let (position, moves) = text.split_once(" moves").unwrap_or((text, ""));
    let tag = Tag { name: tags::FEN.into(), value: position.into(), is_malformed: false };
    Some((tag, line.len() - moves.len()))
}

/// Whether loose text has position text in it, whole or damaged.
pub(super) fn holds_position(text: &str) -> bool {
    /// Three quarters of the points.
    const BOARD_LETTERS: usize = 18;
    let is_board = |word: &str| {
        word.contains('/') && word.matches(['W', 'B', '.', 'O', '@', '*']).count() >= BOARD_LETTERS
    };
    let is_position = |word| is_board(word) || PositionFormat::detect(word).is_some();
    text.split([' ', '"']).any(is_position)
}

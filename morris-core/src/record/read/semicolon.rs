//! In PGN a semicolon starts a comment, but people also put it between moves.

use super::prose;
use super::token::TokenKind;
use super::word::{self, fold};

/// What the text after a semicolon looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sequel {
    Moves,
    MoveThenProse,
    ProseWithMoves,
    Prose,
}

pub(super) fn sequel(rest_of_line: &str, numeric: bool) -> Sequel {
    // A line may have a great many semicolons, so each looks only a little ahead.
    const LETTERS: usize = 200;
    const TOKENS: usize = 16;
    let text = outside_brackets(rest_of_line.chars().take(LETTERS));
    let is_word = |kind: &TokenKind| matches!(kind, TokenKind::Word);
    let is_filler = |kind: &TokenKind| {
        matches!(
            kind,
            TokenKind::Number(_) | TokenKind::Dash | TokenKind::LooseDash | TokenKind::Nag(_)
        )
    };
    let kinds: Vec<TokenKind> =
        word::classify_all(&text, numeric).filter(|kind| !is_filler(kind)).take(TOKENS).collect();
    let words = kinds.iter().filter(|kind| is_word(kind)).count();
    let prose = text
        .split(word::is_separator)
        .skip_while(|text| !word::classify_all(text, numeric).any(|kind| is_word(&kind)));
    if kinds.len() - words > words {
        Sequel::Moves
    } else if kinds.len() == words {
        Sequel::Prose
    } else if kinds.first().is_some_and(is_word) {
        Sequel::ProseWithMoves
    } else if prose::announces_end(&prose.collect::<Vec<_>>().join(" ")) {
        Sequel::Moves
    } else {
        Sequel::MoveThenProse
    }
}

fn outside_brackets(letters: impl Iterator<Item = char>) -> String {
    let mut depth = 0_usize;
    let blanked = letters.map(|letter| {
        match fold(letter) {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' if depth > 0 => depth -= 1,
            _ if depth == 0 => return letter,
            _ => {}
        }
        ' '
    });
    blanked.collect()
}

//! In PGN a semicolon starts a comment, but people also put it between moves.

use super::prose;
use super::token::Kind;
use super::word::{self, fold};

/// What the text after a semicolon looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sequel {
    Moves,
    MoveThenProse,
    Prose,
}

pub(super) fn sequel(rest_of_line: &str, numeric: bool) -> Sequel {
    const LETTERS: usize = 400;
    const WORDS: usize = 8;
    let text = outside_brackets(rest_of_line.chars().take(LETTERS));
    let words = text.split(|letter| word::is_separator(letter) || fold(letter) == ';');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).take(WORDS).collect();
    let is_prose = |word: &&str| matches!(word::classify(word, numeric)[..], [Kind::Word]);
    let (notation, prose) = words.split_at(words.iter().position(is_prose).unwrap_or(words.len()));
    let mut kinds = notation.iter().flat_map(|word| word::classify(word, numeric));
    if !kinds.any(|kind| !matches!(kind, Kind::Number(_) | Kind::Dash | Kind::Nag(_))) {
        Sequel::Prose
    } else if prose.is_empty() || prose::announces_end(&prose.join(" ")) {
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

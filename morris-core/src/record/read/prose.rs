//! Tells sentences from moves, although a sentence may name points and move numbers.

use super::token::{Kind, Number, Token, text_of};
use crate::Color;

/// What is known about the game and the row at the first of some tokens.
pub(super) struct Context<'a> {
    pub game_has_moves: bool,
    pub game_is_numbered: bool,
    /// In a numbered game, the next move would have a number before it.
    pub number_is_due: bool,
    pub row_has_moves: bool,
    pub follows_blank_line: bool,
    pub fits: &'a dyn Fn(Number) -> bool,
}

impl Context<'_> {
    /// Whether a row that does not start with a word is a sentence all the same, as are
    /// `1. Round`, `U12 final` and `d5 was better`.
    pub fn opens_sentence(&self, row: &[Token]) -> bool {
        let number = row[0].number();
        let rest = &row[usize::from(number.is_some())..];
        let is_move = |token: &&Token| token.is_move() || matches!(token.kind, Kind::Garbled);
        let is_part =
            |token: &&Token| matches!(token.kind, Kind::Nag(_) | Kind::Dash | Kind::Cross);
        let lead = rest.iter().take(8).take_while(|token| is_move(token) || is_part(token));
        let (moves, sequel) = (lead.clone().filter(is_move).count(), &rest[lead.count()..]);
        let words = sequel.iter().take(4).take_while(|token| token.is_word()).count();
        if words == 0 || moves > 1 || number.is_none() && sequel.len() == row.len() {
            return false;
        }
        match number {
            _ if self.game_has_moves && announces_end(&text_of(&sequel[..words])) => false,
            Some(number) if !(self.fits)(number) => true,
            Some(_) if moves == 0 => !self.game_has_moves,
            Some(_) => self.game_has_moves && self.follows_blank_line && words > 1,
            None if moves == 0 => true,
            None => !self.game_has_moves || self.follows_blank_line || self.number_is_due,
        }
    }

    /// How many tokens belong to the sentence that starts at the first.
    pub fn sentence_length(&self, tokens: &[Token]) -> usize {
        let ends_at = |&index: &usize| match tokens[index].kind {
            Kind::Tag(_) | Kind::Error(_) | Kind::Warning(_) => true,
            Kind::Result(_) if self.game_has_moves => {
                self.row_has_moves || !tokens.get(index + 1).is_some_and(Token::is_word)
            }
            _ => tokens[index - 1].is_word() && self.resumes(&tokens[index - 1], &tokens[index..]),
        };
        (1..tokens.len()).find(ends_at).unwrap_or(tokens.len())
    }

    /// Whether the game's moves go on after a word, as in `My game: 1. d6 f4`.
    fn resumes(&self, word: &Token, tokens: &[Token]) -> bool {
        let is_numbered =
            tokens[0].number().is_some_and(self.fits) && tokens.get(1).is_some_and(Token::is_move);
        if self.row_has_moves || !is_numbered && !tokens[0].is_move() {
            return is_numbered;
        }
        let is_label = word.text.ends_with(':') || word.text.trim().eq_ignore_ascii_case("moves");
        let run = tokens.iter().take(32).take_while(|token| !token.is_word());
        let moves = run.clone().filter(|token| token.is_move()).count();
        let fills_the_row = run.count() == tokens.len();
        if self.game_has_moves {
            is_label && is_numbered && fills_the_row
        } else {
            moves >= 4 || fills_the_row && (is_numbered || is_label && moves >= 2)
        }
    }

    /// Whether a sentence is more likely moves with a stray word among them. To keep it as a
    /// comment would cut the game short.
    pub fn hides_moves(&self, sentence: &[Token]) -> bool {
        let moves = sentence.iter().filter(|token| token.is_move()).count();
        let words = sentence.iter().filter(|token| token.is_word()).count();
        let goes_on = || sentence.iter().filter_map(Token::number).any(self.fits);
        match (self.row_has_moves, self.game_has_moves) {
            (true, _) => moves >= words.max(1),
            (false, true) => moves > words && (!self.game_is_numbered || goes_on()),
            (false, false) => moves > words.max(2),
        }
    }
}

fn leading_words(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    words.take(3).map(str::to_lowercase).collect()
}

/// Whether text starts like `Black resigns` or `and White wins`.
pub(super) fn announces_end(text: &str) -> bool {
    let words = leading_words(text);
    let is_filler = |word: &&String| ["and", "white", "black"].contains(&word.as_str());
    words.iter().find(|word| !is_filler(word)).is_some_and(|word| {
        word.starts_with("resign") || ["wins", "won", "draw", "drawn"].contains(&word.as_str())
    })
}

/// The side that text such as `Black resigns` says gave up.
pub(super) fn resigner(text: &str) -> Option<Color> {
    let words = leading_words(text);
    words.windows(2).find_map(|pair| match (pair[0].as_str(), pair[1].as_str()) {
        ("white", "resigns" | "resigned") => Some(Color::White),
        ("black", "resigns" | "resigned") => Some(Color::Black),
        _ => None,
    })
}

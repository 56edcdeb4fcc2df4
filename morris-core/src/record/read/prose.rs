//! Tells sentences from moves, although a sentence may name points and move numbers.

use super::token::{Number, Token, TokenKind, text_of};
use super::word::{classify_all, coordinates, folded};
use crate::{Color, Point};

/// The tokens that are looked at to tell how a row opens, and whether moves resume in it.
const OPENING_TOKENS: usize = 8;
const RESUMING_TOKENS: usize = 32;
/// So many moves in a row, after a title, begin the game.
const RUN_OF_MOVES: usize = 4;
/// A sentence has at least this many words for each move that it names.
pub(super) const WORDS_PER_MOVE: usize = 3;
/// Enough for `and White wins`.
const ENDING_WORDS: usize = 3;

/// A stretch of loose text.
pub(super) struct Passage {
    pub text: String,
    pub line: u64,
    pub points: Vec<Point>,
    /// How many of its tokens look like moves, and how many are other words.
    pub move_like: usize,
    pub words: usize,
    /// It is rather moves with a stray word among them.
    pub is_mostly_moves: bool,
    /// It stands after the number of the next move.
    pub is_numbered: bool,
    /// Two moves stand side by side in it.
    pub has_run: bool,
    pub is_question: bool,
    /// No move has been read before it.
    pub leads: bool,
    pub shares_row_with_moves: bool,
    pub follows_blank_line: bool,
    /// Moves follow it in its row.
    pub precedes_moves: bool,
}

/// What is known about the game and the row at the first of some tokens.
pub(super) struct RowContext<'a> {
    pub game_has_moves: bool,
    pub follows_number: bool,
    /// In a numbered game, the next move would have a number before it.
    pub number_is_due: bool,
    pub row_has_moves: bool,
    pub follows_blank_line: bool,
    pub fits: &'a dyn Fn(Number) -> bool,
}

impl RowContext<'_> {
    /// Whether a row that does not start with a word is a sentence all the same, as are
    /// `1. Round`, `U12 final` and `d5 was better`.
    pub fn opens_sentence(&self, row: &[Token]) -> bool {
        let number = row[0].number();
        let rest = &row[usize::from(number.is_some())..];
        let is_move = |token: &&Token| token.is_move() || matches!(token.kind, TokenKind::Garbled);
        let is_part = |token: &&Token| {
            matches!(
                token.kind,
                TokenKind::Nag(_) | TokenKind::Dash | TokenKind::LooseDash | TokenKind::Cross
            )
        };
        let lead =
            rest.iter().take(OPENING_TOKENS).take_while(|token| is_move(token) || is_part(token));
        let (moves, sequel) = (lead.clone().filter(is_move).count(), &rest[lead.count()..]);
        let words = sequel.iter().take(ENDING_WORDS).take_while(|token| token.is_word()).count();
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
    fn sentence_length(&self, tokens: &[Token]) -> usize {
        let ends_at = |&index: &usize| match tokens[index].kind {
            TokenKind::Tag(_) | TokenKind::Error(_) | TokenKind::Warning(_) => true,
            TokenKind::Result(_) if self.game_has_moves => {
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
        let run = tokens.iter().take(RESUMING_TOKENS).take_while(|token| !token.is_word());
        let moves = run.clone().filter(|token| token.is_move()).count();
        let fills_the_row = run.count() == tokens.len();
        if self.game_has_moves {
            is_label && is_numbered && fills_the_row
        } else {
            moves >= RUN_OF_MOVES || fills_the_row && (is_numbered || is_label && moves >= 2)
        }
    }

    /// The passage that starts at the first of `tokens`, and how many of them it takes.
    pub fn passage(&self, tokens: &[Token]) -> (Passage, usize) {
        let (sentence, sequel) = tokens.split_at(self.sentence_length(tokens));
        let text = text_of(sentence);
        let move_like = count(sentence, &Token::is_move_like);
        let words = count(sentence, &|token| token.is_word() && !token.is_move_like());
        let is_numbered = self.follows_number || sentence[0].number().is_some_and(self.fits);
        let passage = Passage {
            line: sentence[0].line,
            points: coordinates(&folded(&text)).filter_map(|name| name.parse().ok()).collect(),
            move_like,
            words,
            is_mostly_moves: match (self.row_has_moves, self.game_has_moves) {
                (true, _) => move_like >= words.max(1),
                (false, true) => move_like > words.max(1),
                (false, false) => move_like > words.max(2),
            },
            is_numbered: is_numbered && !(self.game_has_moves && announces_end(&text)),
            has_run: sentence.windows(2).any(|pair| pair.iter().all(Token::is_move)),
            // After a point, the mark may be a glyph.
            is_question: text.ends_with(['?', '？'])
                && (words >= WORDS_PER_MOVE || sentence.last().is_some_and(Token::is_word)),
            leads: !self.game_has_moves,
            shares_row_with_moves: self.row_has_moves,
            follows_blank_line: self.follows_blank_line && !self.row_has_moves,
            precedes_moves: sequel.first().is_some_and(Token::is_move),
            text,
        };
        (passage, sentence.len())
    }
}

/// Counts the tokens within brackets too.
fn count(tokens: &[Token], counts: &dyn Fn(&Token) -> bool) -> usize {
    let within = |token: &Token| match &token.kind {
        TokenKind::Group(inner) => count(inner, counts),
        _ => counts(token).into(),
    };
    tokens.iter().map(within).sum()
}

/// Whether text has more words than moves.
pub(super) fn is_sentence(text: &str) -> bool {
    let kinds: Vec<TokenKind> = classify_all(text, false).collect();
    let words = kinds.iter().filter(|kind| matches!(kind, TokenKind::Word)).count();
    words
        > kinds
            .iter()
            .filter(|kind| matches!(kind, TokenKind::Move(_) | TokenKind::Garbled))
            .count()
}

fn leading_words(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    words.take(ENDING_WORDS).map(str::to_lowercase).collect()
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

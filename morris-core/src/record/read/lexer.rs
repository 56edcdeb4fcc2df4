//! Cuts lines into tokens.

use std::io::Read;

use super::scanner::Scanner;
use super::source::{LineSource, SourceLine};
use super::token::Token;
use super::{GAME_TOO_LONG, SizeLimits, tag_pair};
use crate::record::{WarningKind, is_blank};

/// The tokens of a line, and of as many more as it takes to close its brackets.
#[derive(Default)]
pub(super) struct TokenRow {
    pub tokens: Vec<Token>,
    /// How many of the tokens have been read.
    pub read: usize,
    pub line: u64,
    pub follows_blank_line: bool,
}

impl TokenRow {
    pub fn rest(&self) -> &[Token] {
        &self.tokens[self.read..]
    }
}

pub(super) struct Lexer<R> {
    pub source: LineSource<R>,
    held_back: Option<SourceLine>,
    scanner: Scanner,
}

impl<R: Read> Lexer<R> {
    pub fn new(input: R, limits: SizeLimits) -> Self {
        Self {
            source: LineSource::new(input, limits),
            held_back: None,
            scanner: Scanner::default(),
        }
    }

    /// The next row that has a token.
    pub fn next_row(&mut self) -> Option<TokenRow> {
        let (mut row, mut bytes) = (TokenRow::default(), 0);
        while self.scanner.tokens.is_empty() || self.scanner.is_open() {
            let was_open = self.scanner.is_open();
            let line = self.held_back.take().or_else(|| self.source.next_line());
            // A bracket left open must not swallow the next game.
            if was_open && line.as_ref().is_none_or(starts_with_tag) {
                self.held_back = line;
                self.scanner.fail_as_unclosed();
                break;
            }
            let line = line?;
            if !was_open {
                row.follows_blank_line = row.line != 0;
                (row.line, bytes) = (line.number, 0);
            }
            bytes += 1 + line.text.as_ref().map_or(0, String::len);
            self.scanner.line = line.number;
            match line.text {
                Ok(_) if bytes > self.source.limits.game_bytes => self.scanner.fail(GAME_TOO_LONG),
                Ok(text) => self.scanner.scan(&text),
                Err(error) => self.scanner.fail(error),
            }
            self.scanner.warnings.extend(line.is_first_legacy.then_some(WarningKind::Windows1252));
        }
        row.tokens = self.scanner.take_tokens(row.line);
        Some(row)
    }
}

fn starts_with_tag(line: &SourceLine) -> bool {
    let tag = line.text.as_ref().ok().and_then(|t| tag_pair::parse(t.trim_start_matches(is_blank)));
    tag.is_some_and(|(tag, _)| !tag.is_malformed)
}

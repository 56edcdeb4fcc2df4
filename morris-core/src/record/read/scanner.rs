//! The lexer's state within a row, and what it has learned about the game's style.

use std::mem;

use super::semicolon::{self, Sequel};
use super::token::{self, Number, Tag, Token, TokenKind};
use super::word::{self, fold};
use super::{MAX_NESTING, TOO_DEEP, tag_pair};
use crate::record::{ReadErrorKind, WarningKind, is_blank, tags};

#[derive(Default)]
pub(super) struct Scanner {
    pub line: u64,
    /// The tokens of the innermost open group, or of the row.
    pub tokens: Vec<Token>,
    pub warnings: Vec<WarningKind>,
    /// For each open group, its token and the tokens before it.
    groups: Vec<(Token, Vec<Token>)>,
    /// An open comment: its closing brace, and its token so far.
    comment: Option<(char, Token)>,
    /// The separators since the last token.
    gap: String,
    style: RecordStyle,
}

#[derive(Default)]
struct RecordStyle {
    has_tags: bool,
    past_tags: bool,
    numeric: bool,
    semicolons_separate: bool,
}

impl Scanner {
    pub fn is_open(&self) -> bool {
        self.comment.is_some() || !self.groups.is_empty()
    }

    /// Ends the row. Its warnings come last, so as not to hide what it starts with.
    pub fn take_tokens(&mut self, line: u64) -> Vec<Token> {
        let mut tokens = mem::take(&mut self.tokens);
        token::settle_by_neighbours(&mut tokens);
        let warnings = self.warnings.drain(..).map(|warning| TokenKind::Warning(warning.into()));
        tokens.extend(warnings.map(|kind| Token { kind, line, text: String::new() }));
        tokens
    }

    /// Drops whatever is open, and puts an error in its place.
    pub fn fail(&mut self, error: ReadErrorKind) {
        self.comment = None;
        if let Some((_, before)) = self.groups.drain(..).next() {
            self.tokens = before;
        }
        self.push(TokenKind::Error(error.into()), "");
    }

    pub fn fail_as_unclosed(&mut self) {
        let comment = self.comment.as_ref().map(|(_, token)| ('{', token.line));
        let group = self.groups.first().map(|(token, _)| ('(', token.line));
        if let Some((bracket, line)) = comment.or(group) {
            self.line = line;
            self.fail(ReadErrorKind::Unclosed(bracket));
        }
    }

    pub fn scan(&mut self, line: &str) {
        let mut rest = line.trim_start_matches(is_blank);
        self.gap = " ".into();
        if !self.is_open() {
            rest = &rest[self.scan_line_start(rest)..];
        }
        loop {
            rest = &rest[self.continue_comment(rest)..];
            let text = rest.trim_start_matches(word::is_separator);
            let gap = &rest[..rest.len() - text.len()];
            if gap.contains(" //") {
                self.push(TokenKind::Word, gap);
            } else {
                self.gap.push_str(gap);
            }
            let Some(first) = text.chars().next() else { break };
            rest = &text[self.scan_token(first, text)..];
        }
    }

    /// Like the other `scan_` methods, it returns the bytes that it has used.
    fn scan_line_start(&mut self, line: &str) -> usize {
        self.style.numeric |= word::starts_numeric_game(line);
        if let Some(text) = ["%", "#", "//"].iter().find_map(|mark| line.strip_prefix(mark)) {
            self.push(TokenKind::Comment(text.into()), line);
            line.len()
        } else if let Some((tag, length)) = tag_pair::bare_position(line) {
            self.push_tag(tag, &line[..length]);
            length
        } else {
            // The bullet of a list is no result or dash, and the mark of a quotation no arrow.
            let unquoted = line.trim_start_matches(['>', ' ']);
            let item = ["* ", "- "].iter().find_map(|bullet| unquoted.strip_prefix(bullet));
            line.len() - item.filter(|item| !item.trim().is_empty()).unwrap_or(unquoted).len()
        }
    }

    fn scan_token(&mut self, first: char, text: &str) -> usize {
        let (mark, rest) = text.split_at(first.len_utf8());
        match fold(first) {
            '{' => {
                let closer = if first == '{' { '}' } else { '｝' };
                self.comment = Some((closer, self.token(TokenKind::Comment(String::new()), mark)));
            }
            '(' if self.follows_eyes() => self.push(TokenKind::Word, mark),
            '(' if self.groups.len() == MAX_NESTING => {
                self.fail(TOO_DEEP);
                return text.len();
            }
            '(' => {
                let token = self.token(TokenKind::Group(Vec::new()), "(");
                self.groups.push((token, mem::take(&mut self.tokens)));
            }
            ')' => self.close_group(mark),
            '[' => return self.scan_square_brackets(text, rest),
            ';' => match self.semicolon_comment(rest) {
                Some(comment) => {
                    self.push(comment, text);
                    return text.len();
                }
                None => self.gap.push_str(mark),
            },
            _ => return self.scan_word(text),
        }
        mark.len()
    }

    fn scan_word(&mut self, text: &str) -> usize {
        let word = &text[..word::length(text)];
        let mut spelling = word;
        for kind in word::classify(word, self.style.numeric) {
            self.push(kind, mem::take(&mut spelling));
        }
        self.gap.push_str(spelling);
        self.style.past_tags = true;
        word.len()
    }

    fn scan_square_brackets(&mut self, text: &str, inside: &str) -> usize {
        if let Some((tag, length)) = self.groups.is_empty().then(|| tag_pair::parse(text)).flatten()
        {
            self.push_tag(tag, &text[..length]);
            return length;
        }
        let (kind, rest) = match inside.split_once(|letter| fold(letter) == ']') {
            Some((remark, rest)) if is_only_moves(remark) || is_pair_of_digits(remark) => {
                (TokenKind::Garbled, rest)
            }
            Some((remark, rest)) => (TokenKind::Comment(remark.into()), rest),
            None => (TokenKind::Error(ReadErrorKind::Unclosed('[').into()), ""),
        };
        self.push(kind, &text[..text.len() - rest.len()]);
        text.len() - rest.len()
    }

    fn continue_comment(&mut self, text: &str) -> usize {
        let Some((closer, mut token)) = self.comment.take() else { return 0 };
        let end = text.find(closer);
        let length = end.map_or(text.len(), |end| end + closer.len_utf8());
        let gap = mem::take(&mut self.gap);
        token.text.extend([&gap, &text[..length]]);
        if let TokenKind::Comment(comment) = &mut token.kind {
            comment.extend([&gap, &text[..end.unwrap_or(length)]]);
        }
        match end {
            Some(_) => self.tokens.push(token),
            None => self.comment = Some((closer, token)),
        }
        length
    }

    fn close_group(&mut self, mark: &str) {
        let Some((mut group, before)) = self.groups.pop() else {
            match self.tokens.last_mut().map(|token| &mut token.kind) {
                Some(TokenKind::Number(Number { dots: dots @ 0, .. })) => *dots = 1,
                _ => return self.push(TokenKind::Word, mark),
            }
            return self.gap.push_str(mark);
        };
        let mut inner = mem::replace(&mut self.tokens, before);
        if let Some(last) = inner.last_mut() {
            last.text.push_str(mem::take(&mut self.gap).trim_end());
        }
        if matches!(&inner[..], [Token { kind: TokenKind::Cross, .. }, victim] if victim.is_move())
        {
            self.tokens.append(&mut inner);
        } else if inner.len() == 2
            && inner.iter().all(|token| token.number().is_some())
            && is_pair_of_digits(&token::text_of(&inner))
        {
            group.text.extend([&token::text_of(&inner), ")"]);
            self.tokens.push(Token { kind: TokenKind::Garbled, ..group });
        } else {
            group.kind = TokenKind::Group(inner);
            self.tokens.push(group);
        }
    }

    /// Whether a bracket here is the mouth of a smiley.
    fn follows_eyes(&self) -> bool {
        let last = self.tokens.last().map_or("", |token| &token.text);
        [":", ":-"]
            .iter()
            .any(|eyes| self.gap.ends_with(eyes) || self.gap.is_empty() && last.ends_with(eyes))
    }

    /// The comment that a semicolon begins, or `None` if it only parts moves.
    fn semicolon_comment(&mut self, rest: &str) -> Option<TokenKind> {
        let RecordStyle { has_tags, numeric, semicolons_separate, .. } = self.style;
        if self.tokens.is_empty() || has_tags && !self.gap.is_empty() {
            return Some(TokenKind::Comment(rest.into()));
        }
        if !self.groups.is_empty() {
            return None;
        }
        let separates = match semicolon::sequel(rest, numeric) {
            Sequel::ProseWithMoves if !has_tags => false,
            Sequel::Prose | Sequel::ProseWithMoves => return Some(TokenKind::Comment(rest.into())),
            // With tags it is PGN, unless semicolons come one after another.
            Sequel::Moves => semicolons_separate || !has_tags || rest.contains(';'),
            Sequel::MoveThenProse => semicolons_separate,
        };
        self.style.semicolons_separate |= separates;
        (!separates).then(|| TokenKind::DoubtfulComment(rest.into()))
    }

    fn push_tag(&mut self, tag: Tag, text: &str) {
        if self.style.past_tags {
            self.style = RecordStyle::default();
        }
        self.style.has_tags = true;
        self.style.numeric |= tags::marks_playok(&tag.name, &tag.value);
        self.push(TokenKind::Tag(tag.into()), text);
    }

    fn push(&mut self, kind: TokenKind, text: &str) {
        let token = self.token(kind, text);
        self.tokens.push(token);
    }

    fn token(&mut self, kind: TokenKind, text: &str) -> Token {
        Token { kind, line: self.line, text: mem::take(&mut self.gap) + text }
    }
}

fn is_only_moves(text: &str) -> bool {
    let kinds: Vec<TokenKind> = word::classify_all(text, false).collect();
    kinds.iter().any(|kind| matches!(kind, TokenKind::Move(_) | TokenKind::Garbled))
        && !kinds.iter().any(|kind| matches!(kind, TokenKind::Word))
}

/// Other programs name a point by two numbers, as in `(2,8)`.
fn is_pair_of_digits(text: &str) -> bool {
    matches!(text.replace(' ', "").as_bytes(), [b'0'..=b'9', b',' | b';', b'0'..=b'9'])
}

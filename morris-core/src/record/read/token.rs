use crate::record::{GameResult, ReadErrorKind, WarningKind, one_line};
use crate::{Color, Move};

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: TokenKind,
    pub line: u64,
    /// As written, with the spaces and commas before it, in case it turns out to be prose.
    pub text: String,
}

#[derive(Clone, Debug)]
pub(super) enum TokenKind {
    Tag(Box<Tag>),
    Comment(String),
    /// A comment by the rules of PGN that may have been meant as moves, as in `d6; f4`.
    DoubtfulComment(String),
    /// What stands in round brackets: a variation or a remark.
    Group(Vec<Token>),
    Number(Number),
    Move(Move),
    /// A move in PlayOK's numbered points.
    NumericMove(Move),
    /// An arrow, or a dash that touches a point: the middle of a move, as in `d6 -> d5`.
    Dash,
    /// A dash between spaces, which may also part two moves or begin a remark.
    LooseDash,
    /// An `x` that is not inside a move, as in `g7 xb6`.
    Cross,
    Nag(u8),
    Result(GameResult),
    /// Shaped like a move, but not one: `d4`, `Nf3`, `(2,8)`.
    Garbled,
    Word,
    /// The side's name before a move.
    Label(Color),
    Warning(Box<WarningKind>),
    Error(Box<ReadErrorKind>),
}

#[derive(Clone, Debug)]
pub(super) struct Tag {
    pub name: String,
    pub value: String,
    pub is_malformed: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Number {
    pub value: u32,
    /// None, one, or the two or more that announce a move by Black.
    pub dots: usize,
}

impl Number {
    pub fn is_for_black(self) -> bool {
        self.dots > 1
    }
}

impl Token {
    pub fn is_move(&self) -> bool {
        matches!(self.kind, TokenKind::Move(_) | TokenKind::NumericMove(_))
    }

    /// The bytes of input that it covers.
    pub fn size(&self) -> usize {
        match &self.kind {
            TokenKind::Group(inner) => {
                self.text.len() + 1 + inner.iter().map(Self::size).sum::<usize>()
            }
            _ => self.text.len(),
        }
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, TokenKind::Word)
    }

    /// Whether it is a move in some notation: ours, a garbled one, or small numbers like `11-15`.
    pub fn is_move_like(&self) -> bool {
        let is_small =
            |digits: &str| matches!(digits.as_bytes(), [b'1'..=b'9'] | [b'1'..=b'9', b'0'..=b'9']);
        let is_numeric = || {
            self.text.trim_start_matches([',', ';', '|', ' ', '\t']).split(['-', 'x']).all(is_small)
        };
        self.is_move() || matches!(self.kind, TokenKind::Garbled) || self.is_word() && is_numeric()
    }

    pub fn number(&self) -> Option<Number> {
        if let TokenKind::Number(number) = self.kind { Some(number) } else { None }
    }
}

/// A bare number is a move number only before a move, and there `White:` is only a label.
pub(super) fn settle_by_neighbours(tokens: &mut [Token]) {
    let mut precedes_move = false;
    for token in tokens.iter_mut().rev() {
        let label =
            || match token.text.trim_start_matches([' ', '\t', ',', ';']).to_lowercase().as_str() {
                "white:" | "w:" => TokenKind::Label(Color::White),
                "black:" | "b:" => TokenKind::Label(Color::Black),
                _ => TokenKind::Word,
            };
        match token.kind {
            TokenKind::Number(Number { dots: 0, .. }) if !precedes_move => {
                token.kind = TokenKind::Word
            }
            TokenKind::Word if precedes_move => token.kind = label(),
            _ => {}
        }
        precedes_move = token.is_move();
    }
}

/// The text that `tokens` were made from.
pub(super) fn text_of(tokens: &[Token]) -> String {
    fn append(tokens: &[Token], text: &mut String) {
        for token in tokens {
            text.push_str(&token.text);
            if let TokenKind::Group(inner) = &token.kind {
                append(inner, text);
                text.push(')');
            }
        }
    }
    let mut text = String::new();
    append(tokens, &mut text);
    one_line(text.trim_start_matches([',', ';', ' ']))
}

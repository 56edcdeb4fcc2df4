//! Text that stands among the moves with no brackets around it.

use super::doubt::Confirmation;
use super::draft::{GameDraft, LastRead};
use super::lexer::TokenRow;
use super::prose::{self, Passage, RowContext};
use super::tag_pair;
use super::token::{Token, TokenKind};
use crate::record::problems::Warnings;
use crate::record::{ReadError, ReadErrorKind, WarningKind};
use crate::{Position, excerpt};

impl GameDraft {
    /// The loose text at the row's next token, and how many tokens it has.
    pub(super) fn passage(&self, row: &TokenRow, row_has_moves: bool) -> Option<(Passage, usize)> {
        let rest = row.rest();
        let game_has_moves = self.moves_read > 0;
        let unknown_start = self.start.is_none() && self.header.has_set_up();
        let context = RowContext {
            game_has_moves,
            follows_number: self.last == LastRead::Number,
            number_is_due: self.is_numbered
                && self.last != LastRead::Number
                && self.moves.plies().is_multiple_of(2),
            row_has_moves,
            follows_blank_line: row.follows_blank_line,
            fits: &|number| unknown_start || self.fits(number),
        };
        let is_sentence = match rest[0].kind {
            TokenKind::Word => true,
            TokenKind::Result(_) => self.start.is_none() && self.header.is_empty(),
            _ => !row_has_moves && context.opens_sentence(rest),
        };
        let (passage, length) = is_sentence.then(|| context.passage(rest))?;
        // The moves before a stray word are read first, so that its error has the right ply.
        let starts_with_notation = rest[0].is_move() || rest[0].number().is_some();
        (!(passage.is_mostly_moves && starts_with_notation)).then_some((passage, length))
    }

    pub(super) fn take_passage(
        &mut self,
        passage: &Passage,
        tokens: &[Token],
    ) -> Result<(), ReadError> {
        // The text may name the man that the last move takes.
        if !passage.is_question && !passage.points.is_empty() {
            self.moves.judge()?;
        }
        self.moves.judge_if_last()?;
        let weighed = if passage.is_mostly_moves {
            let stray = tokens.iter().find(|token| token.is_word()).unwrap_or(&tokens[0]);
            Err(self.moves.not_a_move(stray))
        } else {
            // Where tags promise a game, numbers in place of its moves are some other notation.
            if passage.leads && !self.header.is_empty() && passage.text.contains(char::is_numeric) {
                self.doubts.add(&passage.text, passage.line, Confirmation::Game);
            }
            let position = self.position();
            self.doubts.weigh(passage, position)
        };
        weighed.inspect_err(|_| _ = self.start.get_or_insert_default())?;
        let text = &passage.text;
        if passage.leads && tag_pair::holds_position(text) {
            let error = ReadError::new(passage.line, ReadErrorKind::PositionInText(excerpt(text)));
            self.stray_position.get_or_insert(error);
        }
        let settings =
            if passage.leads { &mut self.header.settings } else { &mut self.late_settings };
        settings.find_in(text, !passage.shares_row_with_moves, passage.line);
        self.moves.line.append_comment(text);
        self.warnings.add(passage.line, WarningKind::TextAsComment(excerpt(text)));
        self.resigner = prose::resigner(text).filter(|_| !passage.leads).or(self.resigner);
        self.last = LastRead::Sentence;
        Ok(())
    }

    /// The position so far. Before the moves, it is the start that the tags so far would give.
    fn position(&mut self) -> Position {
        if self.start.is_some() || !self.header.has_set_up() {
            return self.moves.position();
        }
        *self.early_set_up.get_or_insert_with(|| {
            let ignored = &mut Warnings::default();
            let rules = self.header.rules(self.given_rules, None, ignored);
            let opening = rules.and_then(|rules| self.header.opening(rules, ignored));
            opening.map(|game| *game.position()).unwrap_or_default()
        })
    }
}

//! One game while it is being read.

use std::ops::ControlFlow;

use super::doubt::{Confirmation, Doubts};
use super::header::{GivenRules, TagSection};
use super::lexer::TokenRow;
use super::movetext::{self, LineBuilder};
use super::other_rules::WrittenMoves;
use super::prose;
use super::settings::RuleSettings;
use super::token::{Number, Token, TokenKind};
use super::{GAME_TOO_LONG, SizeLimits};
use crate::record::problems::Warnings;
use crate::record::{GameResult, ReadError, ReadErrorKind, WarningKind, tags};
use crate::{Color, Game, Position, Rules, Setup, excerpt};

/// After a failure it keeps nothing more, and only looks for the end of the game.
pub(super) struct GameDraft {
    pub first_line: u64,
    pub last_line: u64,
    pub given_rules: GivenRules,
    pub header: TagSection,
    /// Known once the moves begin.
    pub start: Option<Position>,
    /// The moves that came with the start, and the position before them.
    pub opening: Game,
    pub moves: LineBuilder,
    pub written: WrittenMoves,
    /// The rules that the moves were read under, once they are known.
    pub rules: Option<Rules>,
    pub doubts: Doubts,
    /// The error for what may be the set-up, in text before the moves.
    pub stray_position: Option<ReadError>,
    /// The set-up, if text before the moves had to be weighed against it.
    pub early_set_up: Option<Position>,
    /// The settings that came after a move.
    pub late_settings: RuleSettings,
    pub result: Option<GameResult>,
    pub resigner: Option<Color>,
    pub warnings: Warnings,
    pub failure: Option<ReadError>,
    pub moves_read: usize,
    pub rows_of_moves: usize,
    pub is_numbered: bool,
    pub last: LastRead,
    bytes: usize,
    limits: SizeLimits,
}

/// What was read last, notes aside.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LastRead {
    Move,
    Number,
    Sentence,
}

impl GameDraft {
    pub fn new(
        given_rules: GivenRules,
        inherited: RuleSettings,
        line: u64,
        limits: SizeLimits,
    ) -> Self {
        Self {
            limits,
            first_line: line,
            last_line: line,
            given_rules,
            header: TagSection::inheriting(inherited),
            start: None,
            moves: LineBuilder::new(Position::default()),
            opening: Game::default(),
            written: WrittenMoves::default(),
            rules: None,
            doubts: Doubts::default(),
            stray_position: None,
            early_set_up: None,
            late_settings: RuleSettings::default(),
            result: None,
            resigner: None,
            warnings: Warnings::default(),
            failure: None,
            moves_read: 0,
            rows_of_moves: 0,
            is_numbered: false,
            last: LastRead::Move,
            bytes: 0,
        }
    }

    /// Reads the rest of a row, or breaks off where the game ends.
    pub fn read(&mut self, row: &mut TokenRow, game_per_line: &mut bool) -> ControlFlow<()> {
        let mut row_has_moves = false;
        while let Some(token) = row.rest().first() {
            let is_note = matches!(
                token.kind,
                TokenKind::Comment(_) | TokenKind::DoubtfulComment(_) | TokenKind::Warning(_)
            );
            if self.result.is_some() && !is_note {
                // The star of `g7 * b6` is no result.
                if token.is_move() {
                    self.attempt(&[], |draft| draft.moves.judge());
                }
                return ControlFlow::Break(());
            }
            if let Some((passage, length)) = self.passage(row, row_has_moves) {
                let sentence = &row.rest()[..length];
                self.attempt(sentence, |draft| draft.take_passage(&passage, sentence));
                row.read += length;
                continue;
            }
            if self.ends_before(row, game_per_line) {
                return ControlFlow::Break(());
            }
            self.take(row.rest());
            if token.is_move() {
                self.doubts.played(row.follows_blank_line);
            }
            if (token.is_move() || token.number().is_some()) && !row_has_moves {
                row_has_moves = true;
                self.rows_of_moves += 1;
            }
            row.read += 1;
        }
        if self.result.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn fits(&self, number: Number) -> bool {
        self.moves.numbering.fits(number, &self.moves.position(), self.moves.plies())
    }

    /// Takes the first of `tokens`.
    fn take(&mut self, tokens: &[Token]) {
        let token = &tokens[0];
        let is_movetext = token.is_move() || token.number().is_some();
        if self.start.is_none() && (is_movetext || matches!(token.kind, TokenKind::Garbled)) {
            self.attempt(&[], |draft| draft.begin_moves(tokens));
        }
        self.attempt(&tokens[..1], |draft| draft.interpret(token));
        self.written.push(&token.kind);
        match token.kind {
            TokenKind::Move(_) | TokenKind::NumericMove(_) => {
                self.moves_read += 1;
                (self.last, self.resigner) = (LastRead::Move, None);
            }
            TokenKind::Number(_) => (self.last, self.is_numbered) = (LastRead::Number, true),
            TokenKind::Result(result) => self.result = Some(result),
            _ => {}
        }
        // The tags of a failed game still belong to it, but none after its moves.
        if self.failure.is_some()
            && !matches!(token.kind, TokenKind::Tag(_) | TokenKind::Warning(_))
        {
            self.start.get_or_insert_default();
        }
    }

    fn interpret(&mut self, token: &Token) -> Result<(), ReadError> {
        match &token.kind {
            TokenKind::Tag(tag) => {
                // Text above the tags is no set-up.
                self.stray_position.take_if(|_| !tag.name.eq_ignore_ascii_case(tags::FEN));
                return self.header.add(tag, token.line, self.limits.tags, &mut self.warnings);
            }
            TokenKind::Warning(warning) => self.warnings.add(token.line, (**warning).clone()),
            // Brackets where a move is due hold no variation.
            TokenKind::Group(inner)
                if self.last == LastRead::Number && movetext::is_variation(inner) =>
            {
                return Err(self.moves.not_a_move(token));
            }
            _ => self.moves.feed(token, &mut self.warnings)?,
        }
        match &token.kind {
            TokenKind::Number(number) => return self.check_number(*number, token.line),
            TokenKind::Error(error) => return Err(ReadError::new(token.line, (**error).clone())),
            TokenKind::Comment(text) if self.start.is_none() => {
                self.header.settings.find_in(text, false, token.line);
            }
            TokenKind::DoubtfulComment(text) => {
                self.warnings.add(token.line, WarningKind::TextAsComment(excerpt(text.trim())));
                if self.result.is_none() && !prose::is_sentence(text) {
                    self.doubts.add(text.trim(), token.line, Confirmation::Result);
                }
            }
            TokenKind::Result(_) => self.doubts.dispel(Confirmation::Result),
            _ => {}
        }
        Ok(())
    }

    /// Settles the rules and the start, with a look at the first `tokens` of the moves.
    pub fn begin_moves(&mut self, tokens: &[Token]) -> Result<(), ReadError> {
        self.stray_position.take().map_or(Ok(()), Err)?;
        // The first move, or its number and the move.
        let numeric =
            tokens.iter().take(2).find(|token| matches!(token.kind, TokenKind::NumericMove(_)));
        let numeric_line = numeric.map(|token| token.line);
        let rules = *self.rules.insert(self.header.rules(
            self.given_rules,
            numeric_line,
            &mut self.warnings,
        )?);
        self.opening = self.header.opening(rules, &mut self.warnings)?;
        if let Some(first) = tokens.first()
            && first.number().is_some_and(|number| number.value == 1 && number.is_for_black())
            && !self.header.has_set_up()
            && let Ok(start) = Setup::new(rules).with_side_to_move(Color::Black).build()
        {
            self.opening = start.into();
            self.warnings.add(first.line, WarningKind::BlackBegins);
        }
        let start = *self.opening.position();
        self.start = Some(start);
        self.moves.start_from(start);
        Ok(())
    }

    fn check_number(&mut self, number: Number, line: u64) -> Result<(), ReadError> {
        let (position, plies) = (self.moves.position(), self.moves.plies());
        let numbering = self.moves.numbering;
        let fits = numbering.fits(number, &position, plies);
        let is_next = numbering.names(number, &position);
        // After a set-up, people count from anywhere.
        let is_free = plies == 0 && self.header.has_set_up();
        self.doubts.number(is_next && fits)?;
        // Black's move is missing, as in `1. d6 oops 2. d2` or `1. d6 (f4) 2. d2`.
        let is_bracketed =
            self.moves.line.plies.last().is_some_and(|ply| !ply.variations.is_empty());
        let skips_black = (!fits || is_bracketed && !is_next)
            && !number.is_for_black()
            && position.side_to_move() == Color::Black;
        let after_words = self.last == LastRead::Sentence && (!fits || plies == 1 && !is_next);
        if plies % 2 == 1 && (skips_black || after_words) {
            return Err(self.moves.error(line, ReadErrorKind::OutOfTurn(number.value)));
        }
        if plies == 0 && number.value > 1 && !is_free {
            return Err(ReadError::new(line, ReadErrorKind::LateStart(number.value)));
        }
        if !fits && !is_free {
            self.warnings.add(line, WarningKind::MoveNumber(number.value));
        }
        self.moves.numbering.advance(number, &position, plies);
        Ok(())
    }

    /// Runs a step that stores `tokens`, unless the game has failed or grown too long.
    pub fn attempt(
        &mut self,
        tokens: &[Token],
        step: impl FnOnce(&mut Self) -> Result<(), ReadError>,
    ) {
        if self.failure.is_none() {
            self.bytes += tokens.iter().map(Token::size).sum::<usize>();
            self.last_line = tokens.last().map_or(self.last_line, |token| token.line);
            self.failure = if self.bytes <= self.limits.game_bytes {
                step(self).err()
            } else {
                Some(ReadError::new(self.last_line, GAME_TOO_LONG))
            };
        }
    }
}

//! One game while it is being read.

use std::ops::ControlFlow;

use super::header::{GivenRules, Header};
use super::lexer::Row;
use super::movetext::LineBuilder;
use super::prose::{self, Context};
use super::token::{Kind, Number, Token, text_of};
use super::{GAME_TOO_LONG, MAX_GAME_BYTES};
use crate::record::problems::Warnings;
use crate::record::{GameResult, ReadError, ReadErrorKind, WarningKind, tags};
use crate::{Color, Position, Setup, excerpt};

/// After a failure it keeps nothing more, and only looks for the end of the game.
pub(super) struct Draft {
    pub first_line: u64,
    pub last_line: u64,
    pub given_rules: GivenRules,
    pub header: Header,
    /// Known once the moves begin.
    pub start: Option<Position>,
    pub moves: LineBuilder,
    pub result: Option<GameResult>,
    pub resigner: Option<Color>,
    pub warnings: Warnings,
    pub failure: Option<ReadError>,
    pub moves_read: usize,
    pub rows_of_moves: usize,
    pub is_numbered: bool,
    last: Last,
    bytes: usize,
}

/// What was read last, notes aside.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Move,
    Number,
    Sentence,
}

impl Draft {
    pub fn new(given_rules: GivenRules, line: u64) -> Self {
        Self {
            first_line: line,
            last_line: line,
            given_rules,
            header: Header::default(),
            start: None,
            moves: LineBuilder::new(Position::default()),
            result: None,
            resigner: None,
            warnings: Warnings::default(),
            failure: None,
            moves_read: 0,
            rows_of_moves: 0,
            is_numbered: false,
            last: Last::Move,
            bytes: 0,
        }
    }

    /// Reads the rest of a row, or breaks off where the game ends.
    pub fn read(&mut self, row: &mut Row, game_per_line: &mut bool) -> ControlFlow<()> {
        let mut row_has_moves = false;
        while let Some(token) = row.rest().first() {
            let is_note = matches!(token.kind, Kind::Comment(_) | Kind::Warning(_));
            if self.result.is_some() && !is_note {
                return ControlFlow::Break(());
            }
            if let Some((length, hides_moves)) = self.sentence(row, row_has_moves) {
                let sentence = &row.rest()[..length];
                self.attempt(sentence, |draft| draft.take_sentence(sentence, hides_moves));
                row.read += length;
                continue;
            }
            if self.ends_before(row, game_per_line) {
                return ControlFlow::Break(());
            }
            self.take(row.rest());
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

    /// The length of the sentence at the row's next token, and whether it is rather moves.
    fn sentence(&self, row: &Row, row_has_moves: bool) -> Option<(usize, bool)> {
        let rest = row.rest();
        let game_has_moves = self.moves_read > 0;
        let unknown_start = self.start.is_none() && self.header.has(tags::FEN);
        let context = Context {
            game_has_moves,
            game_is_numbered: self.is_numbered,
            number_is_due: self.is_numbered
                && self.last != Last::Number
                && self.moves.plies().is_multiple_of(2),
            row_has_moves,
            follows_blank_line: row.follows_blank_line,
            fits: &|number| unknown_start || self.fits(number),
        };
        let is_sentence = match rest[0].kind {
            Kind::Word => true,
            Kind::Result(_) => self.start.is_none() && self.header.is_empty(),
            _ => !row_has_moves && context.opens_sentence(rest),
        };
        let length = is_sentence.then(|| context.sentence_length(rest))?;
        let hides_moves = context.hides_moves(&rest[..length]);
        // The moves before a stray word are read first, so that its error has the right ply.
        let starts_with_notation = rest[0].is_move() || rest[0].number().is_some();
        (!(hides_moves && starts_with_notation)).then_some((length, hides_moves))
    }

    fn take_sentence(&mut self, sentence: &[Token], hides_moves: bool) -> Result<(), ReadError> {
        self.moves.judge()?;
        if hides_moves {
            let stray = sentence.iter().find(|token| token.is_word()).unwrap_or(&sentence[0]);
            let error = self.moves.not_a_move(stray);
            self.start.get_or_insert_default();
            return Err(error);
        }
        let text = text_of(sentence);
        self.moves.line.append_comment(&text);
        self.warnings.add(sentence[0].line, WarningKind::TextAsComment(excerpt(&text)));
        self.resigner = prose::resigner(&text).filter(|_| self.moves_read > 0).or(self.resigner);
        self.last = Last::Sentence;
        Ok(())
    }

    /// Takes the first of `tokens`.
    fn take(&mut self, tokens: &[Token]) {
        let token = &tokens[0];
        let is_movetext = token.is_move() || token.number().is_some();
        if self.start.is_none() && (is_movetext || matches!(token.kind, Kind::Garbled)) {
            self.attempt(&[], |draft| draft.begin_moves(tokens));
        }
        self.attempt(&tokens[..1], |draft| draft.interpret(token));
        match token.kind {
            Kind::Move(_) | Kind::NumericMove(_) => {
                self.moves_read += 1;
                (self.last, self.resigner) = (Last::Move, None);
            }
            Kind::Number(_) => (self.last, self.is_numbered) = (Last::Number, true),
            Kind::Result(result) => self.result = Some(result),
            _ => {}
        }
        // The tags of a failed game still belong to it, but none after its moves.
        if self.failure.is_some() && !matches!(token.kind, Kind::Tag(_) | Kind::Warning(_)) {
            self.start.get_or_insert_default();
        }
    }

    fn interpret(&mut self, token: &Token) -> Result<(), ReadError> {
        match &token.kind {
            Kind::Tag(tag) => return self.header.add(tag, token.line, &mut self.warnings),
            Kind::Warning(warning) => self.warnings.add(token.line, (**warning).clone()),
            _ => self.moves.feed(token, &mut self.warnings)?,
        }
        match &token.kind {
            Kind::Number(number) => self.check_number(*number, token.line),
            Kind::Error(error) => Err(ReadError::new(token.line, (**error).clone())),
            _ => Ok(()),
        }
    }

    /// Settles the rules and the start, with a look at the first `tokens` of the moves.
    pub fn begin_moves(&mut self, tokens: &[Token]) -> Result<(), ReadError> {
        let numeric =
            tokens.iter().take(2).find(|token| matches!(token.kind, Kind::NumericMove(_)));
        let numeric_line = numeric.map(|token| token.line);
        let mut start = self.header.start(self.given_rules, numeric_line, &mut self.warnings)?;
        if let Some(first) = tokens.first()
            && first.number().is_some_and(|number| number.value == 1 && number.is_for_black())
            && !self.header.has(tags::FEN)
        {
            start = Setup::from(start).with_side_to_move(Color::Black).build().unwrap_or(start);
            self.warnings.add(first.line, WarningKind::BlackBegins);
        }
        self.start = Some(start);
        self.moves.start_from(start);
        Ok(())
    }

    fn check_number(&mut self, number: Number, line: u64) -> Result<(), ReadError> {
        let (position, plies) = (self.moves.position(), self.moves.plies());
        let numbering = self.moves.numbering;
        let fits = numbering.fits(number, &position, plies);
        // Words stand where Black's move should be, as in `1. d6 oops 2. d2`.
        if self.last == Last::Sentence
            && plies % 2 == 1
            && (!fits || plies == 1 && !numbering.names(number, &position))
        {
            return Err(self.moves.error(line, ReadErrorKind::OutOfTurn(number.value)));
        }
        // After a set-up, people count from anywhere.
        if !fits && (plies > 0 || !self.header.has(tags::FEN)) {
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
            self.failure = match self.bytes {
                ..=MAX_GAME_BYTES => step(self).err(),
                _ => Some(ReadError::new(self.last_line, GAME_TOO_LONG)),
            };
        }
    }
}

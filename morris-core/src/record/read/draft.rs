//! One game while it is being read.

use std::ops::ControlFlow;

use super::doubt::{Doubts, Proof};
use super::header::{GivenRules, Header};
use super::lexer::Row;
use super::movetext::{self, LineBuilder};
use super::other_rules::WrittenMoves;
use super::prose::{self, Context, Passage};
use super::settings::Settings;
use super::token::{Kind, Number, Token};
use super::{GAME_TOO_LONG, MAX_GAME_BYTES};
use crate::record::problems::Warnings;
use crate::record::{GameResult, ReadError, ReadErrorKind, WarningKind};
use crate::{Color, Game, Position, Rules, Setup, excerpt};

/// After a failure it keeps nothing more, and only looks for the end of the game.
pub(super) struct Draft {
    pub first_line: u64,
    pub last_line: u64,
    pub given_rules: GivenRules,
    pub header: Header,
    /// Known once the moves begin.
    pub start: Option<Position>,
    /// The moves that came with the start, and the position before them.
    pub opening: Game,
    pub moves: LineBuilder,
    pub written: WrittenMoves,
    /// The rules that the moves were read under, once they are known.
    pub rules: Option<Rules>,
    pub doubts: Doubts,
    /// The settings that came after a move.
    pub late_settings: Settings,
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
    pub fn new(given_rules: GivenRules, inherited: Settings, line: u64) -> Self {
        Self {
            first_line: line,
            last_line: line,
            given_rules,
            header: Header::inheriting(inherited),
            start: None,
            moves: LineBuilder::new(Position::default()),
            opening: Game::default(),
            written: WrittenMoves::default(),
            rules: None,
            doubts: Doubts::default(),
            late_settings: Settings::default(),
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
            let is_note = matches!(
                token.kind,
                Kind::Comment(_) | Kind::DoubtfulComment(_) | Kind::Warning(_)
            );
            if self.result.is_some() && !is_note {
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

    /// The loose text at the row's next token, and how many tokens it has.
    fn passage(&self, row: &Row, row_has_moves: bool) -> Option<(Passage, usize)> {
        let rest = row.rest();
        let game_has_moves = self.moves_read > 0;
        let unknown_start = self.start.is_none() && self.header.has_set_up();
        let context = Context {
            game_has_moves,
            follows_number: self.last == Last::Number,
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
        let (passage, length) = is_sentence.then(|| context.passage(rest))?;
        // The moves before a stray word are read first, so that its error has the right ply.
        let starts_with_notation = rest[0].is_move() || rest[0].number().is_some();
        (!(passage.is_mostly_moves && starts_with_notation)).then_some((passage, length))
    }

    fn take_passage(&mut self, passage: &Passage, tokens: &[Token]) -> Result<(), ReadError> {
        // The text may name the man that the last move takes.
        if passage.shares_row_with_moves && !passage.points.is_empty() {
            self.moves.judge()?;
        }
        self.moves.judge_if_last()?;
        let weighed = if passage.is_mostly_moves {
            let stray = tokens.iter().find(|token| token.is_word()).unwrap_or(&tokens[0]);
            Err(self.moves.not_a_move(stray))
        } else {
            let position =
                if passage.points.is_empty() { self.moves.position() } else { self.position() };
            self.doubts.weigh(passage, position)
        };
        weighed.inspect_err(|_| _ = self.start.get_or_insert_default())?;
        let text = &passage.text;
        let settings =
            if passage.leads { &mut self.header.settings } else { &mut self.late_settings };
        settings.find_in(text, !passage.shares_row_with_moves, passage.line);
        self.moves.line.append_comment(text);
        self.warnings.add(passage.line, WarningKind::TextAsComment(excerpt(text)));
        self.resigner = prose::resigner(text).filter(|_| !passage.leads).or(self.resigner);
        self.last = Last::Sentence;
        Ok(())
    }

    /// The position so far. Before the moves, it is the start that the tags so far would give.
    fn position(&self) -> Position {
        let ignored = &mut Warnings::default();
        let opening = self.start.is_none().then(|| {
            self.header.opening(self.header.rules(self.given_rules, None, ignored)?, ignored)
        });
        opening.and_then(Result::ok).map_or(self.moves.position(), |game| *game.position())
    }

    /// Takes the first of `tokens`.
    fn take(&mut self, tokens: &[Token]) {
        let token = &tokens[0];
        let is_movetext = token.is_move() || token.number().is_some();
        if self.start.is_none() && (is_movetext || matches!(token.kind, Kind::Garbled)) {
            self.attempt(&[], |draft| draft.begin_moves(tokens));
        }
        self.attempt(&tokens[..1], |draft| draft.interpret(token));
        self.written.push(&token.kind);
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
            // Brackets where a move is due hold no variation.
            Kind::Group(inner) if self.last == Last::Number && movetext::is_variation(inner) => {
                return Err(self.moves.not_a_move(token));
            }
            _ => self.moves.feed(token, &mut self.warnings)?,
        }
        match &token.kind {
            Kind::Number(number) => return self.check_number(*number, token.line),
            Kind::Error(error) => return Err(ReadError::new(token.line, (**error).clone())),
            Kind::Comment(text) if self.start.is_none() => {
                self.header.settings.find_in(text, false, token.line);
            }
            Kind::DoubtfulComment(text) => {
                self.warnings.add(token.line, WarningKind::TextAsComment(excerpt(text.trim())));
                if self.result.is_none() && !prose::is_sentence(text) {
                    self.doubts.add(text.trim(), token.line, Proof::Result);
                }
            }
            Kind::Result(_) => self.doubts.dispel(Proof::Result),
            _ => {}
        }
        Ok(())
    }

    /// Settles the rules and the start, with a look at the first `tokens` of the moves.
    pub fn begin_moves(&mut self, tokens: &[Token]) -> Result<(), ReadError> {
        let numeric =
            tokens.iter().take(2).find(|token| matches!(token.kind, Kind::NumericMove(_)));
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
        // Black's move is missing, as in `1. d6 oops 2. d2`, so each side would get the other's.
        let skips_black =
            !fits && !number.is_for_black() && position.side_to_move() == Color::Black;
        let after_words = self.last == Last::Sentence && (!fits || plies == 1 && !is_next);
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
            self.failure = match self.bytes {
                ..=MAX_GAME_BYTES => step(self).err(),
                _ => Some(ReadError::new(self.last_line, GAME_TOO_LONG)),
            };
        }
    }
}

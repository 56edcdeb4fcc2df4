//! Builds a line of legal moves from tokens.

use super::numbering::Numbering;
use super::token::{Token, TokenKind, text_of};
use crate::record::problems::Warnings;
use crate::record::{Line, Ply, ReadError, ReadErrorKind, WarningKind};
use crate::{Color, IllegalMove, Move, Position, excerpt};

pub(super) struct LineBuilder {
    pub line: Line,
    pub numbering: Numbering,
    /// The position before the last move that was judged, and the one after it.
    before: Position,
    now: Position,
    /// The input line of the last move, while more of it may follow, as in `g7 xb6`.
    unjudged: Option<u64>,
    joint: Option<Joint>,
    /// The first two moves had a dash between them, so others may have too.
    dashes_separate: bool,
    /// The side last named since a move number.
    label: Option<Color>,
    /// A move that lacks its capture, which only the last move of a game may, and its error.
    pub unfinished: Option<(Move, ReadError)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Joint {
    Dash,
    LooseDash,
    Cross,
}

impl LineBuilder {
    pub fn new(start: Position) -> Self {
        let (line, numbering) = Default::default();
        Self {
            line,
            numbering,
            before: start,
            now: start,
            unjudged: None,
            joint: None,
            dashes_separate: false,
            label: None,
            unfinished: None,
        }
    }

    /// Sets the start of a line that has no move yet.
    pub fn start_from(&mut self, start: Position) {
        (self.before, self.now) = (start, start);
    }

    pub fn plies(&self) -> usize {
        self.line.plies.len()
    }

    /// The position after the moves so far. A move that is not whole or legal counts as unmade.
    pub fn position(&self) -> Position {
        let unjudged = self.line.plies.last().filter(|_| self.unjudged.is_some());
        unjudged.and_then(|ply| self.now.after(ply.played).ok()).unwrap_or(self.now)
    }

    /// Takes a move, a part of one or a note. Other tokens only complete the last move.
    pub fn feed(&mut self, token: &Token, warnings: &mut Warnings) -> Result<(), ReadError> {
        match &token.kind {
            TokenKind::Move(mv) | TokenKind::NumericMove(mv) => return self.add_move(*mv, token),
            TokenKind::Dash if self.unjudged.is_some() => {
                self.joint = self.joint.or(Some(Joint::Dash))
            }
            TokenKind::LooseDash => self.joint = self.joint.or(Some(Joint::LooseDash)),
            TokenKind::Cross if self.unjudged.is_some() => self.joint = Some(Joint::Cross),
            TokenKind::Label(side) => {
                self.judge()?;
                self.label = Some(*side);
            }
            TokenKind::Number(_) => {
                self.judge()?;
                self.label = None;
            }
            TokenKind::Nag(nag) => {
                if let Some(ply) = self.line.plies.last_mut() {
                    ply.nags.push(*nag);
                }
            }
            TokenKind::Comment(text) | TokenKind::DoubtfulComment(text) => {
                self.line.append_comment(text)
            }
            TokenKind::Group(tokens) if self.plies() > 0 && is_variation(tokens) => {
                self.judge()?;
                self.add_variation(tokens, warnings);
            }
            TokenKind::Group(tokens) if !is_variation(tokens) => {
                self.line.append_comment(&text_of(tokens))
            }
            TokenKind::Garbled | TokenKind::Cross | TokenKind::Group(_) => {
                self.judge()?;
                return Err(self.not_a_move(token));
            }
            _ => self.judge_if_last()?,
        }
        Ok(())
    }

    /// Checks the last move, now that it is complete, and drops it if it is illegal.
    pub fn judge(&mut self) -> Result<(), ReadError> {
        self.judge_if_last()?;
        self.unfinished.take().map_or(Ok(()), |(_, error)| Err(error))
    }

    /// As `judge`, where the game may end. A move that lacks only its capture is then `unfinished`.
    pub fn judge_if_last(&mut self) -> Result<(), ReadError> {
        let joint = self.joint.take();
        let (Some(line), Some(ply)) = (self.unjudged.take(), self.line.plies.last()) else {
            return Ok(());
        };
        let kind = match self.now.after(ply.played) {
            _ if joint == Some(Joint::Cross) => ReadErrorKind::NotAMove(format!("{}x", ply.played)),
            _ if joint == Some(Joint::Dash) => ReadErrorKind::NotAMove(format!("{}-", ply.played)),
            Ok(next) => {
                (self.before, self.now) = (self.now, next);
                return Ok(());
            }
            Err(rule) => ReadErrorKind::IllegalMove(ply.played, rule),
        };
        let dropped = self.line.plies.pop();
        let error = self.error(line, kind.clone());
        use IllegalMove::{MustCapture, MustCaptureTwo};
        let ReadErrorKind::IllegalMove(mv, MustCapture(_) | MustCaptureTwo(_)) = kind else {
            return Err(error);
        };
        dropped
            .iter()
            .flat_map(|ply| &ply.comments)
            .for_each(|text| self.line.append_comment(text));
        self.unfinished = Some((mv, error));
        Ok(())
    }

    /// An error about the next ply.
    pub fn error(&self, line: u64, kind: ReadErrorKind) -> ReadError {
        ReadError::new(line, kind).at_ply(self.plies() + 1)
    }

    pub fn not_a_move(&self, token: &Token) -> ReadError {
        let text = text_of(std::slice::from_ref(token));
        self.error(token.line, ReadErrorKind::NotAMove(excerpt(&text)))
    }

    fn add_move(&mut self, mv: Move, token: &Token) -> Result<(), ReadError> {
        let is_first_pair = self.plies() == 1 && self.now.men(self.now.side_to_move()).is_empty();
        self.dashes_separate |= is_first_pair && self.joint == Some(Joint::LooseDash);
        if let Some(ply) = self.line.plies.last_mut().filter(|_| self.unjudged.is_some())
            && let Some(joint) = self.joint
        {
            let lifts_a_man =
                self.now.men(self.now.side_to_move()).contains(ply.played.destination());
            let separates = joint == Joint::LooseDash && self.dashes_separate && !lifts_a_man;
            if let Some(whole) = join(ply.played, joint, mv).filter(|_| !separates) {
                (ply.played, self.joint) = (whole, None);
                return Ok(());
            }
        }
        self.judge()?;
        if let Some(side) = self.label.filter(|&side| side != self.now.side_to_move()) {
            return Err(self.error(token.line, ReadErrorKind::WrongSide(side)));
        }
        self.line.plies.push(Ply::new(mv));
        self.unjudged = Some(token.line);
        Ok(())
    }

    /// From the point where a variation goes wrong, it is kept as text.
    fn add_variation(&mut self, tokens: &[Token], warnings: &mut Warnings) {
        let mut branch = Self { numbering: self.numbering, ..Self::new(self.before) };
        // For each move, the token that it starts at.
        let mut starts = Vec::new();
        let mut read = 0;
        let fed = tokens.iter().try_for_each(|token| {
            branch.feed_variation(token, warnings)?;
            let is_numbered = read > 0 && tokens[read - 1].number().is_some();
            starts.resize(branch.plies(), read - usize::from(is_numbered));
            read += 1;
            Ok(())
        });
        if let Err(error) = fed.and_then(|()| branch.judge()) {
            warnings.add(error.line(), WarningKind::BrokenVariation(error.kind().clone()));
            if branch.plies() == 0 {
                return self.line.append_comment(&text_of(tokens));
            }
            let from = starts.get(branch.plies()).copied().unwrap_or(read);
            branch.line.append_comment(&text_of(&tokens[from..]));
        }
        if let Some(ply) = self.line.plies.last_mut() {
            ply.variations.push(branch.line);
        }
    }

    fn feed_variation(&mut self, token: &Token, warnings: &mut Warnings) -> Result<(), ReadError> {
        self.feed(token, warnings)?;
        match token.kind {
            TokenKind::Number(number) if !self.numbering.names(number, &self.now) => {
                return Err(self.error(token.line, ReadErrorKind::OutOfTurn(number.value)));
            }
            TokenKind::Result(result) => {
                self.judge()?;
                self.line.append_comment(&result.to_string());
            }
            _ => {}
        }
        Ok(())
    }
}

/// Moves with no words among them. Anything else in brackets is a remark.
pub(super) fn is_variation(tokens: &[Token]) -> bool {
    let is_text = |token: &Token| matches!(token.kind, TokenKind::Word | TokenKind::Error(_));
    tokens.iter().any(Token::is_move) && !tokens.iter().any(is_text)
}

/// The one move that two parts make, if they do.
fn join(first: Move, joint: Joint, second: Move) -> Option<Move> {
    let mut points = [second.destination()].into_iter().chain(second.captures_in_order());
    let start = match joint {
        _ if second.origin().is_some() => return None,
        Joint::Cross => first,
        _ if first.origin().is_some() || first.is_capture() => return None,
        Joint::Dash | Joint::LooseDash => Move::shift(first.destination(), points.next()?),
    };
    points.try_fold(start, |mv, victim| {
        (mv.captures_in_order().count() < 2).then(|| mv.also_taking(victim))
    })
}

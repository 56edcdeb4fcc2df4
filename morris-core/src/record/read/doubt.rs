//! Keeps text that may be part of the game from passing as a comment.
//!
//! A remark may name points. If they spell the game's next moves, it is in doubt, and the game is
//! refused unless what follows shows that no move is missing.

use super::prose::{Passage, WORDS_PER_MOVE};
use crate::record::{ReadError, ReadErrorKind};
use crate::{Point, Position, excerpt};

/// So many moves outside sentences are a game, whatever follows them.
const MOST_TERSE_PLIES: usize = 2;

/// What shows that text was only a remark. The right move number always does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Confirmation {
    MoveNumber,
    /// A first move or a set-up, beside a title.
    Game,
    /// A blank line and then the first move, after a title that names a point.
    BlankLine,
    /// The result, after a comment that PGN allows.
    Result,
}

#[derive(Default)]
pub(super) struct Doubts {
    open: Option<(ReadError, Confirmation)>,
    /// Where the moves named since the last real one would lead.
    imagined: Option<Position>,
    terse_plies: usize,
}

impl Doubts {
    /// Weighs loose text that stands where `position` has arisen.
    pub fn weigh(&mut self, passage: &Passage, position: Position) -> Result<(), ReadError> {
        let (plies, reached) = spelled(&passage.points, self.imagined.unwrap_or(position));
        let plies = plies.min(passage.move_like);
        let goes_on = plies > 0 && self.imagined.replace(reached).is_some();
        let is_sentence =
            passage.words >= WORDS_PER_MOVE * plies && (plies < 2 || !passage.has_run);
        let is_aside = plies == 1 && passage.follows_blank_line && !passage.leads;
        let confirmation = if passage.is_question {
            None
        } else if goes_on || plies > 0 && (passage.shares_row_with_moves || passage.precedes_moves)
        {
            Some(Confirmation::MoveNumber)
        } else if passage.is_numbered {
            let is_title = passage.leads && passage.move_like == 0;
            Some(if is_title { Confirmation::Game } else { Confirmation::MoveNumber })
        } else if is_sentence || is_aside {
            None
        } else {
            Some(if passage.leads && plies == 1 {
                Confirmation::BlankLine
            } else {
                Confirmation::MoveNumber
            })
        };
        if let Some(confirmation) = confirmation {
            self.add(&passage.text, passage.line, confirmation);
        }
        self.terse_plies += match passage.words {
            0 => passage.move_like,
            _ if confirmation.is_none() || is_sentence => 0,
            _ => plies,
        };
        if self.terse_plies > MOST_TERSE_PLIES {
            self.add(&passage.text, passage.line, Confirmation::MoveNumber);
            return self.check();
        }
        Ok(())
    }

    pub fn add(&mut self, text: &str, line: u64, confirmation: Confirmation) {
        let error = ReadError::new(line, ReadErrorKind::MovesInText(excerpt(text)));
        // Any other confirmation asks for more than a game does.
        if confirmation != Confirmation::Game {
            self.dispel(Confirmation::Game);
        }
        let (_, needed) = self.open.get_or_insert((error, confirmation));
        if ![*needed, Confirmation::Game].contains(&confirmation) {
            *needed = Confirmation::MoveNumber;
        }
    }

    /// Takes note of a move number, which names the next move or does not.
    pub fn number(&mut self, is_next: bool) -> Result<(), ReadError> {
        self.open.take_if(|(_, needed)| is_next || *needed == Confirmation::Game);
        self.check()
    }

    pub fn played(&mut self, follows_blank_line: bool) {
        (self.imagined, self.terse_plies) = (None, 0);
        self.dispel(Confirmation::Game);
        if follows_blank_line {
            self.dispel(Confirmation::BlankLine);
        }
    }

    pub fn dispel(&mut self, confirmation: Confirmation) {
        self.open.take_if(|(_, needed)| *needed == confirmation);
    }

    /// Fails if any text is still in doubt.
    pub fn check(&self) -> Result<(), ReadError> {
        self.open.as_ref().map_or(Ok(()), |(error, _)| Err(error.clone()))
    }
}

/// How many legal moves the first of `points` spell from `position`, and where they lead.
fn spelled(mut points: &[Point], mut position: Position) -> (usize, Position) {
    let mut plies = 0;
    while !points.is_empty() {
        let matches = position.legal_moves().into_iter().filter_map(|mv| {
            let path: Vec<Point> = mv.origin().into_iter().chain([mv.destination()]).collect();
            let after = points.strip_prefix(&path[..])?;
            let taken = after.iter().take_while(|&&point| mv.captures().contains(point)).count();
            Some((mv, path.len() + taken))
        });
        let Some((mv, length)) = matches.max_by_key(|&(_, length)| length) else { break };
        (plies, points, position) = (plies + 1, &points[length..], position.after_unchecked(mv));
    }
    (plies, position)
}

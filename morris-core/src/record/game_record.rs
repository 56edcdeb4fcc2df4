use std::str::FromStr;

use super::line::push_comment;
use super::{GameResult, Line, Ply, ReadError, ReadErrorKind, Reader, tags};
use crate::{IllegalMove, Move, Position, Rules, excerpt};

/// A game with its tags and notes. Every move in it is legal. It prints as PGN.
///
/// Where a method takes a `ply`, that is an index into the main line, from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(super) tags: Vec<(String, String)>,
    pub(super) start: Position,
    pub(super) main_line: Line,
    pub(super) result: GameResult,
}

/// Why a [`Record`] refused a change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The name is not a letter followed by letters, digits, `_` and `-`.
    #[error("{0:?} cannot be the name of a tag")]
    BadTagName(String),
    /// The tag is written from the record's rules, start or result.
    #[error("the tag {0} is written from the game itself, and cannot be set")]
    DerivedTag(String),
    /// The main line has no move with this index.
    #[error("the main line has no move with index {0}")]
    NoSuchPly(usize),
    /// A move breaks a rule.
    #[error("{0} is illegal: {1}")]
    IllegalMove(Move, IllegalMove),
    /// The game has other rules than the record, or another start.
    #[error("the game does not begin as the record does")]
    OtherStart,
    /// The variation would pass the [limit](Reader#limits) of the reader.
    #[error("variations may nest {} deep at most", super::MAX_NESTING)]
    TooDeep,
}

impl EditError {
    pub(super) fn check_moves(start: Position, moves: &[Move]) -> Result<(), Self> {
        let play = |position: Position, &mv| {
            position.after(mv).map_err(|rule| Self::IllegalMove(mv, rule))
        };
        moves.iter().try_fold(start, play).map(drop)
    }
}

impl Record {
    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.start.rules()
    }

    /// The position that the game began from.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The moves played, with their notes.
    pub fn main_line(&self) -> &Line {
        &self.main_line
    }

    /// The result as stated, which may come from outside the board, as a loss on time does.
    pub fn result(&self) -> GameResult {
        self.result
    }

    /// States the result. The tag `Termination` is the place for its reason.
    pub fn set_result(&mut self, result: GameResult) {
        self.result = result;
    }

    /// The names and values of the tags, in order, but for those that give the format version, the
    /// rules, the start and the result.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> + Clone {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value of one of the [`tags`](Self::tags). Names match in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Adds or replaces a tag. Line breaks and other control characters become spaces.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), EditError> {
        if !tags::is_name(name) {
            return Err(EditError::BadTagName(excerpt(name)));
        }
        if tags::is_among(name, &tags::DERIVED) {
            return Err(EditError::DerivedTag(name.to_owned()));
        }
        match self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = tags::printable(value),
            None => {
                // PGN puts its roster before all other tags.
                let is_earlier = |(known, _): &&(String, String)| {
                    tags::is_among(known, &tags::ROSTER) || !tags::is_among(name, &tags::ROSTER)
                };
                let place = self.tags.iter().take_while(is_earlier).count();
                self.tags.insert(place, (name.to_owned(), tags::printable(value)));
            }
        }
        Ok(())
    }

    /// Removes one of the [`tags`](Self::tags), if it is there.
    pub fn remove_tag(&mut self, name: &str) {
        self.tags.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
    }

    /// Adds a comment before the first move, as [`add_comment`](Self::add_comment) does after one.
    pub fn add_introduction(&mut self, text: &str) {
        push_comment(&mut self.main_line.introduction, text);
    }

    /// Adds a comment after a move. Any text is safe; each run of white space becomes one space.
    pub fn add_comment(&mut self, ply: usize, text: &str) -> Result<(), EditError> {
        push_comment(&mut self.ply_mut(ply)?.comments, text);
        Ok(())
    }

    /// Adds one of the [glyphs](Ply::nags) to a move, unless it has it already.
    pub fn add_nag(&mut self, ply: usize, nag: u8) -> Result<(), EditError> {
        let nags = &mut self.ply_mut(ply)?.nags;
        if !nags.contains(&nag) {
            nags.push(nag);
        }
        Ok(())
    }

    /// Adds a line that could have been played in place of a move. An empty one adds nothing.
    pub fn add_variation(&mut self, ply: usize, moves: &[Move]) -> Result<(), EditError> {
        let before = self.main_line.moves().take(ply);
        let before = before.fold(self.start, |position, mv| position.after_unchecked(mv));
        let variations = &mut self.ply_mut(ply)?.variations;
        EditError::check_moves(before, moves)?;
        variations.extend((!moves.is_empty()).then(|| Line::from_moves(moves)));
        Ok(())
    }

    /// Keeps only the comments of a move for which `keep` holds.
    pub fn retain_comments(
        &mut self,
        ply: usize,
        mut keep: impl FnMut(&str) -> bool,
    ) -> Result<(), EditError> {
        self.ply_mut(ply).map(|ply| ply.comments.retain(|comment| keep(comment)))
    }

    /// Keeps only the glyphs of a move for which `keep` holds.
    pub fn retain_nags(
        &mut self,
        ply: usize,
        mut keep: impl FnMut(u8) -> bool,
    ) -> Result<(), EditError> {
        self.ply_mut(ply).map(|ply| ply.nags.retain(|&nag| keep(nag)))
    }

    /// Keeps only the variations of a move for which `keep` holds.
    pub fn retain_variations(
        &mut self,
        ply: usize,
        keep: impl FnMut(&Line) -> bool,
    ) -> Result<(), EditError> {
        self.ply_mut(ply).map(|ply| ply.variations.retain(keep))
    }

    fn ply_mut(&mut self, ply: usize) -> Result<&mut Ply, EditError> {
        self.main_line.plies.get_mut(ply).ok_or(EditError::NoSuchPly(ply))
    }
}

#[cfg(feature = "serde")]
crate::serde_as_text!(Record);

impl FromStr for Record {
    type Err = ReadError;

    /// Reads the first game of the text, and drops the warnings that a [`Reader`] would give.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let nothing = || Err(ReadError::new(1, ReadErrorKind::NoGame));
        Ok(Reader::new(text.as_bytes()).next().unwrap_or_else(nothing)?.into_record())
    }
}

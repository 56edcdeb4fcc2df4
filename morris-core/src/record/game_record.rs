use std::str::FromStr;

use super::line::push_comment;
use super::{GameResult, Line, Ply, ReadError, ReadErrorKind, Reader, tags};
use crate::{Game, IllegalMove, Move, Position, Reason, Rules, excerpt};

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
    /// A move of the variation breaks a rule.
    #[error("{0} is illegal: {1}")]
    IllegalMove(Move, IllegalMove),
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
        moves.iter().try_fold(before, |position, &mv| {
            position.after(mv).map_err(|rule| EditError::IllegalMove(mv, rule))
        })?;
        variations.extend((!moves.is_empty()).then(|| Line::from_moves(moves)));
        Ok(())
    }

    /// The game of the main line. It ends in a resignation if the tag `Termination` says so.
    pub fn to_game(&self) -> Game {
        let mut game = Game::from(self.start);
        for mv in self.main_line.moves() {
            game.play_past_draw(mv).expect("a record holds only legal moves");
        }
        let termination = self.tag(tags::TERMINATION).unwrap_or_default();
        if let GameResult::Win(winner) = self.result
            && termination.eq_ignore_ascii_case(&Reason::Resignation.to_string())
        {
            // A game that ended on the board keeps that end.
            game.resign(!winner).ok();
        }
        game
    }

    fn ply_mut(&mut self, ply: usize) -> Result<&mut Ply, EditError> {
        self.main_line.plies.get_mut(ply).ok_or(EditError::NoSuchPly(ply))
    }
}

impl From<&Game> for Record {
    /// A finished game gets its result, and the [`Reason`] as the tag `Termination`.
    fn from(game: &Game) -> Self {
        let outcome = game.outcome();
        let termination = outcome.map(|end| (tags::TERMINATION.into(), end.reason().to_string()));
        Self {
            tags: termination.into_iter().collect(),
            start: *game.start(),
            main_line: Line::from_moves(game.moves()),
            result: outcome.map(GameResult::from).unwrap_or_default(),
        }
    }
}

impl FromStr for Record {
    type Err = ReadError;

    /// Reads the first game of the text, and drops the warnings that a [`Reader`] would give.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let nothing = || Err(ReadError::new(1, ReadErrorKind::NoGame));
        Ok(Reader::new(text.as_bytes()).next().unwrap_or_else(nothing)?.into_record())
    }
}

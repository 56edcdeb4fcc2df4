use super::one_line;
use crate::Move;

/// The suffixes that stand for the glyphs `$1` to `$6`.
pub(super) const SUFFIXES: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// A sequence of legal moves with their notes: a game's main line, or a variation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub(super) introduction: Vec<String>,
    pub(super) plies: Vec<Ply>,
}

impl Line {
    /// The comments before the first move.
    pub fn introduction(&self) -> &[String] {
        &self.introduction
    }

    /// The moves with their notes.
    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// The moves alone.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> + Clone {
        self.plies.iter().map(Ply::played)
    }

    pub(super) fn from_moves(moves: &[Move]) -> Self {
        Self { introduction: Vec::new(), plies: moves.iter().copied().map(Ply::new).collect() }
    }

    /// Goes on with the moves and notes of `sequel`.
    pub(super) fn append(&mut self, sequel: Self) {
        sequel.introduction.iter().for_each(|comment| self.append_comment(comment));
        self.plies.extend(sequel.plies);
    }

    /// Adds a comment after everything so far.
    pub(super) fn append_comment(&mut self, text: &str) {
        let comments = self.plies.last_mut().map(|ply| &mut ply.comments);
        push_comment(comments.unwrap_or(&mut self.introduction), text);
    }
}

/// One move of a [`Line`], with its notes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ply {
    pub(super) played: Move,
    pub(super) nags: Vec<u8>,
    pub(super) comments: Vec<String>,
    pub(super) variations: Vec<Line>,
}

impl Ply {
    pub(super) fn new(played: Move) -> Self {
        Self { played, nags: Vec::new(), comments: Vec::new(), variations: Vec::new() }
    }

    /// The move.
    pub fn played(&self) -> Move {
        self.played
    }

    /// Its numeric annotation glyphs. 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`.
    pub fn nags(&self) -> &[u8] {
        &self.nags
    }

    /// The comments after it.
    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// Lines that could have been played in its place. None is empty.
    pub fn variations(&self) -> &[Line] {
        &self.variations
    }
}

pub(super) fn push_comment(comments: &mut Vec<String>, text: &str) {
    comments.extend(Some(one_line(text)).filter(|text| !text.is_empty()));
}

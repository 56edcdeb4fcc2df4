//! A place in a line of moves, for stepping through a game, a variation or a best line.

use anyhow::{Context, ensure};
use morris_core::{Color, Game, Move};

#[derive(Clone, Copy, Debug)]
pub enum Destination {
    Start,
    Previous,
    Next,
    End,
    /// The position in which `mover` plays the move of this number.
    Before {
        number: u32,
        mover: Color,
    },
}

#[derive(Clone)]
pub struct Cursor {
    line: Game,
    ply: usize,
}

impl Cursor {
    /// After the first `ply` moves of `line`.
    pub fn new(line: &Game, ply: usize) -> Self {
        Self { line: line.clone(), ply }
    }

    /// After the first of `moves`, which go on from the end of `game`.
    pub fn entering(game: &Game, moves: &[Move]) -> anyhow::Result<Self> {
        let mut line = game.clone();
        line.undo_ending();
        moves.iter().try_for_each(|&mv| line.play_past_draw(mv))?;
        Ok(Self { ply: line.moves().len().min(game.moves().len() + 1), line })
    }

    pub fn moved_to(self, destination: Destination) -> anyhow::Result<Self> {
        let end = self.line.moves().len();
        let ply = match destination {
            Destination::Start => 0,
            Destination::Previous => self.ply.checked_sub(1).context("this is the start")?,
            Destination::Next => self.ply + 1,
            Destination::End => end,
            Destination::Before { number, mover } => (self.line.positions().iter())
                .position(|at| (at.move_number(), at.side_to_move()) == (number, mover))
                .with_context(|| format!("{mover} has no move {number} here"))?,
        };
        ensure!(ply <= end, "no move follows");
        Ok(Self { ply, ..self })
    }

    /// The line up to here, with no resignation.
    pub fn game(&self) -> Game {
        let mut game = self.line.clone();
        game.undo_ending();
        for _ in self.ahead() {
            game.undo();
        }
        game
    }

    pub fn behind(&self) -> &[Move] {
        &self.line.moves()[..self.ply]
    }

    pub fn ahead(&self) -> &[Move] {
        &self.line.moves()[self.ply..]
    }

    /// How many of the moves behind are those of `game`.
    pub fn shared_plies(&self, game: &Game) -> usize {
        self.behind().iter().zip(game.moves()).take_while(|(own, other)| own == other).count()
    }

    /// Whether it stands in `game`, and not in a line that leaves it.
    pub fn follows(&self, game: &Game) -> bool {
        self.line.moves() == game.moves()
    }
}

//! A game against the computer, or between two people, as the terminal and the browser share it.

mod computer;
mod files;
mod record;
mod saved;
mod settings;
mod shelf;
mod store;
mod tally;
#[cfg(test)]
mod tests;
pub mod words;

use anyhow::{bail, ensure};
use morris_core::{Color, Game, IllegalMove, Move, Reason, Setup, Turn};

pub use computer::{Choice, Computer, ComputerArgs};
pub use record::{Import, MAX_IMPORT_BYTES};
pub use settings::{First, Settings};
pub use shelf::{Shelf, Slot};
pub use store::{Store, StoreArgs};
#[cfg(feature = "web")]
pub use tally::TallyRow;
pub use tally::{Ending, Tally};

/// Bounds a saved game and what the page has to draw. Only rules with no draws get near it.
const MAX_PLIES: usize = 5_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Sitting {
    /// Names the game in the tally.
    id: String,
    seed: u64,
    settings: Settings,
    game: Game,
    /// White's and Black's throw, where the die chose who begins.
    dice: Option<[u8; 2]>,
    /// Whether the tally still waits for this game's result.
    at_stake: bool,
}

impl Sitting {
    /// A game from the empty board. The seed decides the die and the computer's choices.
    pub fn new(settings: Settings, seed: Option<u64>) -> Self {
        let seed = seed.unwrap_or_else(|| fastrand::u64(..));
        let dice = (settings.first == First::Die).then(|| throw_dice(seed));
        let black_begins = match dice {
            Some([white, black]) => black > white,
            None => settings.first == First::Black,
        };
        let beginner = if black_begins { Color::Black } else { Color::White };
        let start = Setup::new(settings.rules).with_side_to_move(beginner).build();
        let game = start.expect("full hands on an empty board are a position").into();
        Self { id: fresh_id(), seed, settings, game, dice, at_stake: settings.level.is_some() }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn dice(&self) -> Option<[u8; 2]> {
        self.dice
    }

    pub fn is_computer(&self, color: Color) -> bool {
        self.settings.level.is_some() && color != self.settings.side
    }

    pub fn computer_to_move(&self) -> bool {
        self.game.outcome().is_none() && self.is_computer(self.game.position().side_to_move())
    }

    /// Whether a person has moved and the game is not over.
    pub fn is_under_way(&self) -> bool {
        self.game.outcome().is_none() && self.last_own_move().is_some()
    }

    /// Whether leaving the game now counts as a loss.
    pub fn leaving_loses(&self) -> bool {
        self.at_stake && self.is_under_way()
    }

    #[cfg(feature = "web")]
    pub fn can_undo(&self) -> bool {
        self.resigner().is_some() || self.last_own_move().is_some()
    }

    /// The turn of the person to move.
    pub fn turn(&self) -> anyhow::Result<Turn> {
        ensure!(!self.computer_to_move(), "it is the computer's turn");
        Ok(self.game.turn()?)
    }

    /// Plays a person's move. If it has yet to name a man to take, nothing is played and the
    /// half-made turn comes back.
    pub fn step(&mut self, mv: Move) -> anyhow::Result<Option<Turn>> {
        let mut turn = self.turn()?;
        if let Some(origin) = mv.origin() {
            turn.lift(origin)?;
        }
        turn.drop_on(mv.destination())?;
        mv.captures_in_order().try_for_each(|victim| turn.take(victim))?;
        match turn.finished() {
            Some(mv) => self.play(mv).map(|()| None),
            None => Ok(Some(turn)),
        }
    }

    /// Plays a whole move for whichever side is to move.
    pub fn play(&mut self, mv: Move) -> anyhow::Result<()> {
        ensure!(self.game.moves().len() < MAX_PLIES, "a game ends at {MAX_PLIES} plies");
        Ok(self.game.play(mv)?)
    }

    /// Takes back a resignation, or else a person's last move and any reply to it.
    pub fn undo(&mut self) -> anyhow::Result<()> {
        if self.game.undo_resignation() {
            return Ok(());
        }
        let Some(ply) = self.last_own_move() else { bail!("there is no move to take back") };
        while self.game.moves().len() > ply {
            self.game.undo();
        }
        Ok(())
    }

    /// Resigns for the person who plays the computer or, between two people, for the one to move.
    pub fn resign(&mut self) -> Result<(), IllegalMove> {
        let mover = self.game.position().side_to_move();
        self.game.resign(if self.is_computer(mover) { !mover } else { mover })
    }

    fn last_own_move(&self) -> Option<usize> {
        let played_from = &self.game.positions()[..self.game.moves().len()];
        played_from.iter().rposition(|before| !self.is_computer(before.side_to_move()))
    }

    fn resigner(&self) -> Option<Color> {
        let outcome = self.game.outcome()?;
        let winner = outcome.winner()?;
        (outcome.reason() == Reason::Resignation).then_some(!winner)
    }

    /// How the game ended for the person on the chosen side.
    fn ending(&self) -> Option<Ending> {
        Some(match self.game.outcome()?.winner() {
            Some(winner) if winner == self.settings.side => Ending::Win,
            Some(_) => Ending::Loss,
            None => Ending::Draw,
        })
    }
}

/// Each side throws, and throws again after a tie.
fn throw_dice(seed: u64) -> [u8; 2] {
    let mut die = fastrand::Rng::with_seed(seed);
    loop {
        let throws = [die.u8(1..=6), die.u8(1..=6)];
        if throws[0] != throws[1] {
            return throws;
        }
    }
}

fn fresh_id() -> String {
    format!("{:016x}", fastrand::u64(..))
}

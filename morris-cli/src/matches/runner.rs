//! Plays the games of a match side by side.

use std::sync::{Mutex, mpsc};
use std::thread;

use super::fault::{Fault, Halt};
use super::plan::Plan;
use super::player::Player;
use super::referee::{self, End, Played};
use super::schedule::Fixture;

/// Plays the fixtures at `boards` boards, and hands each game to `record` as it ends.
///
/// Raising `halt` breaks off the games in progress, and none is recorded after that.
pub fn run(
    plan: &Plan,
    fixtures: impl Iterator<Item = Fixture> + Send,
    boards: usize,
    halt: &Halt,
    mut record: impl FnMut(Fixture, &Played) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let fixtures = Mutex::new(fixtures);
    let next = || fixtures.lock().ok()?.next().filter(|_| !halt.is_raised());
    let (sender, finished) = mpsc::channel();
    thread::scope(|scope| {
        for sender in vec![sender; boards] {
            scope.spawn(move || {
                let mut board = Board { plan, halt, players: Vec::new() };
                while let Some(fixture) = next() {
                    let played = board.play(fixture);
                    let has_failed = played.is_err();
                    if sender.send((fixture, played)).is_err() || has_failed {
                        break;
                    }
                }
                board.players.into_iter().for_each(|(_, player)| player.quit());
            });
        }
        (finished.into_iter().take_while(|_| !halt.is_raised()))
            .try_for_each(|(fixture, played)| record(fixture, &played?))
            .inspect_err(|_| halt.raise())
    })
}

/// A place for one game at a time. Its engines stay running from one game to the next.
struct Board<'a> {
    plan: &'a Plan,
    halt: &'a Halt,
    /// Each with its index among the entrants.
    players: Vec<(usize, Player<'a>)>,
}

impl<'a> Board<'a> {
    fn play(&mut self, fixture: Fixture) -> anyhow::Result<Played> {
        let leavers = self.players.extract_if(.., |(index, _)| !fixture.seats.contains(index));
        leavers.for_each(|(_, player)| player.quit());
        let [white, black] = fixture.seats;
        let (mut white, mut black) = (self.seat(white)?, self.seat(black)?);
        let opening = self.plan.opening(fixture);
        let played = referee::play([&mut white, &mut black], opening, self.plan.max_plies)?;
        self.players.extend(fixture.seats.into_iter().zip([white, black]));
        match played.end {
            End::Forfeit(_, Fault::Halted) => return Err(Fault::Halted.into()),
            // Whatever state the loser is in, it starts afresh.
            End::Forfeit(loser, _) => drop(self.players.remove(loser as usize)),
            _ => {}
        }
        Ok(played)
    }

    fn seat(&mut self, entrant: usize) -> anyhow::Result<Player<'a>> {
        match self.players.iter().position(|&(index, _)| index == entrant) {
            Some(place) => Ok(self.players.remove(place).1),
            None => Player::start(&self.plan.entrants[entrant], self.plan.patience, self.halt),
        }
    }
}

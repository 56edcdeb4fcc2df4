//! Live progress on stderr: a bar on a terminal, and a line for each game in a log.

use indicatif::{ProgressBar, ProgressStyle};

use super::summary;
use super::tally::{Pairing, Scoresheet};
use crate::output::note;

pub struct Scoreboard(ProgressBar);

impl Scoreboard {
    pub fn new(games: u64) -> anyhow::Result<Self> {
        let style = ProgressStyle::with_template("{bar:20} {pos}/{len}, {eta} left  {wide_msg}")?;
        Ok(Self(ProgressBar::new(games).with_style(style)))
    }

    pub fn show(&self, round: u64, game: &Scoresheet, fault: Option<&str>, pairing: &Pairing) {
        let bar = &self.0;
        bar.inc(1);
        let [white, black] = &game.names;
        let how = fault.unwrap_or(&game.ending);
        let line = format!("round {round}: {white} - {black} {} ({how})", game.result());
        if bar.is_hidden() {
            let (played, games) = (bar.position(), bar.length().unwrap_or_default());
            note(format_args!("{played}/{games} {line}; {}", summary::headline(pairing)));
        } else {
            fault.inspect(|_| bar.println(line));
            bar.set_message(summary::headline(pairing));
        }
    }
}

impl Drop for Scoreboard {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

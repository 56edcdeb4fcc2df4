//! Live progress on stderr: a bar on a terminal, and a line for each game in a log.

use indicatif::{ProgressBar, ProgressStyle};

use super::results::game::FORFEIT;
use super::results::pairing::PairingResults;
use super::results::text;
use super::runner::FinishedGame;
use crate::output::note;

pub struct MatchProgress(ProgressBar);

impl MatchProgress {
    pub fn new(games: u64) -> anyhow::Result<Self> {
        let style = ProgressStyle::with_template("{bar:20} {pos}/{len}, {eta} left  {wide_msg}")?;
        Ok(Self(ProgressBar::new(games).with_style(style)))
    }

    pub fn show(&self, game: &FinishedGame, pairing: &PairingResults, games_left: u64) {
        let bar = &self.0;
        bar.inc(1);
        bar.set_length(bar.position() + games_left);
        let FinishedGame { scheduled, record, summary } = game;
        let ([white, black], forfeit) = (&summary.names, record.tag(FORFEIT));
        let how = forfeit.unwrap_or(&summary.ending);
        let line =
            format!("round {}: {white} - {black} {} ({how})", scheduled.round, record.result());
        let headline = text::headline(&pairing.names, pairing.results);
        if bar.is_hidden() {
            let played = bar.position();
            note(format_args!("{played}/{} {line}; {headline}", played + games_left));
        } else {
            forfeit.inspect(|_| bar.println(line));
            bar.set_message(headline);
        }
    }

    pub fn warn(&self, text: &str) {
        self.0.suspend(|| note(format_args!("warning: {text}")));
    }
}

impl Drop for MatchProgress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

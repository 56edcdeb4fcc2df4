//! Live progress on stderr: a bar on a terminal, and a line for each game in a log.

use indicatif::{ProgressBar, ProgressStyle};

use super::results::game::FORFEIT;
use super::results::pairing::PairingResults;
use super::results::sprt::Sprt;
use super::results::text;
use super::runner::FinishedGame;
use crate::output::note;

pub struct MatchProgress {
    bar: ProgressBar,
    test: Option<Sprt>,
}

impl MatchProgress {
    pub fn new(games: u64, test: Option<Sprt>) -> anyhow::Result<Self> {
        let style = ProgressStyle::with_template("{bar:20} {pos}/{len}, {eta} left  {wide_msg}")?;
        Ok(Self { bar: ProgressBar::new(games).with_style(style), test })
    }

    pub fn show(&self, game: &FinishedGame, pairing: &PairingResults, games_left: u64) {
        let bar = &self.bar;
        bar.inc(1);
        bar.set_length(bar.position() + games_left);
        let FinishedGame { scheduled, record, summary } = game;
        let ([white, black], forfeit) = (&summary.names, record.tag(FORFEIT));
        let how = forfeit.unwrap_or(&summary.ending);
        let line =
            format!("round {}: {white} - {black} {} ({how})", scheduled.round, record.result());
        let mut headline = text::headline(&pairing.names, pairing.results);
        if let Some(test) = self.test {
            headline += &format!(", LLR {:.2}", test.judge(&pairing.samples()).llr);
        }
        if bar.is_hidden() {
            let played = bar.position();
            note(format_args!("{played}/{} {line}; {headline}", played + games_left));
        } else {
            forfeit.inspect(|_| bar.println(line));
            bar.set_message(headline);
        }
    }

    pub fn warn(&self, text: &str) {
        self.bar.suspend(|| note(format_args!("warning: {text}")));
    }
}

impl Drop for MatchProgress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

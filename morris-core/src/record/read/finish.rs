//! From the draft of a game to its record.

use super::Entry;
use super::draft::Draft;
use crate::record::{GameResult, ReadError, Record, WarningKind, tags};
use crate::{Game, Outcome, Reason};

pub(super) enum Finished {
    Game(Result<Entry, ReadError>),
    /// Text with no tag and no move, as follows the last game of some files.
    OnlyText(Entry),
}

impl Draft {
    pub(super) fn finish(mut self) -> Finished {
        let is_game = self.moves_read > 0 || !self.header.is_empty();
        if self.start.is_none() {
            self.attempt(&[], |draft| draft.begin_moves(&[]));
        }
        self.attempt(&[], |draft| draft.moves.judge());
        if let Some(failure) = self.failure {
            // A newer format explains any other fault.
            return Finished::Game(Err(self.header.check_version().err().unwrap_or(failure)));
        }
        let outcome = self.replay();
        let result = self.settle_result(outcome);
        let resigned = self.resigner.is_some_and(|loser| result == GameResult::Win(!loser));
        let needs_reason = resigned && !self.header.has(tags::TERMINATION);
        let mut plain_tags = self.header.into_plain_tags();
        if needs_reason {
            plain_tags.push((tags::TERMINATION.into(), Reason::Resignation.to_string()));
        }
        let start = self.start.unwrap_or_default();
        let record = Record { tags: plain_tags, start, main_line: self.moves.line, result };
        let entry = Entry { record, warnings: self.warnings.0, line: self.first_line };
        if is_game { Finished::Game(Ok(entry)) } else { Finished::OnlyText(entry) }
    }

    /// How the game stands at its end. It warns of the first draw that nobody claimed.
    fn replay(&mut self) -> Option<Outcome> {
        let mut game = Game::from(self.start.unwrap_or_default());
        let mut unclaimed = None;
        for mv in self.moves.line.moves() {
            unclaimed = unclaimed.or_else(|| game.outcome());
            game.play_past_draw(mv).ok()?;
        }
        if let Some(draw) = unclaimed {
            self.warnings.add(self.last_line, WarningKind::PastDraw(draw));
        }
        game.outcome()
    }

    /// What is written after the moves outranks the tag, and both outrank the board.
    fn settle_result(&mut self, outcome: Option<Outcome>) -> GameResult {
        let only_tags =
            self.moves_read == 0 && !self.header.is_empty() && !self.header.has(tags::FEN);
        let promises_result = self.header.has(tags::RESULT) || self.header.has(tags::FORMAT);
        if self.result.is_none() && (promises_result || only_tags) {
            self.warnings.add(self.last_line, WarningKind::Unterminated);
        }
        let tagged = self.header.result(&mut self.warnings);
        let resigned = self.resigner.map(|loser| GameResult::Win(!loser));
        let is_known = |result: &GameResult| *result != GameResult::Unknown;
        let stated = [self.result, tagged, resigned].into_iter().flatten().find(is_known);
        let Some(stated) = stated else {
            return self.result.or(tagged).or(outcome.map(GameResult::from)).unwrap_or_default();
        };
        // A draw may go unclaimed, so only a win on the board contradicts the record.
        let won = outcome.filter(|outcome| outcome.winner().is_some()).map(GameResult::from);
        let mut others = [tagged, won].into_iter().flatten().filter(is_known);
        if let Some(other) = others.find(|other| *other != stated) {
            self.warnings.add(self.last_line, WarningKind::ResultDiffers(stated, other));
        }
        stated
    }
}

//! From the draft of a game to its record.

use super::Entry;
use super::doubt::Confirmation;
use super::draft::GameDraft;
use super::header::GivenRules;
use super::settings::RuleSettings;
use crate::record::{GameResult, Ply, ReadError, ReadErrorKind, Record, WarningKind, tags};
use crate::{Game, Outcome, Reason};

/// Each look for a repetition goes back over the quiet plies, so a huge game would take hours.
const LONGEST_REPETITION_SEARCH: usize = 2048;

pub(super) enum ReadOutcome {
    Game(Result<Entry, ReadError>),
    /// Text with no tag and no move, as follows the last game of some files.
    OnlyText(Postscript),
}

pub(super) struct Postscript {
    pub text: Entry,
    /// The error, if no game comes before it.
    pub alone: ReadError,
    pub settings: RuleSettings,
}

impl GameDraft {
    pub(super) fn finish(mut self) -> ReadOutcome {
        let is_game = self.moves_read > 0 || !self.header.is_empty();
        if self.start.is_none() && is_game {
            self.attempt(&[], |draft| draft.begin_moves(&[]));
        }
        self.attempt(&[], |draft| draft.moves.judge_if_last());
        if is_game {
            self.attempt(&[], Self::check_text);
        }
        if let Some(failure) = self.failure.take() {
            return ReadOutcome::Game(Err(self.explain(failure)));
        }
        if let Some((mv, error)) = self.moves.unfinished.take() {
            self.warnings.add(error.line(), WarningKind::EndsBeforeCapture(mv));
        }
        self.moves.line.plies.splice(..0, self.opening.moves().iter().copied().map(Ply::new));
        let outcome = self.replay();
        let result = self.settle_result(outcome);
        let resigned = self.resigner.is_some_and(|loser| result == GameResult::Win(!loser));
        let needs_reason = resigned && !self.header.has(tags::TERMINATION);
        let settings = std::mem::take(&mut self.header.settings);
        let is_foreign = !self.header.has(tags::FORMAT);
        let mut plain_tags = self.header.into_plain_tags();
        if needs_reason {
            plain_tags.push((tags::TERMINATION.into(), Reason::Resignation.to_string()));
        }
        let start = *self.opening.start();
        // cutegames leaves its opening out of the count, and Sanmill counts each capture as a ply.
        // In our own format the count stays, to show that a game was cut short.
        for (name, value) in &mut plain_tags {
            if is_foreign && name.eq_ignore_ascii_case(tags::PLY_COUNT) {
                *value = self.moves.line.plies.len().to_string();
            }
        }
        let record = Record { tags: plain_tags, start, main_line: self.moves.line, result };
        let entry = Entry { record, warnings: self.warnings.0, line: self.first_line };
        if is_game {
            return ReadOutcome::Game(Ok(entry));
        }
        let no_game = ReadError::new(self.first_line, ReadErrorKind::NoGame);
        let alone = self.stray_position.or(self.doubts.check().err()).unwrap_or(no_game);
        ReadOutcome::OnlyText(Postscript { text: entry, alone, settings })
    }

    /// Fails if loose text may hold moves, or gives other rules.
    fn check_text(&mut self) -> Result<(), ReadError> {
        if self.header.has_set_up() {
            self.doubts.dispel(Confirmation::Game);
        }
        self.doubts.check()?;
        match self.given_rules {
            GivenRules::Forced(_) => Ok(()),
            _ => self.late_settings.check_against(self.opening.rules()),
        }
    }

    fn explain(&self, failure: ReadError) -> ReadError {
        use ReadErrorKind::{IllegalMove, Position};
        let tried = self.rules.filter(|_| matches!(failure.kind(), IllegalMove(..) | Position(_)));
        let fitting = tried.and_then(|tried| self.written.rules_that_fit(&self.header, tried));
        // A newer format explains any other fault.
        self.header.check_version().err().unwrap_or(failure.with_rules_that_fit(fitting))
    }

    /// How the game stands at its end. It warns of the first draw that nobody claimed.
    fn replay(&mut self) -> Option<Outcome> {
        let mut game = Game::from(*self.opening.start());
        let mut unclaimed = None;
        for mv in self.moves.line.moves() {
            let searched = game.moves().len().min(game.position().quiet_plies() as usize);
            if unclaimed.is_none() && searched <= LONGEST_REPETITION_SEARCH {
                unclaimed = game.outcome();
            }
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

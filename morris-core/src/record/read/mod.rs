//! From bytes to records: `source` decodes lines, `lexer` makes tokens of them, and a `GameDraft`
//! gathers the tokens of one game. `prose` finds the loose text among them, and `doubt` decides
//! whether it may pass as a comment.

mod boundary;
mod doubt;
mod draft;
mod finish;
mod header;
mod lexer;
mod loose_text;
mod movetext;
mod numbering;
mod other_rules;
mod prose;
mod scanner;
mod semicolon;
mod settings;
mod source;
mod tag_pair;
mod token;
mod word;

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use super::problems::Warnings;
use super::{MAX_NESTING, ReadError, ReadErrorKind, Record, Warning, WarningKind};
use crate::{Position, Rules};
use draft::GameDraft;
use finish::ReadOutcome;
use header::GivenRules;
use lexer::{Lexer, TokenRow};
use settings::RuleSettings;

#[derive(Clone, Copy)]
struct SizeLimits {
    line_bytes: usize,
    game_bytes: usize,
    tags: usize,
    /// How far the end of a game is looked for, so that an endless input ends too.
    skipped_bytes: usize,
}

impl SizeLimits {
    const USUAL: Self =
        Self { line_bytes: 1 << 20, game_bytes: 4 << 20, tags: 256, skipped_bytes: 64 << 20 };
    const NONE: Self = Self {
        line_bytes: usize::MAX,
        game_bytes: usize::MAX,
        tags: usize::MAX,
        skipped_bytes: usize::MAX,
    };
}

/// The usual start, as engine protocols name it.
const START_POSITION: &str = "startpos";

const LINE_TOO_LONG: ReadErrorKind = ReadErrorKind::TooLarge("the line is longer than 1 MiB");
const GAME_TOO_LONG: ReadErrorKind = ReadErrorKind::TooLarge("the game is longer than 4 MiB");
const NO_END: ReadErrorKind =
    ReadErrorKind::TooLarge("no game ends within 64 MiB, so the rest is not read");
const TOO_DEEP: ReadErrorKind = ReadErrorKind::TooLarge("variations are nested more than 64 deep");
const TOO_MANY_TAGS: ReadErrorKind = ReadErrorKind::TooLarge("the game has more than 256 tags");

/// Streams the games of PGN or of typed move lists, in UTF-8, UTF-16 or Windows-1252.
///
/// Each item is one game. A game that cannot be read gives an error, and the next one is still
/// read. Blank input gives no item. The reader buffers its input, and holds two games at most.
///
/// # Limits
///
/// A line may have 1 MiB, a game 4 MiB and 256 tags, and variations may nest 64 deep. If no
/// game ends within 64 MiB, nothing more is read.
pub struct Reader<R> {
    lexer: Lexer<R>,
    rules: GivenRules,
    /// The tokens that the last game left over.
    row: TokenRow,
    /// The game after the one last given, read to see if it is only a postscript to it.
    ahead: Option<ReadOutcome>,
    /// Bare move lists have been found to be one game to a line.
    game_per_line: bool,
    /// The settings so far, which hold for later games too.
    settings: RuleSettings,
}

/// A game as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    record: Record,
    warnings: Vec<Warning>,
    line: u64,
}

impl Entry {
    /// The game.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The game, without the rest.
    pub fn into_record(self) -> Record {
        self.record
    }

    /// What was repaired or looked odd.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The line of the input that the game begins on, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether there is nothing to play or to look at: no move, and no set-up position.
    pub fn is_empty(&self) -> bool {
        let record = &self.record;
        record.main_line.plies.is_empty() && record.start == Position::new(record.rules())
    }

    /// Whether the text stops before the record does, in its tags or in its moves.
    pub fn is_cut_off(&self) -> bool {
        self.warnings.iter().any(|warning| warning.kind == WarningKind::Unterminated)
    }

    fn add_postscript(&mut self, text: Self) {
        for comment in &text.record.main_line.introduction {
            self.record.main_line.append_comment(comment);
        }
        let mut warnings = Warnings(std::mem::take(&mut self.warnings));
        text.warnings.into_iter().for_each(|warning| warnings.add(warning.line, warning.kind));
        self.warnings = warnings.0;
    }
}

impl<R: Read> Reader<R> {
    /// A reader under which records that name no rules have the standard ones.
    pub fn new(input: R) -> Self {
        let (lexer, row) = (Lexer::new(input, SizeLimits::USUAL), TokenRow::default());
        Self {
            lexer,
            rules: GivenRules::None,
            row,
            ahead: None,
            game_per_line: false,
            settings: RuleSettings::default(),
        }
    }

    /// Sets the rules of records that name none, or that name an unknown variant.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules: GivenRules::Fallback(rules), ..self }
    }

    /// Sets the rules of all records, even of those that name or imply others.
    #[must_use]
    pub fn with_forced_rules(self, rules: Rules) -> Self {
        Self { rules: GivenRules::Forced(rules), ..self }
    }

    /// Lifts the limits on size, for text that a [`Record`] printed and nobody else has touched.
    /// Not public API.
    #[doc(hidden)]
    #[must_use]
    pub fn without_size_limits(mut self) -> Self {
        self.lexer.source.limits = SizeLimits::NONE;
        self
    }

    fn read_game(&mut self) -> Option<ReadOutcome> {
        let (mut draft, limits) = (None, self.lexer.source.limits);
        self.lexer.source.begin_game();
        loop {
            if self.row.rest().is_empty() {
                let Some(row) = self.lexer.next_row() else { break };
                self.row = row;
            }
            let draft = draft.get_or_insert_with(|| {
                GameDraft::new(self.rules, self.settings.clone(), self.row.line, limits)
            });
            if draft.read(&mut self.row, &mut self.game_per_line).is_break() {
                break;
            }
        }
        if let Some((line, cause)) = self.lexer.source.abandoned.take() {
            return Some(ReadOutcome::Game(Err(ReadError::new(line, cause))));
        }
        let draft = draft?;
        self.settings.extend(&draft.header.settings);
        self.settings.extend(&draft.late_settings);
        Some(draft.finish())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut game = match self.ahead.take().or_else(|| self.read_game())? {
            ReadOutcome::Game(game) => game,
            ReadOutcome::OnlyText(postscript) => Err(postscript.alone),
        };
        match (self.read_game(), &mut game) {
            (Some(ReadOutcome::OnlyText(postscript)), Ok(entry)) => {
                entry.add_postscript(postscript.text);
                let is_forced = matches!(self.rules, GivenRules::Forced(_));
                if let (false, Err(late)) =
                    (is_forced, postscript.settings.check_against(entry.record.rules()))
                {
                    game = Err(late);
                }
            }
            (Some(ReadOutcome::OnlyText(_)), Err(_)) => {}
            (next, _) => self.ahead = next,
        }
        Some(game)
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("line", &self.row.line).finish_non_exhaustive()
    }
}

//! The numbered lines of an input, within the limits on their length.

use std::io::Read;

use super::{LINE_TOO_LONG, NO_END, SizeLimits};
use crate::record::ReadErrorKind;
use crate::record::text::TextLines;

pub(super) struct SourceLine {
    pub number: u64,
    pub text: Result<String, ReadErrorKind>,
    /// It is the first line that had to be read as Windows-1252.
    pub is_first_legacy: bool,
}

pub(super) struct LineSource<R> {
    pub limits: SizeLimits,
    /// The input, until the first line is asked for.
    unopened: Option<R>,
    /// `None` once it has ended or failed.
    lines: Option<TextLines<R>>,
    number: u64,
    saw_legacy: bool,
    /// The last line was too long, and its end is still to come.
    is_skipping: bool,
    bytes_in_game: usize,
    /// Why the rest of the input was not read, until the reader has told.
    pub abandoned: Option<(u64, ReadErrorKind)>,
}

impl<R: Read> LineSource<R> {
    pub fn new(input: R, limits: SizeLimits) -> Self {
        Self {
            limits,
            unopened: Some(input),
            lines: None,
            number: 0,
            saw_legacy: false,
            is_skipping: false,
            bytes_in_game: 0,
            abandoned: None,
        }
    }

    pub fn begin_game(&mut self) {
        self.bytes_in_game = 0;
    }

    pub fn next_line(&mut self) -> Option<SourceLine> {
        if let Some(input) = self.unopened.take() {
            self.lines = Some(TextLines::new(input));
        }
        loop {
            let mut lines = self.lines.take()?;
            let line = match lines.next_line(self.limits.line_bytes) {
                Ok(line) => line?,
                Err(error) => {
                    let error = ReadErrorKind::Io(error.kind(), error.to_string());
                    self.abandoned = Some((self.number + 1, error));
                    return None;
                }
            };
            self.bytes_in_game += line.text.len() + 1;
            if self.bytes_in_game > self.limits.skipped_bytes {
                self.abandoned = Some((self.number, NO_END));
                return None;
            }
            self.lines = Some(lines);
            if !std::mem::replace(&mut self.is_skipping, line.is_partial) {
                self.number += 1;
                let is_legacy = line.is_windows_1252 && !line.is_partial;
                let is_first_legacy = is_legacy && !std::mem::replace(&mut self.saw_legacy, true);
                let text = if line.is_partial { Err(LINE_TOO_LONG) } else { Ok(line.text) };
                return Some(SourceLine { number: self.number, text, is_first_legacy });
            }
        }
    }
}

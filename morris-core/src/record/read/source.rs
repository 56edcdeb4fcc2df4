//! Lines of text, whatever their encoding and their line ends.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{LINE_TOO_LONG, MAX_LINE_BYTES};
use crate::record::ReadErrorKind;

const CHUNK: u64 = 16 << 10;

pub(super) struct SourceLine {
    pub number: u64,
    pub text: Result<String, ReadErrorKind>,
    /// It is the first line that had to be read as Windows-1252.
    pub is_first_legacy: bool,
}

pub(super) struct Source<R> {
    /// `None` once it has ended or failed.
    input: Option<R>,
    failure: Option<io::Error>,
    started: bool,
    utf16: Option<Decoder>,
    /// UTF-8 or Windows-1252, unread from `offset` on.
    buffer: Vec<u8>,
    offset: usize,
    after_carriage_return: bool,
    saw_legacy: bool,
    lines: u64,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: Some(input),
            failure: None,
            started: false,
            utf16: None,
            buffer: Vec::new(),
            offset: 0,
            after_carriage_return: false,
            saw_legacy: false,
            lines: 0,
        }
    }

    pub fn next_line(&mut self) -> Option<SourceLine> {
        let mut is_first_legacy = false;
        let text = match self.next_bytes() {
            Some(bytes) if bytes.len() > MAX_LINE_BYTES => Err(LINE_TOO_LONG),
            // Judged line by line, since files get pasted together.
            Some(bytes) => Ok(String::from_utf8(bytes).unwrap_or_else(|error| {
                is_first_legacy = !std::mem::replace(&mut self.saw_legacy, true);
                WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned()
            })),
            None => {
                let error = self.failure.take()?;
                Err(ReadErrorKind::Io(error.kind(), error.to_string()))
            }
        };
        self.lines += 1;
        Some(SourceLine { number: self.lines, text, is_first_legacy })
    }

    /// Of a line that is too long, only enough is kept to show that.
    fn next_bytes(&mut self) -> Option<Vec<u8>> {
        let mut line = Vec::new();
        while self.offset < self.buffer.len() || self.fill() {
            if std::mem::take(&mut self.after_carriage_return) && self.buffer[self.offset] == b'\n'
            {
                self.offset += 1;
            }
            let unread = &self.buffer[self.offset..];
            let end = unread.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let part = &unread[..end.unwrap_or(unread.len())];
            if line.len() <= MAX_LINE_BYTES {
                line.extend_from_slice(part);
            }
            self.offset += part.len();
            if let Some(end) = end {
                self.after_carriage_return = unread[end] == b'\r';
                self.offset += 1;
                return Some(line);
            }
        }
        (!line.is_empty() && self.failure.is_none()).then_some(line)
    }

    /// Replaces the buffer with the next chunk, and tells whether there was one.
    fn fill(&mut self) -> bool {
        self.buffer.clear();
        self.offset = 0;
        let Some(input) = &mut self.input else { return false };
        self.failure = input.take(CHUNK).read_to_end(&mut self.buffer).err();
        if !std::mem::replace(&mut self.started, true) {
            self.detect_encoding();
        }
        let is_last = self.failure.is_some() || self.buffer.len() < CHUNK as usize;
        if is_last {
            self.input = None;
        }
        if let Some(decoder) = &mut self.utf16 {
            // Two bytes give three at most, and the decoder may hold a few from before.
            let mut text = String::with_capacity(2 * self.buffer.len() + 16);
            let _ = decoder.decode_to_string(&self.buffer, &mut text, is_last);
            self.buffer = text.into_bytes();
        }
        !self.buffer.is_empty()
    }

    fn detect_encoding(&mut self) {
        let encoding: &Encoding = match self.buffer[..] {
            [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
                let advice = "it is UTF-32, so save it as UTF-8";
                self.failure = Some(io::Error::new(io::ErrorKind::InvalidData, advice));
                return self.buffer.clear();
            }
            [0xEF, 0xBB, 0xBF, ..] => return drop(self.buffer.drain(..3)),
            [0xFF, 0xFE, ..] => UTF_16LE,
            [0xFE, 0xFF, ..] => UTF_16BE,
            _ if self.has_zeros_from(1) => UTF_16LE,
            _ if self.has_zeros_from(0) => UTF_16BE,
            _ => return,
        };
        self.utf16 = Some(encoding.new_decoder_with_bom_removal());
    }

    /// In UTF-16 with no mark, every other byte of the moves is zero.
    fn has_zeros_from(&self, first: usize) -> bool {
        let pairs = self.buffer.chunks_exact(2);
        pairs.filter(|pair| pair[first] == 0 && pair[1 - first] != 0).count()
            > self.buffer.len() / 8
    }
}

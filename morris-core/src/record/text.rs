//! From bytes to lines of text, for records and for every other file that people save.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read, Take};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The bytes that are looked at before an input is decoded.
const HEAD_BYTES: u64 = 16 << 10;

/// The text of a file in any encoding that a [`Reader`](super::Reader) takes, with every line
/// ending made `\n`. It is for this workspace, and not a stable API.
#[doc(hidden)]
pub fn decode_text(bytes: &[u8]) -> io::Result<String> {
    let (mut lines, mut text) = (TextLines::new(bytes), String::new());
    while let Some(line) = lines.next_line(usize::MAX)? {
        text.extend([&line.text, "\n"]);
    }
    Ok(text)
}

pub(super) struct TextLine {
    pub text: String,
    pub is_windows_1252: bool,
    /// The rest of it comes next.
    pub is_partial: bool,
}

type Transcoder<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, Take<R>>, Vec<u8>>;

pub(super) struct TextLines<R> {
    bytes: BufReader<Transcoder<R>>,
    /// It is given once the bytes before it have been read.
    failure: Option<io::Error>,
    after_carriage_return: bool,
}

impl<R: Read> TextLines<R> {
    pub fn new(mut input: R) -> Self {
        let mut head = Vec::new();
        let mut failure = input.by_ref().take(HEAD_BYTES).read_to_end(&mut head).err();
        if let [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] = head[..] {
            let advice = "it is UTF-32, so save it as UTF-8";
            (head, failure) =
                (Vec::new(), Some(io::Error::new(io::ErrorKind::InvalidData, advice)));
        }
        // A terminal that is read again after its end would wait for more.
        let has_more = failure.is_none() && head.len() as u64 == HEAD_BYTES;
        let transcoder = DecodeReaderBytesBuilder::new()
            .encoding(unmarked_utf16(&head))
            .bom_override(true)
            .strip_bom(true)
            .utf8_passthru(true)
            .build(Cursor::new(head).chain(input.take(if has_more { u64::MAX } else { 0 })));
        Self { bytes: BufReader::new(transcoder), failure, after_carriage_return: false }
    }

    /// The next line, or as much of it as first passes `longest` bytes.
    pub fn next_line(&mut self, longest: usize) -> io::Result<Option<TextLine>> {
        let mut line = Vec::new();
        while line.len() <= longest {
            let unread = match self.bytes.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                unread => unread?,
            };
            let Some(&first) = unread.first() else {
                self.failure.take().map_or(Ok(()), Err)?;
                if line.is_empty() {
                    return Ok(None);
                }
                break;
            };
            if std::mem::take(&mut self.after_carriage_return) && first == b'\n' {
                self.bytes.consume(1);
                continue;
            }
            let end = unread.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(unread.len());
            line.extend_from_slice(&unread[..length]);
            let ends = end.is_some() && line.len() <= longest;
            self.after_carriage_return = ends && unread[length] == b'\r';
            self.bytes.consume(length + usize::from(ends));
            if ends {
                break;
            }
        }
        let is_partial = line.len() > longest;
        // Judged line by line, since files get pasted together.
        let (text, is_windows_1252) = match String::from_utf8(line) {
            Ok(text) => (text, false),
            Err(error) => {
                (WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into(), true)
            }
        };
        Ok(Some(TextLine { text, is_windows_1252, is_partial }))
    }
}

/// The transcoder knows UTF-16 only by its mark. Without one, every other byte of a move is zero.
fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    [(UTF_16LE, 1), (UTF_16BE, 0)].into_iter().find_map(|(encoding, high)| {
        let ascii = head.chunks_exact(2).filter(|unit| unit[high] == 0 && unit[1 - high] != 0);
        (ascii.count() > head.len() / 8).then_some(encoding)
    })
}

//! Reads lines of bounded length from a peer that may send anything.

use std::io::{self, BufRead, Read};

pub struct BoundedLine {
    /// Without the line ending. Only the start of a line that is too long.
    pub bytes: Vec<u8>,
    pub is_too_long: bool,
}

/// The next line, or `None` at the end of input. What exceeds `longest` bytes is thrown away.
pub fn read(input: &mut impl BufRead, longest: usize) -> io::Result<Option<BoundedLine>> {
    let line = read_start(input, longest)?;
    if line.as_ref().is_some_and(|line| line.bytes.len() == longest + ENDING) {
        input.skip_until(b'\n')?;
    }
    Ok(line)
}

/// The bytes of a CRLF.
const ENDING: usize = 2;

/// As [`read`], but returns as soon as the line is too long, without waiting for its end.
pub fn read_start(input: &mut impl BufRead, longest: usize) -> io::Result<Option<BoundedLine>> {
    let mut bytes = Vec::new();
    if input.take((longest + ENDING) as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.pop_if(|byte| *byte == b'\n').is_some() {
        bytes.pop_if(|byte| *byte == b'\r');
    }
    Ok(Some(BoundedLine { is_too_long: bytes.len() > longest, bytes }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_exact_and_a_long_line_does_not_swallow_the_next() {
        let mut input = &b"1234\r\n12345\n12345\r\n123456789\n\nend"[..];
        let lines = std::iter::from_fn(|| read(&mut input, 4).unwrap());
        let lines: Vec<_> = lines.map(|line| (!line.is_too_long).then_some(line.bytes)).collect();
        let kept = |text: &str| Some(text.as_bytes().to_vec());
        assert_eq!(lines, [kept("1234"), None, None, None, kept(""), kept("end")]);
    }
}

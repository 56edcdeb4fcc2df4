//! Game records: PGN with tags, comments, variations, set-up positions and the rules in force.
//!
//! A [`Reader`] streams the games of a file, and also takes move lists as people type them. A
//! [`Record`] prints as PGN, ending in a blank line, so that records can be written one after
//! another.
//!
//! ```
//! use morris_core::record::Reader;
//!
//! let file = "My game\n1. d6 f4 2. d2 b4? (c4 was better)";
//! for entry in Reader::new(file.as_bytes()) {
//!     let entry = entry?;
//!     assert_eq!(entry.warnings().len(), 1); // The title became a comment.
//!
//!     let mut record = entry.into_record();
//!     record.play("d7".parse()?)?;
//!     record.set_tag("White", "Morris")?;
//!     record.add_comment(4, "threatens d5")?;
//!     assert!(record.to_string().contains("b4? {c4 was better} 3. d7 {threatens d5} *"));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod game_record;
mod game_result;
mod line;
mod playing;
mod problems;
mod read;
mod tags;
mod text;
mod variations;
mod write;

pub use game_record::{EditError, Record};
pub use game_result::GameResult;
pub use line::{Line, Ply};
pub use problems::{ReadError, ReadErrorKind, Warning, WarningKind};
pub use read::{Entry, Reader};
#[doc(hidden)]
pub use text::decode_text;

/// How deep variations may nest.
const MAX_NESTING: usize = 64;

/// Whether a character only parts words: white space, or something that does not print.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control() || matches!(letter, '\u{FEFF}' | '\u{200B}')
}

/// Text on one line with single spaces, since line breaks in PGN mean nothing.
fn one_line(text: &str) -> String {
    text.split(is_blank).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

//! Text for people, as every command writes it.

use std::fmt::Display;
use std::io::{self, Write};

/// Writes a line to stderr in one piece. Results still matter when nobody reads it.
pub fn note(text: impl Display) {
    io::stderr().write_all(format!("{text}\n").as_bytes()).ok();
}

/// Writes lines to stdout in one piece, so that two threads never interleave theirs.
pub fn print_line(text: &str) -> io::Result<()> {
    io::stdout().lock().write_all(format!("{text}\n").as_bytes())
}

/// The items, with a space between each two.
pub fn spaced(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

/// Whether the error only says that the reader of stdout has left.
pub fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

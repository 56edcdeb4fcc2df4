//! The engine on stdin and stdout.
//!
//! One thread reads commands into a [`Queue`] and acts on those that cannot wait. The main thread
//! runs the rest in order, searches included.

mod command;
pub mod dialect;
pub mod go;
pub mod options;
pub mod perft;
pub mod position;
mod query;
mod queue;
mod search;
mod session;
mod tables;

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::thread;

pub use crate::lines;
use command::{Command, Task};
use dialect::Dialect;
use queue::Queue;
use session::Session;

const LONGEST_LINE: usize = 1 << 20;

pub fn run() -> anyhow::Result<()> {
    let queue = Arc::new(Queue::default());
    let inbox = Arc::clone(&queue);
    // Never joined: it may be blocked on stdin when the session ends.
    thread::Builder::new().spawn(move || {
        if listen(io::stdin().lock(), &inbox).is_err() {
            inbox.stop();
        }
        inbox.close();
    })?;
    let mut session = Session::new(&queue);
    while let Some((task, control)) = queue.next() {
        session.run(task, &control)?;
    }
    Ok(())
}

fn listen(mut input: impl BufRead, queue: &Queue) -> io::Result<()> {
    let mut dialect = Dialect::default();
    while let Some(line) = lines::read(&mut input, LONGEST_LINE)? {
        match Command::read(&line) {
            Command::Nothing => {}
            Command::IsReady => queue.reply("readyok".into())?,
            Command::Refused(cause) => queue.reply(dialect.error(&cause))?,
            Command::Stop => queue.stop(),
            Command::PonderHit => queue.ponder_hit(),
            Command::Quit => {
                queue.stop();
                break;
            }
            Command::Task(task) => {
                if let Task::Handshake(chosen) = task {
                    dialect = chosen;
                }
                queue.push(task, line.bytes.len());
            }
        }
    }
    Ok(())
}

/// Writes whole lines at once, so that the two threads never interleave theirs.
fn say(text: &str) -> io::Result<()> {
    io::stdout().lock().write_all(format!("{text}\n").as_bytes())
}

/// A user's token in quotes, cut short and with control characters escaped.
pub fn quote(token: &str) -> String {
    const LONGEST: usize = 40;
    match token.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}...", &token[..end]),
        None => format!("{token:?}"),
    }
}

/// The first word, and the rest without the white space around it.
pub fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// The text before and after the first `keyword` that stands as a word of its own.
pub fn split_at_word<'a>(text: &'a str, keyword: &str) -> Option<(&'a str, &'a str)> {
    let is_gap = |neighbour: Option<char>| neighbour.is_none_or(char::is_whitespace);
    text.match_indices(keyword)
        .map(|(start, _)| (&text[..start], &text[start + keyword.len()..]))
        .find(|(before, after)| is_gap(before.chars().next_back()) && is_gap(after.chars().next()))
        .map(|(before, after)| (before.trim(), after.trim()))
}

//! The engine on stdin and stdout.
//!
//! One thread reads commands into a [`Queue`] and acts on those that cannot wait. The main thread
//! runs the rest in order, searches included.

mod command;
pub mod dialect;
mod eval_file;
pub mod go;
mod help;
pub mod options;
pub mod perft;
pub mod position;
mod query;
mod queue;
mod search;
mod session;
mod table_path;
mod words;

use std::io::{self, BufRead, IsTerminal};
use std::sync::Arc;
use std::thread;

pub use words::{quote, split_at_word, split_word};

use crate::lines;
use crate::output::note;
use command::{MAX_LINE_BYTES, ProtocolCommand, ProtocolTask};
use dialect::Dialect;
use queue::Queue;
use session::EngineSession;

pub fn run() -> anyhow::Result<()> {
    if io::stdin().is_terminal() {
        note(help::greeting());
    }
    let queue = Arc::new(Queue::default());
    let inbox = Arc::clone(&queue);
    // Never joined: it may be blocked on stdin when the session ends.
    thread::Builder::new().spawn(move || {
        if listen(io::stdin().lock(), &inbox).is_err() {
            inbox.stop();
        }
        inbox.close();
    })?;
    let mut session = EngineSession::new(&queue);
    while let Some((task, control)) = queue.next() {
        session.run(task, &control)?;
    }
    Ok(())
}

fn listen(mut input: impl BufRead, queue: &Queue) -> io::Result<()> {
    let mut dialect = Dialect::default();
    while let Some(line) = lines::read(&mut input, MAX_LINE_BYTES)? {
        match ProtocolCommand::read(&line) {
            ProtocolCommand::Nothing => {}
            ProtocolCommand::IsReady => queue.reply("readyok".into())?,
            ProtocolCommand::Help => queue.reply(help::commands())?,
            ProtocolCommand::Refused(cause) => queue.reply(dialect.error(&cause))?,
            ProtocolCommand::Stop => queue.stop(),
            ProtocolCommand::PonderHit => queue.ponder_hit(),
            ProtocolCommand::Quit => {
                queue.stop();
                break;
            }
            ProtocolCommand::Task(task) => {
                if let ProtocolTask::Handshake(chosen) = task {
                    dialect = chosen;
                }
                queue.push(task, line.bytes.len());
            }
        }
    }
    Ok(())
}

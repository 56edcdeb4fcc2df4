//! A game in the terminal. It is saved after every change, so it may be killed at any moment.

mod command;
mod desk;
mod input;
mod options;
mod picture;
mod session;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

pub use options::GameOptions;

use crate::output::note;
use crate::signals;
use crate::sitting::{Computer, Settings, Store};
use desk::Desk;

const FAREWELL: &str = "The game is saved: morris play resumes it.";
/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// Plays on from `file`, or starts the game that `options` asks for, or resumes the last one.
pub fn play(
    store: Store,
    computer: Computer,
    options: &GameOptions,
    file: Option<&Path>,
) -> anyhow::Result<()> {
    let fresh = match file {
        Some(path) => desk::import(path, options, Settings::default())?,
        None => options.start(Settings::default())?,
    };
    let (desk, saved) = Desk::open(store, file.is_none() && !options.any_given())?;
    if saved.is_some() {
        say("Resuming your game.")?;
    }
    let session = session::Session::new(desk, computer, saved.unwrap_or(fresh))?;
    // The line editor reads Ctrl-C as a key at the prompt, and would swallow it while the computer
    // thinks. Its own handler is in place by now, so this one replaces it.
    signals::on_stop_request(|| {
        note(format_args!("\n{FAREWELL}"));
        std::process::exit(INTERRUPTED);
    })?;
    session.run()
}

fn say(text: impl Display) -> io::Result<()> {
    writeln!(anstream::stdout(), "{text}")
}

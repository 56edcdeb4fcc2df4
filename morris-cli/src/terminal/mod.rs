//! A game in the terminal. It is saved after every change, so it may be killed at any moment.

mod analysis;
mod command;
mod console;
mod cursor;
mod files;
mod game_mode;
mod lists;
mod move_entry;
mod options;
mod picture;
mod puzzles;
mod save;
mod screen;
mod setup;

use std::path::PathBuf;

use morris_board::{Computer, Saves, Settings};

use crate::output::note;
use crate::saves::DiskStorage;
use crate::signals;
use console::{Console, say};
use game_mode::GameMode;
use options::GameOptions;
use save::TerminalSave;

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// What the terminal opens with.
#[derive(clap::Args)]
pub struct StartArgs {
    /// A record or a position to play on from
    file: Option<PathBuf>,

    /// Read FILE under --variant and --rule, even where it names or implies other rules
    #[arg(long, requires = "file")]
    force_rules: bool,

    /// Begin with puzzles
    #[arg(long, conflicts_with = "file")]
    puzzles: bool,

    #[command(flatten, next_help_heading = "Game options")]
    options: GameOptions,
}

/// Plays on from a file, or starts the game that the options ask for, or resumes the last one.
pub fn play(saves: Saves<DiskStorage>, computer: Computer, args: &StartArgs) -> anyhow::Result<()> {
    let StartArgs { file, force_rules, puzzles, options } = args;
    let fresh = match file {
        Some(path) => files::import(path, options, Settings::default(), *force_rules)?,
        None => options.start(Settings::default())?,
    };
    let (save, saved) = TerminalSave::open(saves, file.is_none() && !options.any_given())?;
    let mut console = Console::open()?;
    // The line editor reads Ctrl-C as a key at the prompt, and would swallow it while the computer
    // thinks. Its own handler is in place by now, so this one replaces it.
    let status = save.status();
    signals::on_stop_request(move || {
        note(format_args!("\n{}", status()));
        std::process::exit(INTERRUPTED);
    })?;
    if *puzzles {
        puzzles::pose_shipped(&save.saves, None, &mut console)?;
        if console.is_closed() {
            return Ok(());
        }
    }
    if saved.is_some() {
        say("Resuming your game.")?;
    }
    GameMode::new(save, computer, saved.unwrap_or(fresh)).run(&mut console)
}

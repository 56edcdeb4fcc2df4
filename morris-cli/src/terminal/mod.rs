//! A game in the terminal. It is saved after every change, so it may be killed at any moment.

mod analysis;
mod command;
mod console;
mod cursor;
mod drills;
mod files;
mod game_mode;
mod lesson;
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
use files::GameSource;
use game_mode::GameMode;
use options::GameOptions;
use save::TerminalSave;

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// What the terminal opens with.
#[derive(clap::Args)]
pub struct StartArgs {
    /// Continue from this game record or position. It may be a file, a position as text, or a link
    /// that the browser board made
    #[arg(group = "source")]
    file: Option<PathBuf>,

    /// Start from this position, written in any format that `morris convert` reads
    #[arg(
        long,
        visible_alias = "position",
        value_name = "TEXT",
        group = "source",
        allow_hyphen_values = true,
        value_parser = crate::record_file::position_text
    )]
    fen: Option<String>,

    /// Use the Nth game of FILE, counting from 1
    #[arg(long, value_name = "N", requires = "file", conflicts_with = "fen")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,

    /// Read FILE under --variant and --rule, even where it names or implies other rules
    #[arg(long, requires = "source")]
    force_rules: bool,

    /// Begin with puzzles
    #[arg(long, conflicts_with = "source")]
    puzzles: bool,

    /// Begin with a lesson in the rules
    #[arg(long, conflicts_with_all = ["source", "puzzles"])]
    lesson: bool,

    #[command(flatten, next_help_heading = "Game options")]
    options: GameOptions,
}

/// Plays on from a file, or starts the game that the options ask for, or resumes the last one.
pub fn play(saves: Saves<DiskStorage>, computer: Computer, args: &StartArgs) -> anyhow::Result<()> {
    let StartArgs { file, fen, game, force_rules, puzzles, lesson, options } = args;
    let source = match fen {
        Some(text) => Some(GameSource::Text(text.clone())),
        None => file.clone().map(|path| GameSource::named(path, game.map_or(1, |n| n as usize))),
    };
    let fresh = match &source {
        Some(source) => files::import(source, options, Settings::default(), *force_rules)?.session,
        None => options.start(Settings::default())?,
    };
    let (save, saved) = TerminalSave::open(saves, source.is_none() && !options.any_given())?;
    let mut console = Console::open()?;
    // The line editor reads Ctrl-C as a key at the prompt, and would swallow it while the computer
    // thinks. Its own handler is in place by now, so this one replaces it.
    let status = save.status();
    signals::on_stop_request(move || {
        note(format_args!("\n{}", status()));
        std::process::exit(INTERRUPTED);
    })?;
    let mut unfinished = None;
    if *puzzles {
        unfinished =
            puzzles::pose(&save.saves, puzzles::shipped(&save.saves, None)?, &mut console)?;
    } else if *lesson {
        lesson::teach(&mut console)?;
    }
    if console.is_closed() {
        return Ok(());
    }
    if saved.is_some() {
        say("Resuming your game.")?;
    }
    GameMode::new(save, computer, saved.unwrap_or(fresh), unfinished).run(&mut console)
}

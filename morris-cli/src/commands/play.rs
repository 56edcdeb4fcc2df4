//! `morris play`: a game in the terminal.

use std::path::PathBuf;

use crate::sitting::{Computer, ComputerArgs, StoreArgs};
use crate::terminal::{self, GameOptions};

#[derive(clap::Args)]
#[command(after_help = "With no game options, an unfinished game is resumed. Type help in a game.")]
pub struct Args {
    /// A record or a position to play on from
    file: Option<PathBuf>,

    #[command(flatten)]
    store: StoreArgs,

    #[command(flatten)]
    computer: ComputerArgs,

    #[command(flatten, next_help_heading = "Game options")]
    game: GameOptions,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let computer = Computer::new(&args.computer)?;
    terminal::play(args.store.open()?, computer, &args.game, args.file.as_deref())
}

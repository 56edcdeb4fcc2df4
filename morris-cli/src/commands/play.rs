//! `morris play`: a game in the terminal.

use crate::saves::{ComputerArgs, SavesArgs};
use crate::terminal::{self, StartArgs};

#[derive(clap::Args)]
#[command(after_help = "With no game options, an unfinished game is resumed. Type help in a game.")]
pub struct Args {
    #[command(flatten)]
    saves: SavesArgs,

    #[command(flatten)]
    computer: ComputerArgs,

    #[command(flatten)]
    start: StartArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let computer = args.computer.computer()?;
    terminal::play(args.saves.open()?, computer, &args.start)
}

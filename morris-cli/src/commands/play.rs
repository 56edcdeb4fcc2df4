//! `morris play`: a game in the terminal.

use crate::saves::{ComputerArgs, SavesArgs};
use crate::terminal::{self, StartArgs};

const AFTER_HELP: &str = "\
With no FILE and no game options, your unfinished game is resumed.
During a game, type `help` for the commands.

Examples:
  morris play --lesson
  morris play --level easy --side black";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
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

//! `morris play` through pipes, and `morris serve` over loopback, on the real binary.

#[cfg(feature = "web")]
mod http;
#[cfg(feature = "web")]
mod server;
mod terminal;

use std::path::Path;
use std::process::Command;

/// The binary, kept away from the user's own games and tables.
fn morris(command: &str, saves: &Path) -> Command {
    let mut morris = Command::new(env!("CARGO_BIN_EXE_morris"));
    morris.arg(command).env("MORRIS_SAVES", saves).env("MORRIS_TABLES", "");
    morris.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    morris
}

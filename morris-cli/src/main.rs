//! The `morris` binary: an engine on stdin and stdout, and the commands around it.

// These macros panic when nobody reads the stream. Use `output::note` and `writeln!`.
#![deny(clippy::print_stderr, clippy::print_stdout)]

mod analysis;
mod commands;
mod lines;
mod matches;
mod memory;
mod output;
mod protocol;
mod record_file;
mod rules_args;
mod saves;
#[cfg(feature = "web")]
mod server;
mod signals;
mod tables_args;
mod terminal;
mod text_file;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

const AFTER_HELP: &str = "\
To start a game, run `morris play`. For a command's options, run `morris COMMAND --help`.

With no command, morris runs as an engine for a GUI or another program. It reads commands
on stdin and answers on stdout, in the protocol UCI, UGI or GBGP.";

/// Play, analyse and solve Nine Men's Morris
#[derive(Parser)]
#[command(name = "morris", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Play a game in the terminal
    Play(commands::play::Args),
    /// Play and analyse in the browser
    #[cfg(feature = "web")]
    Serve(commands::serve::Args),
    /// Find the mistakes in recorded games
    Analyze(commands::analyze::Args),
    /// List the moves of a position, and show which of them win, draw or lose
    Explore(commands::explore::Args),
    /// Convert game records or positions to another format
    Convert(commands::convert::Args),
    /// Run a match or a tournament between engines
    Match(commands::engine_match::Args),
    /// Show the results of matches from their saved games
    Report(commands::report::Args),
    /// Work out the exact result of every position, and store it in files called tables
    #[cfg(feature = "tables")]
    Solve(commands::solve::Args),
    /// Show statistics of the tables that `solve` built, or check them for damage
    #[cfg(feature = "tables")]
    Tables(commands::tables::Args),
    /// Write positions with their exact results, to test or train an engine
    #[cfg(feature = "tables")]
    Positions(commands::positions::Args),
    /// Write puzzles: positions in which exactly one move wins
    #[cfg(feature = "tables")]
    Puzzles(commands::puzzles::Args),
    /// Write drills: endings in which to practise winning, or holding a draw
    #[cfg(feature = "tables")]
    Drills(commands::drills::Args),
    /// Count the move sequences of a given length, to test a move generator
    Perft(commands::perft::Args),
    /// Measure the engine's speed on a fixed set of positions
    Bench(commands::bench::Args),
    /// Count an engine's mistakes on a file of test positions
    Suite(commands::suite::Args),
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        None => protocol::run(),
        Some(CliCommand::Play(args)) => commands::play::run(args),
        #[cfg(feature = "web")]
        Some(CliCommand::Serve(args)) => commands::serve::run(args),
        Some(CliCommand::Analyze(args)) => commands::analyze::run(args),
        Some(CliCommand::Explore(args)) => commands::explore::run(args),
        Some(CliCommand::Convert(args)) => commands::convert::run(args),
        Some(CliCommand::Match(args)) => commands::engine_match::run(args),
        Some(CliCommand::Report(args)) => commands::report::run(args),
        #[cfg(feature = "tables")]
        Some(CliCommand::Solve(args)) => commands::solve::run(args),
        #[cfg(feature = "tables")]
        Some(CliCommand::Tables(args)) => commands::tables::run(args),
        #[cfg(feature = "tables")]
        Some(CliCommand::Positions(args)) => commands::positions::run(args),
        #[cfg(feature = "tables")]
        Some(CliCommand::Puzzles(args)) => commands::puzzles::run(args),
        #[cfg(feature = "tables")]
        Some(CliCommand::Drills(args)) => commands::drills::run(args),
        Some(CliCommand::Perft(args)) => commands::perft::run(args),
        Some(CliCommand::Bench(args)) => commands::bench::run(args),
        Some(CliCommand::Suite(args)) => commands::suite::run(args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever read our output has all they want, as with `morris convert big.pgn | head`.
        Err(error) if output::is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::note(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

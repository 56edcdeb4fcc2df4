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

/// Nine Men's Morris. With no command, an engine that speaks uci, ugi or gbgp on stdin and stdout.
#[derive(Parser)]
#[command(name = "morris", version)]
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
    /// Mark the mistakes of a game
    Analyze(commands::analyze::Args),
    /// List the moves of a position, with their exact values and the traps that they set
    Explore(commands::explore::Args),
    /// Read game records or position text, and write them in another form
    Convert(commands::convert::Args),
    /// Play engines against each other
    Match(commands::engine_match::Args),
    /// Sum up the saved games of matches
    Report(commands::report::Args),
    /// Solve the game, for perfect play
    #[cfg(feature = "tables")]
    Solve(commands::solve::Args),
    /// Count or check the solved tables
    #[cfg(feature = "tables")]
    Tables(commands::tables::Args),
    /// Write positions labelled by the tables
    #[cfg(feature = "tables")]
    Positions(commands::positions::Args),
    /// Find puzzles in the tables
    #[cfg(feature = "tables")]
    Puzzles(commands::puzzles::Args),
    /// Find endings to win or to hold in the tables
    #[cfg(feature = "tables")]
    Drills(commands::drills::Args),
    /// Count the move sequences of a given length
    Perft(commands::perft::Args),
    /// Run a fixed search, for its node count and speed
    Bench(commands::bench::Args),
    /// Score the engine on a file of test positions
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

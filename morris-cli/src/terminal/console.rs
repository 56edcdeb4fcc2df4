//! The talk with the player: lines edited at a terminal or read from a pipe, and the answers.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::lines;
use crate::output::{is_broken_pipe, note};

const MAX_LINE_BYTES: usize = 4096;

/// Prints a line, with its colours only where they are wanted.
pub fn say(text: impl Display) -> io::Result<()> {
    writeln!(anstream::stdout(), "{text}")
}

/// What the typed lines go to: the game, a puzzle or a set-up.
pub trait Mode {
    fn prompt(&self) -> String;

    /// Acts on a line that is not blank. An error is shown, and the mode goes on.
    fn obey(&mut self, line: &str, console: &mut Console) -> anyhow::Result<ControlFlow<()>>;
}

pub struct Console {
    /// None in a pipe.
    editor: Option<DefaultEditor>,
    is_closed: bool,
}

impl Console {
    pub fn open() -> anyhow::Result<Self> {
        let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        Ok(Self { editor: is_interactive.then(DefaultEditor::new).transpose()?, is_closed: false })
    }

    /// Ends the input, and so every mode that is running.
    pub fn close(&mut self) {
        self.is_closed = true;
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Gives lines to `mode` until it or the input ends.
    pub fn run(&mut self, mode: &mut impl Mode) -> anyhow::Result<()> {
        while let Some(line) = self.read(&mode.prompt())? {
            if line.is_empty() {
                continue;
            }
            match mode.obey(&line, self) {
                Ok(ControlFlow::Continue(())) => {}
                Ok(ControlFlow::Break(())) => break,
                Err(error) if is_broken_pipe(&error) => return Err(error),
                Err(error) => note(format_args!("error: {error:#}")),
            }
        }
        Ok(())
    }

    pub fn confirm(&mut self, question: impl Display) -> anyhow::Result<bool> {
        say(format_args!("{question} (y/n)"))?;
        let answer = self.read("> ")?.unwrap_or_default().to_lowercase();
        Ok(answer == "y" || answer == "yes")
    }

    /// The next line without the space around it, or `None` from the end of input or Ctrl-C on.
    fn read(&mut self, prompt: &str) -> anyhow::Result<Option<String>> {
        let line = match &mut self.editor {
            _ if self.is_closed => None,
            Some(editor) => read_edited(editor, prompt)?,
            None => read_piped()?,
        };
        self.is_closed = line.is_none();
        Ok(line.map(|line| line.trim_start_matches('\u{feff}').trim().into()))
    }
}

fn read_edited(editor: &mut DefaultEditor, prompt: &str) -> anyhow::Result<Option<String>> {
    match editor.readline(prompt) {
        Ok(text) => {
            editor.add_history_entry(&text)?;
            Ok(Some(text))
        }
        Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
        Err(error) => Err(error.into()),
    }
}

fn read_piped() -> io::Result<Option<String>> {
    while let Some(line) = lines::read(&mut io::stdin().lock(), MAX_LINE_BYTES)? {
        if !line.is_too_long {
            return Ok(Some(String::from_utf8_lossy(&line.bytes).into()));
        }
        note(format_args!("error: the line is too long (over {MAX_LINE_BYTES} bytes)"));
    }
    Ok(None)
}

//! Lines from the player: edited at a terminal, or read from a pipe.

use std::io::{self, IsTerminal};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::lines;

const MAX_LINE_BYTES: usize = 4096;

pub enum Input {
    Editor(Box<DefaultEditor>),
    Pipe,
}

pub enum Line {
    Text(String),
    TooLong,
    /// The end of the input, or Ctrl-C.
    End,
}

impl Input {
    pub fn open() -> anyhow::Result<Self> {
        Ok(if io::stdin().is_terminal() && io::stdout().is_terminal() {
            Self::Editor(Box::new(DefaultEditor::new()?))
        } else {
            Self::Pipe
        })
    }

    pub fn read(&mut self, prompt: &str) -> anyhow::Result<Line> {
        let Self::Editor(editor) = self else { return Ok(read_piped()?) };
        match editor.readline(prompt) {
            Ok(text) => {
                editor.add_history_entry(&text)?;
                Ok(Line::Text(text))
            }
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(Line::End),
            Err(error) => Err(error.into()),
        }
    }
}

fn read_piped() -> io::Result<Line> {
    Ok(match lines::read(&mut io::stdin().lock(), MAX_LINE_BYTES)? {
        None => Line::End,
        Some(line) if line.is_too_long => Line::TooLong,
        Some(line) => {
            Line::Text(String::from_utf8_lossy(&line.bytes).trim_start_matches('\u{feff}').into())
        }
    })
}

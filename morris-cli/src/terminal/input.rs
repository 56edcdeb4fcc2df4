//! Lines from the player: edited at a terminal, or read from a pipe.

use std::io::{self, BufRead, IsTerminal, Read};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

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
    let (mut stdin, mut bytes) = (io::stdin().lock(), Vec::new());
    stdin.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
    if bytes.is_empty() {
        Ok(Line::End)
    } else if bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        stdin.skip_until(b'\n')?;
        Ok(Line::TooLong)
    } else {
        Ok(Line::Text(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').into()))
    }
}

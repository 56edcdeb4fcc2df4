//! The file of `--log`.

use std::fmt::Display;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use anyhow::{Context, ensure};

use crate::output::note;

#[derive(Clone, Copy)]
pub enum Stream {
    Stdin,
    Stdout,
    Stderr,
}

/// The default writes nothing.
#[derive(Clone, Default)]
pub struct EngineLog {
    /// Taken out once a write has failed.
    file: Arc<Mutex<Option<File>>>,
    process: String,
}

impl EngineLog {
    pub fn open(path: &Path, other_files: &[&PathBuf]) -> anyhow::Result<Self> {
        ensure!(path != "-", "--log needs a file, since the result goes to stdout");
        let file = File::options().append(true).create(true).open(path);
        let file = file.with_context(|| format!("cannot open {}", path.display()))?;
        if let Ok(own) = path.canonicalize() {
            let is_own = |other: &&PathBuf| other.canonicalize().is_ok_and(|other| other == own);
            let name = path.display();
            ensure!(!other_files.iter().any(is_own), "--log needs a file of its own, not {name}");
        }
        Ok(Self { file: Arc::new(Mutex::new(Some(file))), process: String::new() })
    }

    /// The same file, with lines marked as those of one process.
    pub fn for_process(&self, name: &str, id: u32) -> Self {
        Self { file: Arc::clone(&self.file), process: format!("{name} [{id}]") }
    }

    pub fn process(&self) -> &str {
        &self.process
    }

    pub fn write(&self, stream: Stream, line: &[u8]) {
        let arrow = match stream {
            Stream::Stdin => "<-",
            Stream::Stdout => "->",
            Stream::Stderr => "2>",
        };
        self.append(format_args!("{} {arrow}", self.process), line);
    }

    /// A line of the match's own.
    pub fn mark(&self, text: &str) {
        self.append("==", text.as_bytes());
    }

    fn append(&self, source: impl Display, line: &[u8]) {
        let Ok(mut slot) = self.file.lock() else { return };
        let Some(file) = slot.as_mut() else { return };
        let now = humantime::format_rfc3339_millis(SystemTime::now());
        let text =
            String::from_utf8_lossy(line).replace(|c: char| c.is_control() && c != '\t', " ");
        if let Err(cause) = file.write_all(format!("{now} {source} {text}\n").as_bytes()) {
            note(format_args!("warning: the log ends here, as it cannot be written: {cause}"));
            *slot = None;
        }
    }
}

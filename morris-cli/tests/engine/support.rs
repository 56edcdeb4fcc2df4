use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use morris_core::record::{Reader, Record};
use serde_json::Value;

pub const MORRIS: &str = env!("CARGO_BIN_EXE_morris");
/// Long enough for a busy machine. Only a failing test waits this long.
pub const TIMEOUT: Duration = Duration::from_secs(120);

/// A moving-phase position, and four plies that lead back to it.
pub const MIDDLE_GAME: &str = "W..B...W/.WB..B.W/..W..B.. w 0 0 0 25";
pub const SHUFFLE: &str = "a7-d7 g4-g1 d7-a7 g1-g4";
/// White flies into a double threat.
pub const WON_IN_THREE_PLIES: &str = "W...W.../.B.B..../W...B... w 0 0 0 30";
/// White has two men left.
pub const LOST: &str = "WW....../BBB...../........ w 0 0 0 30";

pub fn morris() -> Command {
    let mut command = Command::new(MORRIS);
    command.env("MORRIS_TABLES", "");
    command
}

/// The command of the scripted engine, but for its mode.
pub fn mock() -> String {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/engine/data/mock.sh");
    format!("sh '{}' '{MORRIS}'", script.display())
}

/// `morris` with these arguments, where `ENGINE` stands for the binary and `MOCK` for the script.
pub fn command(dir: &Path, arguments: &str) -> Command {
    let words = shlex::split(arguments).unwrap();
    let expand = |word: &String| word.replace("ENGINE", MORRIS).replace("MOCK", &mock());
    let mut command = morris();
    command.current_dir(dir).args(words.iter().map(expand));
    command
}

pub struct Ran {
    pub is_ok: bool,
    pub stdout: String,
    pub stderr: String,
}

pub fn run(dir: &Path, arguments: &str) -> Ran {
    Ran::of(command(dir, arguments))
}

impl Ran {
    pub fn of(command: Command) -> Self {
        let output = assert_cmd::Command::from(command).timeout(TIMEOUT).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let is_ok = output.status.success();
        Self { is_ok, stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        assert!(self.is_ok, "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.ok().stdout).unwrap()
    }

    #[track_caller]
    pub fn assert_fails_with(&self, cause: &str) {
        assert!(!self.is_ok && self.stderr.contains(cause), "no {cause:?} in {}", self.stderr);
    }
}

pub fn records(path: &Path) -> Vec<Record> {
    let file = std::fs::File::open(path).unwrap();
    Reader::new(file).map(|entry| entry.unwrap().into_record()).collect()
}

/// The lines that the engine prints for a whole script, after which it must exit cleanly.
pub fn script(input: impl Into<Vec<u8>>) -> Vec<String> {
    let mut command = assert_cmd::Command::from(morris());
    let assert = command.timeout(TIMEOUT).write_stdin(input).assert().success().stderr("");
    str::from_utf8(&assert.get_output().stdout).unwrap().lines().map(String::from).collect()
}

/// As [`script`], without the progress of searches.
pub fn replies(input: impl Into<Vec<u8>>) -> Vec<String> {
    script(input).into_iter().filter(|line| !line.starts_with("info depth")).collect()
}

#[track_caller]
pub fn assert_error(line: &str, cause: &str) {
    assert!(line.starts_with("info string error: ") && line.contains(cause), "{cause}: {line}");
}

/// The word after `name`.
pub fn field<'a>(line: &'a str, name: &str) -> &'a str {
    line.split(' ').skip_while(|&word| word != name).nth(1).unwrap()
}

#[track_caller]
pub fn wait_until(mut is_true: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_true() {
        assert!(started.elapsed() < TIMEOUT, "waited in vain");
        thread::sleep(Duration::from_millis(10));
    }
}

/// A process that a failing test does not leave behind.
pub struct Running(pub Child);

impl Running {
    pub fn exits_cleanly(&mut self) -> bool {
        wait_until(|| self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().success()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Talks to the engine line by line, and keeps its input open.
pub struct Gui {
    pub engine: Running,
    lines: Receiver<String>,
}

impl Gui {
    pub fn new() -> Self {
        Self::of(morris())
    }

    pub fn of(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        // Split at LF alone, so that a CR would show.
        let text = |line| String::from_utf8(line).unwrap();
        thread::spawn(move || {
            stdout.split(b'\n').map_while(Result::ok).try_for_each(|line| sender.send(text(line)))
        });
        Self { engine: Running(child), lines }
    }

    pub fn send(&mut self, text: &str) {
        writeln!(self.engine.0.stdin.as_ref().unwrap(), "{text}").unwrap();
    }

    /// Sends `text`, and returns the lines up to the first that begins with `last`.
    #[track_caller]
    pub fn ask(&mut self, text: &str, last: &str) -> Vec<String> {
        self.send(text);
        let mut lines: Vec<String> = Vec::new();
        while lines.last().is_none_or(|line| !line.starts_with(last)) {
            match self.lines.recv_timeout(TIMEOUT) {
                Ok(line) => lines.push(line),
                Err(error) => panic!("no {last} ({error}) after {lines:?}"),
            }
        }
        lines
    }

    #[track_caller]
    pub fn answer(&mut self, text: &str, start: &str) -> String {
        self.ask(text, start).pop().unwrap()
    }
}

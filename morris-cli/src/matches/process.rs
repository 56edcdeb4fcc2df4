//! An engine's process, which can neither block the match nor outlive it.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::fault::{Fault, Halt};
use super::warden::Warden;
use crate::protocol::lines;

const LONGEST_LINE: usize = 64 << 10;
/// More than this between one command and its answer is a flood.
const MOST_LINES: usize = 50_000;
const MOST_BYTES: usize = 8 << 20;
/// How often a wait looks for Ctrl-C. A line that arrives ends the wait at once.
const HALT_CHECK: Duration = Duration::from_millis(50);
const TIME_TO_QUIT: Duration = Duration::from_millis(300);

pub struct Process {
    child: Child,
    warden: Option<Warden>,
    input: Sender<String>,
    output: Receiver<(Instant, lines::Line)>,
    last_complaint: Arc<Mutex<String>>,
    lines_heard: usize,
    bytes_heard: usize,
    halt: Halt,
}

impl Process {
    pub fn spawn(program: &str, arguments: &[String], halt: &Halt) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let warden = Warden::watch(&mut command)?;
        let mut child = command.spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            unreachable!("all three were piped");
        };
        let (input, to_write) = mpsc::channel::<String>();
        let (read, output) = mpsc::sync_channel(256);
        let complaint = Arc::new(Mutex::default());
        let process = Self {
            child,
            warden: Some(warden),
            input,
            output,
            last_complaint: Arc::clone(&complaint),
            lines_heard: 0,
            bytes_heard: 0,
            halt: halt.clone(),
        };
        // Writing has a thread too, since an engine that stops reading would block it.
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || forward(BufReader::new(stdout), &read))?;
        thread::Builder::new().spawn(move || keep_last(BufReader::new(stderr), &complaint))?;
        Ok(process)
    }

    /// A dead engine shows in the next [`receive`](Self::receive).
    pub fn send(&mut self, text: &str) {
        (self.lines_heard, self.bytes_heard) = (0, 0);
        _ = self.input.send(format!("{text}\n"));
    }

    /// The next line and when it came, or `None` if none came before the deadline.
    pub fn receive(&mut self, deadline: Instant) -> Result<Option<(Instant, String)>, Fault> {
        loop {
            self.halt.check()?;
            let left = deadline.saturating_duration_since(Instant::now());
            match self.output.recv_timeout(left.min(HALT_CHECK)) {
                Ok((arrived, line)) => return Ok(Some((arrived, self.count(line)?))),
                Err(RecvTimeoutError::Timeout) if left <= HALT_CHECK => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.post_mortem()),
            }
        }
    }

    /// Asks the engine to leave, and gives it a moment to close its files.
    pub fn quit(mut self) {
        self.send("quit");
        let deadline = Instant::now() + TIME_TO_QUIT;
        let left = || deadline.checked_duration_since(Instant::now());
        while left().is_some_and(|left| self.output.recv_timeout(left).is_ok()) {}
    }

    fn count(&mut self, line: lines::Line) -> Result<String, Fault> {
        self.lines_heard += 1;
        self.bytes_heard += line.bytes.len();
        if line.is_too_long {
            Err(Fault::Flood("a line of over 64 KiB"))
        } else if self.lines_heard > MOST_LINES || self.bytes_heard > MOST_BYTES {
            Err(Fault::Flood("over 50,000 lines or 8 MiB without an answer"))
        } else {
            Ok(String::from_utf8_lossy(&line.bytes).into_owned())
        }
    }

    fn post_mortem(&mut self) -> Fault {
        // Time for the exit status, and for a signal that was sent to the match and its engines
        // alike, as a job scheduler does. The engine is not to blame for that.
        thread::sleep(2 * HALT_CHECK);
        if let Err(halted) = self.halt.check() {
            return halted;
        }
        let status = self.child.try_wait().ok().flatten();
        let end = status.map_or("it closed its output".into(), |status| status.to_string());
        match self.last_complaint.lock().as_deref() {
            Ok(words) if !words.is_empty() => Fault::Crash(format!("{end}, after {words:?}")),
            _ => Fault::Crash(end),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        drop(self.warden.take());
        _ = self.child.wait();
    }
}

fn forward(mut stdout: impl BufRead, to: &SyncSender<(Instant, lines::Line)>) {
    while let Ok(Some(line)) = lines::read_start(&mut stdout, LONGEST_LINE) {
        if to.send((Instant::now(), line)).is_err() {
            break;
        }
    }
}

fn keep_last(mut stderr: impl BufRead, last: &Mutex<String>) {
    while let Ok(Some(line)) = lines::read(&mut stderr, 200) {
        if let (false, Ok(mut last)) = (line.bytes.is_empty(), last.lock()) {
            *last = String::from_utf8_lossy(&line.bytes).into_owned();
        }
    }
}

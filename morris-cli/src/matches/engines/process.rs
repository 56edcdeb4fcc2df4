//! An engine's process, which can neither block the match nor outlive it.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::failure::EngineFailure;
use super::log::{EngineLog, Stream};
use super::process_group::ProcessGroupGuard;
use super::supervision::{StopFlag, Supervision};
use crate::lines::{self, BoundedLine};

const MAX_LINE_BYTES: usize = 64 << 10;
/// More than this between one command and the next is a flood.
const MAX_LINES: usize = 50_000;
const MAX_BYTES: usize = 8 << 20;
/// Lines that wait to be received before the engine's writing blocks.
const QUEUED_LINES: usize = 256;
/// What is kept of stderr, to explain a crash.
const STDERR_TAIL_LINES: usize = 10;
const STDERR_TAIL_LINE_CHARS: usize = 200;
/// How often a wait looks for Ctrl-C. A line that arrives ends the wait at once.
const STOP_POLL: Duration = Duration::from_millis(50);
const TIME_TO_QUIT: Duration = Duration::from_millis(300);

/// On macOS a new pipe is open to every child for a moment. One that another thread started just
/// then would hold the pipe open, and its end would never be seen.
static SPAWNING: Mutex<()> = Mutex::new(());

pub struct EngineProcess {
    child: Child,
    guard: Option<ProcessGroupGuard>,
    input: Sender<String>,
    output: Receiver<(Instant, BoundedLine)>,
    stdout_volume: Volume,
    stderr: Arc<Mutex<StderrTail>>,
    log: EngineLog,
    stop: StopFlag,
}

/// What a stream has carried since the last command.
#[derive(Default)]
struct Volume {
    lines: usize,
    bytes: usize,
}

impl Volume {
    /// Counts a line, and tells whether it is still short of a flood.
    fn admits(&mut self, line: &BoundedLine) -> bool {
        self.lines = self.lines.saturating_add(1);
        self.bytes = self.bytes.saturating_add(line.bytes.len());
        self.lines <= MAX_LINES && self.bytes <= MAX_BYTES
    }
}

#[derive(Default)]
struct StderrTail {
    lines: VecDeque<String>,
    volume: Volume,
}

impl EngineProcess {
    /// `name` marks its lines in the log.
    pub fn spawn(
        program: &str,
        arguments: &[String],
        name: &str,
        supervision: &Supervision,
    ) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, guard) = {
            let _alone = SPAWNING.lock();
            ProcessGroupGuard::spawn(&mut command)?
        };
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            unreachable!("all three were piped");
        };
        let (input, to_write) = mpsc::channel::<String>();
        let (read, output) = mpsc::sync_channel(QUEUED_LINES);
        let process = Self {
            log: supervision.log.for_process(name, child.id()),
            child,
            guard: Some(guard),
            input,
            output,
            stdout_volume: Volume::default(),
            stderr: Arc::default(),
            stop: supervision.stop.clone(),
        };
        // Writing has a thread too, since an engine that stops reading would block it.
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        let log = process.log.clone();
        thread::Builder::new().spawn(move || read_stdout(BufReader::new(stdout), &read, &log))?;
        let (tail, log) = (Arc::clone(&process.stderr), process.log.clone());
        thread::Builder::new().spawn(move || read_stderr(BufReader::new(stderr), &tail, &log))?;
        Ok(process)
    }

    /// The engine's name and process id, as the log has them.
    pub fn label(&self) -> &str {
        self.log.process()
    }

    /// A dead engine shows in the next [`receive`](Self::receive).
    pub fn send(&mut self, line: &str) {
        self.stdout_volume = Volume::default();
        if let Ok(mut tail) = self.stderr.lock() {
            tail.volume = Volume::default();
        }
        self.log.write(Stream::Stdin, line.as_bytes());
        _ = self.input.send(format!("{line}\n"));
    }

    /// The next line and when it came, or `None` if none came before the deadline.
    pub fn receive(
        &mut self,
        deadline: Instant,
    ) -> Result<Option<(Instant, String)>, EngineFailure> {
        loop {
            self.stop.check()?;
            let left = deadline.saturating_duration_since(Instant::now());
            match self.output.recv_timeout(left.min(STOP_POLL)) {
                Ok((arrived, line)) => return Ok(Some((arrived, self.admit(&line)?))),
                Err(RecvTimeoutError::Timeout) if left <= STOP_POLL => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.explain_exit()),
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

    fn admit(&mut self, line: &BoundedLine) -> Result<String, EngineFailure> {
        if line.is_too_long {
            Err(EngineFailure::Flood("a line of over 64 KiB"))
        } else if !self.stdout_volume.admits(line) {
            Err(EngineFailure::Flood("over 50,000 lines or 8 MiB without an answer"))
        } else {
            Ok(String::from_utf8_lossy(&line.bytes).into_owned())
        }
    }

    fn explain_exit(&mut self) -> EngineFailure {
        // Time for the exit status, and for a signal that was sent to the match and its engines
        // alike, as a job scheduler does. The engine is not to blame for that.
        thread::sleep(2 * STOP_POLL);
        if let Err(interrupted) = self.stop.check() {
            return interrupted;
        }
        let status = self.child.try_wait().ok().flatten();
        let end = status.map_or("it closed its output".into(), |status| status.to_string());
        EngineFailure::Crash(match self.stderr.lock().as_deref_mut() {
            Ok(tail) if !tail.lines.is_empty() => {
                format!("{end}, after {:?}", tail.lines.make_contiguous().join(" | "))
            }
            _ => end,
        })
    }
}

impl Drop for EngineProcess {
    fn drop(&mut self) {
        _ = self.child.kill();
        drop(self.guard.take());
        _ = self.child.wait();
    }
}

fn read_stdout(mut stdout: impl BufRead, to: &SyncSender<(Instant, BoundedLine)>, log: &EngineLog) {
    while let Ok(Some(line)) = lines::read_start(&mut stdout, MAX_LINE_BYTES) {
        let arrived = Instant::now();
        log.write(Stream::Stdout, &line.bytes);
        if to.send((arrived, line)).is_err() {
            break;
        }
    }
}

fn read_stderr(mut stderr: impl BufRead, tail: &Mutex<StderrTail>, log: &EngineLog) {
    while let Ok(Some(line)) = lines::read(&mut stderr, MAX_LINE_BYTES) {
        let Ok(mut tail) = tail.lock() else { break };
        let text = String::from_utf8_lossy(line.bytes.trim_ascii());
        if !text.is_empty() {
            tail.lines.push_back(text.chars().take(STDERR_TAIL_LINE_CHARS).collect());
        }
        if tail.lines.len() > STDERR_TAIL_LINES {
            tail.lines.pop_front();
        }
        // A flood on stderr loses no game, but must not fill the disk.
        if tail.volume.admits(&line) {
            drop(tail);
            log.write(Stream::Stderr, &line.bytes);
        }
    }
}

//! Measures how promptly a `morris` binary answers, through pipes.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use clap::Parser;

const THINKING: Duration = Duration::from_millis(20);

/// Measures how promptly the engine starts, keeps to `go movetime` and obeys `stop`
#[derive(Parser)]
struct Args {
    /// The `morris` binary to measure
    binary: PathBuf,
    /// How many times to repeat each measurement
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    trials: u32,
}

struct Running {
    child: Child,
    replies: Lines<BufReader<ChildStdout>>,
}

impl Running {
    fn launch(binary: &Path) -> Result<Self> {
        let mut child =
            Command::new(binary).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let replies = BufReader::new(child.stdout.take().context("no stdout")?).lines();
        let mut running = Self { child, replies };
        running.ask("uci\nisready", "readyok")?;
        Ok(running)
    }

    fn send(&mut self, lines: &str) -> Result<()> {
        Ok(self
            .child
            .stdin
            .as_mut()
            .context("no stdin")?
            .write_all(format!("{lines}\n").as_bytes())?)
    }

    fn ask(&mut self, lines: &str, reply: &str) -> Result<Duration> {
        let started = Instant::now();
        self.send(lines)?;
        for line in &mut self.replies {
            if line?.starts_with(reply) {
                return Ok(started.elapsed());
            }
        }
        bail!("the engine ended before {reply}")
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Waiting closes stdin, which ends the engine.
        let _ = self.child.wait();
    }
}

fn measure(name: &str, trials: u32, trial: impl FnMut() -> Result<Duration>) -> Result<()> {
    let mut times =
        std::iter::repeat_with(trial).take(trials as usize).collect::<Result<Vec<_>>>()?;
    times.sort();
    let percentile = |percent: usize| times[(times.len() * percent).div_ceil(100) - 1];
    println!("{name}: median {:.2?}, 99th percentile {:.2?}", percentile(50), percentile(99));
    Ok(())
}

fn main() -> Result<()> {
    let Args { binary, trials } = Args::parse();
    measure("launch to readyok", trials, || {
        let started = Instant::now();
        Running::launch(&binary).map(|_running| started.elapsed())
    })?;
    let mut engine = Running::launch(&binary)?;
    let go = format!("position startpos\ngo movetime {}", THINKING.as_millis());
    measure("past movetime", trials, || Ok(engine.ask(&go, "bestmove")?.abs_diff(THINKING)))?;
    measure("stop to bestmove", trials, || {
        engine.send("position startpos\ngo infinite")?;
        std::thread::sleep(THINKING);
        engine.ask("stop", "bestmove")
    })
}

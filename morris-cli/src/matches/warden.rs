//! Ends an engine, and whatever it started, however the match ends.

use std::io;
use std::process::{Child, Command};

/// On Unix, a shell that leads the engine's process group and kills that group when its stdin
/// closes. The system closes it even if the match gets SIGKILL. The separate group also keeps a
/// Ctrl-C from reaching the engine, which would look like a crash.
pub struct Warden(Option<Child>);

impl Warden {
    #[cfg(unix)]
    pub fn watch(engine: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let shell = Command::new("/bin/sh")
            .args(["-c", "read -r line; kill -s KILL -- -$$"])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        engine.process_group(shell.id() as i32);
        Ok(Self(Some(shell)))
    }

    #[cfg(not(unix))]
    pub fn watch(_engine: &mut Command) -> io::Result<Self> {
        Ok(Self(None))
    }
}

impl Drop for Warden {
    fn drop(&mut self) {
        if let Some(shell) = &mut self.0 {
            // Waiting closes its stdin first.
            _ = shell.wait();
        }
    }
}

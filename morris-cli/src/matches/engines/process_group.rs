//! Ends an engine, and whatever it started, however the match ends.
//!
//! The engine also gets a process group of its own. That keeps a Ctrl-C from reaching it, which
//! would look like a crash.

use std::io;
use std::process::{Child, Command};

/// A shell that leads the engine's process group and kills that group when its stdin closes. The
/// system closes it even if the match gets SIGKILL.
#[cfg(unix)]
pub struct ProcessGroupGuard(Child);

#[cfg(unix)]
impl ProcessGroupGuard {
    pub fn spawn(engine: &mut Command) -> io::Result<(Child, Self)> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let shell = Command::new("/bin/sh")
            .args(["-c", "read -r line; kill -s KILL -- -$$"])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let guard = Self(shell);
        Ok((engine.process_group(guard.0.id() as i32).spawn()?, guard))
    }
}

#[cfg(unix)]
impl Drop for ProcessGroupGuard {
    fn drop(&mut self) {
        // Waiting closes its stdin first.
        _ = self.0.wait();
    }
}

/// A job object, whose processes the system ends when its handle closes, even if the match is
/// killed.
#[cfg(windows)]
pub struct ProcessGroupGuard {
    _job: win32job::Job,
}

#[cfg(windows)]
impl ProcessGroupGuard {
    pub fn spawn(engine: &mut Command) -> io::Result<(Child, Self)> {
        use std::os::windows::io::AsRawHandle;
        use std::os::windows::process::CommandExt;

        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
        let mut child = engine.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        if let Err(error) = job.assign_process(child.as_raw_handle() as isize) {
            _ = child.kill();
            _ = child.wait();
            return Err(error.into());
        }
        Ok((child, Self { _job: job }))
    }
}

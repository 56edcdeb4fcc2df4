//! Requests to stop: Ctrl-C, SIGTERM and a hang-up.

/// Runs `action` on a thread of its own at each request to stop. A process may call this once.
///
/// A hang-up that was ignored at launch, as under `nohup`, stays ignored.
pub fn on_stop_request(action: impl FnMut() + Send + 'static) -> anyhow::Result<()> {
    #[cfg(unix)]
    let was_ignored = hang_up::is_ignored();
    ctrlc::set_handler(action)?;
    #[cfg(unix)]
    if was_ignored {
        hang_up::ignore();
    }
    Ok(())
}

#[cfg(unix)]
mod hang_up {
    use std::{mem, ptr};

    pub fn is_ignored() -> bool {
        // SAFETY: all zeros is a valid `sigaction`, and a null new action only reads the current.
        unsafe {
            let mut current: libc::sigaction = mem::zeroed();
            libc::sigaction(libc::SIGHUP, ptr::null(), &mut current) == 0
                && current.sa_sigaction == libc::SIG_IGN
        }
    }

    pub fn ignore() {
        // SAFETY: ignoring a signal installs no code.
        unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    }
}

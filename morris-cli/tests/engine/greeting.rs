//! The engine, started by a person.

use crate::support::*;

#[test]
fn help_points_to_play_and_its_examples_work() {
    let help = script("help\n");
    assert!(help.iter().any(|line| line.contains("morris play")), "{help:?}");
    let rows = help.iter().skip(1).take_while(|line| !line.is_empty());
    let examples = rows.map(|row| row.trim().split("  ").next().unwrap().replace("TEXT", LOST));
    let replies = script(examples.collect::<Vec<_>>().join("\n")).join("\n");
    assert!(replies.contains("bestmove") && !replies.contains("error"), "{replies}");
}

/// Every other test shows that nothing is written to stderr when stdin is a pipe.
#[cfg(target_os = "linux")]
#[test]
fn a_person_at_a_terminal_is_greeted_on_stderr() {
    use std::fs::File;
    use std::io::Write;
    use std::os::fd::FromRawFd;
    use std::ptr::{null, null_mut};

    let (mut keyboard, mut terminal) = (0, 0);
    // SAFETY: the pointers are live or null, and each new descriptor gets exactly one owner.
    let (mut keyboard, terminal) = unsafe {
        assert_eq!(libc::openpty(&mut keyboard, &mut terminal, null_mut(), null(), null()), 0);
        (File::from_raw_fd(keyboard), File::from_raw_fd(terminal))
    };
    keyboard.write_all(b"isready\nquit\n").unwrap();
    let output = morris().stdin(terminal).output().unwrap();
    assert_eq!(output.stdout, b"readyok\n");
    let greeting = String::from_utf8(output.stderr).unwrap();
    assert!(greeting.contains("morris play") && greeting.contains("`help`"), "{greeting}");
    assert_eq!(greeting.contains("morris serve"), cfg!(feature = "web"));
}

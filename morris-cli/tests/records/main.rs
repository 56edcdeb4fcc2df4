//! `morris convert` and `morris analyze`, on the real binary.

mod analyze;
mod convert;

struct Run {
    succeeded: bool,
    out: String,
    err: String,
}

fn morris(args: &[&str], input: &str) -> Run {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_morris"));
    let output = command.env("MORRIS_TABLES", "").args(args).write_stdin(input).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!err.contains("panicked"), "{err}");
    Run { succeeded: output.status.success(), out, err }
}

/// The output of a command that must succeed.
fn output(args: &[&str], input: &str) -> String {
    let run = morris(args, input);
    assert!(run.succeeded, "{}", run.err);
    run.out
}

/// The complaint of a command that must fail.
fn complaint(args: &[&str], input: &str) -> String {
    let run = morris(args, input);
    assert!(!run.succeeded, "{}", run.out);
    run.err
}

//! The review's tests that need the whole game pass. `cargo test` alone ignores them.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use morris_core::{Position, Rules};
use morris_engine::tables::Coverage;

use crate::audit::Audit;
use crate::findings::{Fault, Finding};

/// The workspace's usual features, so that a build made by `cargo test` serves again.
const CARGO_ARGUMENTS: [&str; 6] = ["test", "--locked", "--test", "review", "--", "--ignored"];

pub fn check(audit: &Audit) -> Result<Vec<Finding>> {
    let has_distances = audit.tables.coverage(&Position::default()) == Coverage::Exact;
    if audit.rules != Rules::default() || !has_distances {
        return Ok(Vec::new());
    }
    let output = Command::new(env!("CARGO"))
        .args(CARGO_ARGUMENTS)
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
        .env("MORRIS_TABLES", std::path::absolute(audit.tables.dir())?)
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    let printed = String::from_utf8_lossy(&output.stdout);
    let tests = printed.lines().filter_map(|line| line.strip_prefix("test ")?.split_once(" ... "));
    let results = tests.map(|(name, result)| {
        let text = format!("cargo {} {name}", CARGO_ARGUMENTS.join(" "));
        (result != "ok").then_some(Fault { severity: 0, text })
    });
    let finding = Finding::always("failed review tests", results);
    if finding.fails() {
        eprintln!("{printed}");
    } else {
        ensure!(output.status.success(), "the review's tests did not run to their end:\n{printed}");
    }
    Ok(vec![finding])
}

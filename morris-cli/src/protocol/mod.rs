//! The engine on stdin and stdout.

pub fn run() -> anyhow::Result<()> {
    anyhow::bail!("not implemented")
}

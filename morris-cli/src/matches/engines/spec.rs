//! An engine as the command line or a roster describes it.

use std::path::Path;

use anyhow::{Context, ensure};
use clap::ValueEnum;

use super::limits::SearchLimits;
use super::protocol::EngineProtocol;
use crate::protocol::quote;

#[derive(Clone, Debug, Default)]
pub struct EngineSpec {
    pub command: String,
    pub name: Option<String>,
    pub protocol: Option<EngineProtocol>,
    pub options: Vec<(String, String)>,
    pub limits: SearchLimits,
}

impl EngineSpec {
    /// The program and its arguments. Quotes work as in a shell, but nothing is expanded.
    pub fn words(&self) -> anyhow::Result<(String, Vec<String>)> {
        if Path::new(&self.command).is_file() {
            return Ok((self.command.clone(), Vec::new()));
        }
        let words = split(&self.command, cfg!(windows)).context("a quote is not closed")?;
        let mut words = words.into_iter();
        Ok((words.next().context("the command is empty")?, words.collect()))
    }

    /// Each option as `NAME=VALUE`.
    pub fn option_texts(&self) -> impl Iterator<Item = String> {
        self.options.iter().map(|(name, value)| format!("{name}={value}"))
    }

    /// Takes the value of `--name`, `--dialect`, `--option` or `--limit`.
    pub fn set(&mut self, flag: &str, value: &str) -> anyhow::Result<()> {
        let is_one_line = !value.trim().is_empty() && !value.contains(char::is_control);
        ensure!(is_one_line, "the {flag} must be one line of text, not {}", quote(value));
        match flag {
            "name" => self.name = Some(value.trim().into()),
            "dialect" => {
                let protocol = EngineProtocol::from_str(value, true).ok().with_context(|| {
                    format!("unknown dialect {}: choose uci, ugi, gbgp or sanmill", quote(value))
                })?;
                self.protocol = Some(protocol);
            }
            "option" => {
                let (name, value) = (value.split_once('='))
                    .with_context(|| format!("--option takes NAME=VALUE, not {}", quote(value)))?;
                self.options.push((name.trim().into(), value.trim().into()));
            }
            _ => self.limits.set(value)?,
        }
        Ok(())
    }
}

/// On Windows a backslash separates folders, and escapes nothing.
fn split(command: &str, keeps_backslashes: bool) -> Option<Vec<String>> {
    if !keeps_backslashes {
        return shlex::split(command);
    }
    // No command line can hold a NUL, so it can stand in for them.
    let words = shlex::split(&command.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn a_windows_command_keeps_its_backslashes() {
        let command = r#"C:\tools\tgf.exe mill "\\host\My Engines\" 'a\b c'"#;
        let words = [r"C:\tools\tgf.exe", "mill", r"\\host\My Engines\", r"a\b c"];
        assert_eq!(split(command, true).unwrap(), words);
        assert_eq!(split(r"my\ engine uci", false).unwrap(), ["my engine", "uci"]);
    }
}

//! The exchanges that tell who an engine is, and that it is ready.

use std::time::{Duration, Instant};

use super::failure::EngineFailure;
use super::process::EngineProcess;
use super::protocol::EngineProtocol;
use crate::protocol::options::key;
use crate::protocol::{split_at_word, split_word};

/// An engine that has not answered the first handshake by then is offered the others too.
const HEAD_START: Duration = Duration::from_millis(300);
const MAX_NAME_CHARS: usize = 60;

pub struct Handshake {
    pub protocol: EngineProtocol,
    pub name: Option<String>,
    options: Vec<String>,
}

impl Handshake {
    pub fn has_option(&self, name: &str) -> bool {
        self.options.contains(&key(name))
    }
}

/// Sends the first handshake, then the others if need be, and reads up to the first `ok`.
pub fn perform(
    process: &mut EngineProcess,
    offers: &[EngineProtocol],
    wait: Duration,
) -> Result<Handshake, EngineFailure> {
    let opener = |protocol: &EngineProtocol| protocol.dialect().handshake();
    let (mut name, mut options) = (None, Vec::new());
    for (batch, time) in [(&offers[..1], HEAD_START.min(wait)), (&offers[1..], wait)] {
        batch.iter().for_each(|protocol| process.send(opener(protocol)));
        let deadline = Instant::now() + time;
        while let Some((_, line)) = process.receive(deadline)? {
            let (word, rest) = split_word(&line);
            match (word, split_word(rest)) {
                ("id", ("name", text)) if !text.is_empty() => name = Some(tidy_name(text)),
                ("option", ("name", rest)) => {
                    options.extend(split_at_word(rest, "type").map(|(name, _)| key(name)));
                }
                _ => {}
            }
            let answered =
                offers.iter().find(|offer| word.strip_suffix("ok") == Some(opener(offer)));
            if let Some(&protocol) = answered {
                return Ok(Handshake { protocol, name, options });
            }
        }
    }
    let awaited: Vec<_> = offers.iter().map(|protocol| format!("{}ok", opener(protocol))).collect();
    Err(EngineFailure::Hang { awaited: awaited.join(" or "), waited: wait })
}

/// Sends `isready`, and returns the lines that came before `readyok`.
pub fn synchronise(
    process: &mut EngineProcess,
    wait: Duration,
) -> Result<Vec<String>, EngineFailure> {
    process.send("isready");
    let deadline = Instant::now() + wait;
    let mut earlier = Vec::new();
    loop {
        match process.receive(deadline)? {
            Some((_, line)) if line.trim() == "readyok" => return Ok(earlier),
            Some((_, line)) => earlier.push(line),
            None => return Err(EngineFailure::Hang { awaited: "readyok".into(), waited: wait }),
        }
    }
}

pub fn tidy_name(name: &str) -> String {
    let name: String = name.replace(char::is_control, " ").chars().take(MAX_NAME_CHARS).collect();
    name.trim().into()
}

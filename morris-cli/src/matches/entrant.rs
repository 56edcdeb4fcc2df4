//! An engine of the match: who it is, what it speaks, and what it must be told.

use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use morris_core::{Game, Rules};

use super::engine_args::EngineSpec;
use super::fault::{Fault, Halt};
use super::pace::Patience;
use super::process::Process;
use super::sanmill;
use super::speech::Speech;
use crate::output::note;
use crate::protocol::options::key;
use crate::protocol::{quote, split_at_word, split_word};

/// An engine that has not answered `uci` by then is offered the other handshakes too.
const UCI_HEAD_START: Duration = Duration::from_millis(300);
const LONGEST_NAME: usize = 60;

pub struct Entrant {
    pub spec: EngineSpec,
    pub name: String,
    pub speech: Speech,
    /// Those for the rules, then the user's.
    pub options: Vec<(String, String)>,
}

#[derive(Default)]
struct Greeting {
    name: Option<String>,
    options: Vec<String>,
}

impl Greeting {
    fn has_option(&self, name: &str) -> bool {
        self.options.contains(&key(name))
    }
}

/// Starts each engine once to learn about it, and gives each a name of its own.
pub fn enrol(
    specs: Vec<EngineSpec>,
    rules: Rules,
    patience: Patience,
    halt: &Halt,
) -> anyhow::Result<Vec<Entrant>> {
    let enrol = |spec: EngineSpec| {
        let failure = format!("cannot start the engine {:?}", spec.command);
        Entrant::new(spec, rules, patience.for_reply(), halt).context(failure)
    };
    let mut entrants = specs.into_iter().map(enrol).collect::<anyhow::Result<Vec<_>>>()?;
    let names: Vec<String> = entrants.iter().map(|entrant| entrant.name.clone()).collect();
    for (number, entrant) in (1..).zip(&mut entrants) {
        if names.iter().filter(|&name| *name == entrant.name).count() > 1 {
            entrant.name += &format!(" #{number}");
        }
    }
    Ok(entrants)
}

impl Entrant {
    fn new(spec: EngineSpec, rules: Rules, wait: Duration, halt: &Halt) -> anyhow::Result<Self> {
        let (speech, greeting) = identify(&spec, wait, halt)?;
        if let Some((name, _)) = spec.options.iter().find(|(name, _)| !greeting.has_option(name)) {
            bail!("it has no option {}", quote(name));
        }
        let briefing = speech.briefing(rules, |name| greeting.has_option(name));
        let name = spec.name.clone().or(greeting.name).unwrap_or_else(|| tidy(&spec.command));
        if !briefing.is_complete {
            note(format_args!("warning: {name} has no options for all of the rules ({rules})"));
        }
        let options = [briefing.options, spec.options.clone()].concat();
        Ok(Self { spec, name, speech, options })
    }

    /// Fails if the dialect has no text for one of the set-ups.
    pub fn check_openings(&self, openings: &[Game]) -> anyhow::Result<()> {
        openings.iter().try_for_each(|game| {
            let failure = || format!("{} cannot be given the opening {}", self.name, game.start());
            self.speech.position(game).map(drop).with_context(failure)
        })
    }

    /// A process that has taken its options and is ready to play.
    pub fn start(&self, wait: Duration, halt: &Halt) -> anyhow::Result<Process> {
        let mut process = spawn(&self.spec, halt)?;
        greet(&mut process, &[self.speech], wait)?;
        for (name, value) in &self.options {
            process.send(&format!("setoption name {name} value {value}"));
        }
        let refusals = ["info string error", "info string unsupported"];
        let remarks = synchronise(&mut process, wait)?;
        match remarks.iter().find(|line| refusals.iter().any(|start| line.starts_with(start))) {
            Some(refusal) => bail!("it refused its options: {refusal:?}"),
            None => Ok(process),
        }
    }
}

/// Sends `isready`, and returns the lines that came before `readyok`.
pub fn synchronise(process: &mut Process, wait: Duration) -> Result<Vec<String>, Fault> {
    process.send("isready");
    let deadline = Instant::now() + wait;
    let mut earlier = Vec::new();
    loop {
        match process.receive(deadline)? {
            Some((_, line)) if line.trim() == "readyok" => return Ok(earlier),
            Some((_, line)) => earlier.push(line),
            None => return Err(Fault::Hang { awaited: "readyok".into(), waited: wait }),
        }
    }
}

fn spawn(spec: &EngineSpec, halt: &Halt) -> anyhow::Result<Process> {
    let (program, arguments) = spec.words()?;
    Ok(Process::spawn(&program, &arguments, halt)?)
}

fn identify(spec: &EngineSpec, wait: Duration, halt: &Halt) -> anyhow::Result<(Speech, Greeting)> {
    let attempt = |offers: &[Speech]| -> anyhow::Result<_> {
        let mut process = spawn(spec, halt)?;
        let answer = greet(&mut process, offers, wait)?;
        process.quit();
        Ok(answer)
    };
    if let Some(speech) = spec.speech {
        return attempt(&[speech]);
    }
    match attempt(&[Speech::Uci, Speech::Ugi, Speech::Gbgp]) {
        Ok((Speech::Uci, greeting)) if greeting.has_option(sanmill::SIGNATURE) => {
            Ok((Speech::Sanmill, greeting))
        }
        // It may have quit at a word that it does not know.
        Err(error) if matches!(error.downcast_ref(), Some(Fault::Crash(_))) => {
            attempt(&[Speech::Ugi]).or_else(|_| attempt(&[Speech::Gbgp])).or(Err(error))
        }
        result => result,
    }
}

/// Sends the first handshake, then the others if need be, and reads up to the first `ok`.
fn greet(
    process: &mut Process,
    offers: &[Speech],
    wait: Duration,
) -> Result<(Speech, Greeting), Fault> {
    let handshake = |speech: &Speech| speech.dialect().handshake();
    let mut greeting = Greeting::default();
    for (batch, time) in [(&offers[..1], UCI_HEAD_START.min(wait)), (&offers[1..], wait)] {
        batch.iter().for_each(|speech| process.send(handshake(speech)));
        let deadline = Instant::now() + time;
        while let Some((_, line)) = process.receive(deadline)? {
            let (word, rest) = split_word(&line);
            match (word, split_word(rest)) {
                ("id", ("name", name)) if !name.is_empty() => greeting.name = Some(tidy(name)),
                ("option", ("name", rest)) => {
                    greeting.options.extend(split_at_word(rest, "type").map(|(name, _)| key(name)));
                }
                _ => {}
            }
            let is_answered = |speech: &&Speech| word.strip_suffix("ok") == Some(handshake(speech));
            if let Some(&speech) = offers.iter().find(is_answered) {
                return Ok((speech, greeting));
            }
        }
    }
    let awaited: Vec<_> = offers.iter().map(|speech| format!("{}ok", handshake(speech))).collect();
    Err(Fault::Hang { awaited: awaited.join(" or "), waited: wait })
}

fn tidy(name: &str) -> String {
    let name: String = name.replace(char::is_control, " ").chars().take(LONGEST_NAME).collect();
    name.trim().into()
}

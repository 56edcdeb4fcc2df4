//! An engine that has been tried once: who it is, what it speaks, and what it must be told.

use anyhow::{Context, bail};
use morris_core::Rules;

use super::failure::EngineFailure;
use super::handshake::{self, Handshake, tidy_name};
use super::naming;
use super::process::EngineProcess;
use super::protocol::EngineProtocol;
use super::sanmill;
use super::spec::EngineSpec;
use super::supervision::Supervision;
use crate::output::note;
use crate::protocol::quote;

/// No engine knows these without being told, so one that cannot be told would play another game.
const RULES_THAT_NEED_AN_OPTION: [&str; 2] = ["mill-return", "endgame-draw-limit"];

pub struct EngineConfig {
    pub spec: EngineSpec,
    /// The name that the user or the engine gave it, which others may share.
    pub own_name: String,
    /// The same, but the whole command if it was given none, as older match files have it.
    pub legacy_name: String,
    pub name: String,
    pub protocol: EngineProtocol,
    /// Those for the rules, then the user's.
    options: Vec<(String, String)>,
}

impl EngineConfig {
    pub fn new(spec: EngineSpec, rules: Rules, supervision: &Supervision) -> anyhow::Result<Self> {
        let answer = identify(&spec, supervision).with_context(|| cannot_start(&spec))?;
        if let Some((name, _)) = spec.options.iter().find(|(name, _)| !answer.has_option(name)) {
            let advice = "Put --option after the --engine that it is for";
            bail!("{}: it has no option {}. {advice}", cannot_start(&spec), quote(name));
        }
        let protocol = answer.protocol;
        let rule_options = protocol.rule_options(rules, |name| answer.has_option(name));
        let given_name = spec.name.clone().or(answer.name);
        let legacy_name = given_name.clone().unwrap_or_else(|| tidy_name(&spec.command));
        let name = given_name.unwrap_or_else(|| naming::program_name(&spec));
        for rule in rule_options.untold {
            if RULES_THAT_NEED_AN_OPTION.iter().any(|needy| rule.starts_with(needy)) {
                bail!("{name} cannot play under {rule}: it has no option for that");
            }
            note(format_args!("warning: {name} has no option for {rule}, but must play by it"));
        }
        if protocol == EngineProtocol::Sanmill {
            for difference in sanmill::rule_differences(rules) {
                note(format_args!("warning: {name} {difference}"));
            }
        }
        let options = [rule_options.options, spec.options.clone()].concat();
        Ok(Self { spec, own_name: name.clone(), legacy_name, name, protocol, options })
    }

    /// A process that has taken its options and is ready to play.
    pub(super) fn start(&self, supervision: &Supervision) -> anyhow::Result<EngineProcess> {
        let start = || {
            let wait = supervision.timeouts.for_reply();
            let mut process = spawn(&self.spec, &self.name, supervision)?;
            handshake::perform(&mut process, &[self.protocol], wait)?;
            for (name, value) in &self.options {
                process.send(&format!("setoption name {name} value {value}"));
            }
            let refusals = ["info string error", "info string unsupported"];
            let remarks = handshake::synchronise(&mut process, wait)?;
            match remarks.iter().find(|line| refusals.iter().any(|start| line.starts_with(start))) {
                Some(refusal) => bail!("it refused its options: {refusal:?}"),
                None => Ok(process),
            }
        };
        start().with_context(|| cannot_start(&self.spec))
    }
}

fn cannot_start(spec: &EngineSpec) -> String {
    format!("cannot start the engine {:?}", spec.command)
}

fn spawn(
    spec: &EngineSpec,
    name: &str,
    supervision: &Supervision,
) -> anyhow::Result<EngineProcess> {
    let (program, arguments) = spec.words()?;
    Ok(EngineProcess::spawn(&program, &arguments, name, supervision)?)
}

fn identify(spec: &EngineSpec, supervision: &Supervision) -> anyhow::Result<Handshake> {
    use EngineProtocol::{Gbgp, Sanmill, Uci, Ugi};

    let name = spec.name.clone().unwrap_or_else(|| tidy_name(&spec.command));
    let attempt = |offers: &[EngineProtocol]| -> anyhow::Result<_> {
        let mut process = spawn(spec, &name, supervision)?;
        let answer = handshake::perform(&mut process, offers, supervision.timeouts.for_reply())?;
        process.quit();
        Ok(answer)
    };
    if let Some(protocol) = spec.protocol {
        return attempt(&[protocol]);
    }
    match attempt(&[Uci, Ugi, Gbgp]) {
        Ok(mut answer) if answer.protocol == Uci && answer.has_option(sanmill::SIGNATURE) => {
            answer.protocol = Sanmill;
            Ok(answer)
        }
        // It may have quit at a word that it does not know.
        Err(error) if matches!(error.downcast_ref(), Some(EngineFailure::Crash(_))) => {
            attempt(&[Ugi]).or_else(|_| attempt(&[Gbgp])).or(Err(error))
        }
        result => result,
    }
}

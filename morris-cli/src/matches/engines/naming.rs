//! A name of its own for each engine of a match.

use super::config::EngineConfig;
use super::spec::EngineSpec;

/// Engines that call themselves alike get what sets each apart, and failing that a number.
pub fn tell_apart(engines: &mut [EngineConfig]) {
    let names = numbered(&engines.iter().map(|e| descriptive_name(e, engines)).collect::<Vec<_>>());
    for (engine, name) in engines.iter_mut().zip(names) {
        engine.name = name;
    }
}

/// Each name that stands twice gets its place in the list.
pub fn numbered(names: &[String]) -> Vec<String> {
    let with_number = |(number, name): (usize, &String)| {
        let is_shared = names.iter().filter(|&other| other == name).count() > 1;
        if is_shared { format!("{name} #{number}") } else { name.clone() }
    };
    (1..).zip(names).map(with_number).collect()
}

fn descriptive_name(engine: &EngineConfig, all: &[EngineConfig]) -> String {
    let mut words = vec![engine.own_name.clone()];
    if engine.spec.name.is_none() {
        let namesakes = all.iter().filter(|other| other.own_name == engine.own_name);
        let namesakes: Vec<_> = namesakes.map(|other| traits(&other.spec)).collect();
        let differs = |word: &String| namesakes.iter().any(|traits| !traits.contains(word));
        words.extend(traits(&engine.spec).into_iter().filter(differs));
    }
    words.join(" ")
}

/// The parts of its command, its options and its limits.
fn traits(spec: &EngineSpec) -> Vec<String> {
    let limits = spec.limits.to_string();
    let command = spec.command.split(|c: char| c.is_whitespace() || "/\\\"'".contains(c));
    let command = command.filter(|part| !part.trim_matches('.').is_empty()).map(String::from);
    command.chain(spec.option_texts()).chain(limits.split_whitespace().map(String::from)).collect()
}

//! A name of its own for each engine of a match.

use std::path::Path;

use super::config::EngineConfig;
use super::handshake::tidy_name;
use super::spec::EngineSpec;

/// Engines that call themselves alike get what sets each apart, and failing that a number.
pub fn tell_apart(engines: &mut [EngineConfig]) {
    let mut names: Vec<_> = engines.iter().map(|engine| engine.own_name.clone()).collect();
    names = with_differences(&names, engines, options_and_limits);
    names = with_differences(&names, engines, |spec| vec![program_name(spec)]);
    for (engine, name) in engines.iter_mut().zip(numbered(&names)) {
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

/// Whether this is the engine's own name, alone or with what a match may have added to it.
pub fn fits(name: &str, engine: &EngineConfig) -> bool {
    let Some(suffix) = name.strip_prefix(&engine.own_name) else { return false };
    let mut traits = options_and_limits(&engine.spec);
    traits.push(program_name(&engine.spec));
    // The longest go first, since one may be part of another.
    traits.sort_by_key(String::len);
    let rest =
        traits.iter().rfold(suffix.to_owned(), |rest, word| rest.replace(&format!(" {word}"), ""));
    rest.split(" #").skip(1).all(|number| number.parse::<usize>().is_ok())
        && (rest.is_empty() || rest.starts_with(" #"))
}

/// Names are shown to others, so they leave out a command's folders and arguments.
pub fn program_name(spec: &EngineSpec) -> String {
    let (program, _) = spec.words().unwrap_or_default();
    tidy_name(&Path::new(&program).file_name().unwrap_or_default().to_string_lossy())
}

/// Adds to each default name the traits that one of its namesakes lacks.
fn with_differences(
    names: &[String],
    engines: &[EngineConfig],
    traits: fn(&EngineSpec) -> Vec<String>,
) -> Vec<String> {
    let all = || names.iter().zip(engines);
    let extended = |(name, engine): (&String, &EngineConfig)| {
        let mut words = vec![name.clone()];
        if engine.spec.name.is_none() {
            let namesakes = all().filter(|&(other, _)| other == name);
            let namesakes: Vec<_> = namesakes.map(|(_, other)| traits(&other.spec)).collect();
            let differs = |word: &String| namesakes.iter().any(|traits| !traits.contains(word));
            words.extend(traits(&engine.spec).into_iter().filter(differs));
        }
        words.join(" ")
    };
    all().map(extended).collect()
}

fn options_and_limits(spec: &EngineSpec) -> Vec<String> {
    let limits = spec.limits.to_string();
    spec.option_texts().chain(limits.split_whitespace().map(String::from)).collect()
}

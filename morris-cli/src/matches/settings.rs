//! The settings that each saved game records in its tags, and that a resumed match must share.

use morris_core::record::{EditError, Record};

use super::engines::spec::EngineSpec;
use super::plan::MatchPlan;

pub const MATCH_TAGS: [&str; 2] = ["Openings", "Adjudication"];
/// Each follows `White` and `Black`.
pub const ENGINE_TAGS: [&str; 3] = ["Command", "Options", "Limits"];
pub const SIDES: [&str; 2] = ["White", "Black"];

/// Each tag with its value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Settings(Vec<(&'static str, String)>);

impl Settings {
    pub fn of_match(plan: &MatchPlan) -> Self {
        Self::new(MATCH_TAGS, [plan.openings.description.clone(), plan.adjudication.description()])
    }

    pub fn of_engine(spec: &EngineSpec) -> Self {
        let mut options: Vec<_> = spec.option_texts().collect();
        // The sort is stable, so an option that is set twice keeps its last value last.
        options.sort_by_key(|option| option.split('=').next().map(str::to_lowercase));
        Self::new(ENGINE_TAGS, [spec.command.clone(), options.join(", "), spec.limits.to_string()])
    }

    fn new<const N: usize>(tags: [&'static str; N], values: [String; N]) -> Self {
        // As a record would give it back.
        let as_saved = |value: String| match value.replace(char::is_control, " ").trim() {
            "" => "none".to_owned(),
            text => text.to_owned(),
        };
        Self(tags.into_iter().zip(values.map(as_saved)).collect())
    }

    /// Those of the `tags` that the record has, each after `side`.
    pub fn read(record: &Record, side: &str, tags: &[&'static str]) -> Self {
        let read = |&tag: &&'static str| Some((tag, record.tag(&format!("{side}{tag}"))?.into()));
        Self(tags.iter().filter_map(read).collect())
    }

    pub fn write(&self, record: &mut Record, side: &str) -> Result<(), EditError> {
        self.0.iter().try_for_each(|(tag, value)| record.set_tag(&format!("{side}{tag}"), value))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The first of these saved settings that has another value `now`, in words.
    pub fn difference(&self, now: &Self) -> Option<String> {
        self.0.iter().find_map(|(tag, saved)| {
            let (_, given) = now.0.iter().find(|(other, given)| other == tag && given != saved)?;
            Some(difference(&tag.to_lowercase(), saved, given))
        })
    }
}

pub fn difference(setting: &str, saved: &str, given: &str) -> String {
    format!("the {setting} \"{saved}\", and this match has \"{given}\"")
}

//! The tags of a game, and the rules and start that they give.

use super::token::Tag;
use super::word::folded;
use super::{MAX_TAGS, TOO_MANY_TAGS};
use crate::record::problems::Warnings;
use crate::record::{GameResult, ReadError, ReadErrorKind, WarningKind, tags};
use crate::{Position, Rules, RulesError, excerpt};

/// Keeps the name of a variant that the record was not read under.
const SOURCE_VARIANT: &str = "SourceVariant";

/// The rules that the caller of the reader has given.
#[derive(Clone, Copy)]
pub(super) enum GivenRules {
    None,
    /// For records that name none.
    Fallback(Rules),
    Forced(Rules),
}

#[derive(Default)]
pub(super) struct Header {
    /// Each with its line.
    tags: Vec<(Tag, u64)>,
}

impl Header {
    pub fn is_empty(&self) -> bool {
        self.tags.is_empty()
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    fn get(&self, name: &str) -> Option<(&str, u64)> {
        let (tag, line) = self.tags.iter().find(|(tag, _)| tag.name.eq_ignore_ascii_case(name))?;
        Some((tag.value.trim(), *line))
    }

    /// Of two tags with one name, the last counts.
    pub fn add(&mut self, tag: &Tag, line: u64, warnings: &mut Warnings) -> Result<(), ReadError> {
        if tag.is_malformed || self.has(&tag.name) {
            warnings.add(line, WarningKind::BadTag(excerpt(&tag.name)));
        }
        self.tags.retain(|(old, _)| !old.name.eq_ignore_ascii_case(&tag.name));
        if self.tags.len() == MAX_TAGS {
            return Err(ReadError::new(line, TOO_MANY_TAGS));
        }
        self.tags.push((tag.clone(), line));
        Ok(())
    }

    /// The start of the game. `numeric_line` is where moves in PlayOK's notation begin, if they do.
    pub fn start(
        &mut self,
        given: GivenRules,
        numeric_line: Option<u64>,
        warnings: &mut Warnings,
    ) -> Result<Position, ReadError> {
        self.check_version()?;
        let rules = match given {
            GivenRules::None => self.rules(None, numeric_line, warnings)?,
            GivenRules::Fallback(rules) => self.rules(Some(rules), numeric_line, warnings)?,
            GivenRules::Forced(rules) => rules,
        };
        match (self.get(tags::FEN).filter(|(text, _)| !text.is_empty()), self.get(tags::SET_UP)) {
            (Some((text, line)), _) => Position::parse_any(text, rules)
                .map_err(|error| ReadError::new(line, ReadErrorKind::Position(error))),
            (None, set_up) => {
                if let Some(("1", line)) = set_up {
                    warnings.add(line, WarningKind::BadTag(tags::SET_UP.into()));
                }
                Ok(Position::new(rules))
            }
        }
    }

    fn rules(
        &mut self,
        fallback: Option<Rules>,
        numeric_line: Option<u64>,
        warnings: &mut Warnings,
    ) -> Result<Rules, ReadError> {
        let mut rules = self.variant(fallback, warnings)?;
        let is_playok = self.tags.iter().any(|(tag, _)| tags::marks_playok(&tag.name, &tag.value));
        if let Some((text, line)) = self.get(tags::HOUSE_RULES) {
            rules = with_house_rules(rules, text)
                .map_err(|error| ReadError::new(line, ReadErrorKind::Rules(error)))?;
        } else if !self.has(tags::FORMAT) && (is_playok || numeric_line.is_some()) {
            rules = rules.with_double_capture(true);
            if let Some(line) = numeric_line.filter(|_| !is_playok) {
                warnings.add(line, WarningKind::AssumedRules(rules));
            }
        }
        Ok(rules)
    }

    pub fn check_version(&self) -> Result<(), ReadError> {
        match self.get(tags::FORMAT) {
            Some((text, line)) if !text.parse().is_ok_and(|v: u32| v <= tags::FORMAT_VERSION) => {
                Err(ReadError::new(line, ReadErrorKind::NewerFormat(excerpt(text))))
            }
            _ => Ok(()),
        }
    }

    fn variant(
        &mut self,
        fallback: Option<Rules>,
        warnings: &mut Warnings,
    ) -> Result<Rules, ReadError> {
        let rules = fallback.unwrap_or_default();
        let named = self.get(tags::VARIANT).filter(|(name, _)| !["", "?", "-"].contains(name));
        let Some((name, line)) = named else { return Ok(rules) };
        if let Some(named) = tags::parse_variant(name).map(Rules::new).or(name.parse().ok()) {
            return Ok(named);
        }
        // Sanmill writes Custom after any change of its settings, most of which no move shows.
        if fallback.is_none() && !name.eq_ignore_ascii_case("Custom") {
            let error = RulesError::UnknownVariant(excerpt(name));
            return Err(ReadError::new(line, ReadErrorKind::Rules(error)));
        }
        warnings.add(line, WarningKind::AssumedRules(rules));
        let source = Tag { name: SOURCE_VARIANT.into(), value: name.into(), is_malformed: false };
        self.add(&source, line, warnings)?;
        Ok(rules)
    }

    pub fn result(&self, warnings: &mut Warnings) -> Option<GameResult> {
        let (text, line) = self.get(tags::RESULT).filter(|(text, _)| !["", "?"].contains(text))?;
        let result = GameResult::parse(&folded(text).replace(' ', ""));
        if result.is_none() {
            warnings.add(line, WarningKind::BadTag(tags::RESULT.into()));
        }
        result
    }

    /// The tags that a record keeps as they are.
    pub fn into_plain_tags(self) -> Vec<(String, String)> {
        let tags = self.tags.into_iter().map(|(tag, _)| (tag.name, tag.value));
        tags.filter(|(name, _)| !tags::is_among(name, &tags::DERIVED)).collect()
    }
}

fn with_house_rules(rules: Rules, text: &str) -> Result<Rules, RulesError> {
    text.split_whitespace().try_fold(rules, |rules, rule| {
        let (name, value) = rule.split_once('=').unwrap_or((rule, ""));
        rules.with_house_rule(name, value)
    })
}

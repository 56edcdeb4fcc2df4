//! The tags of a game, and the rules and start that they give.

use super::settings::RuleSettings;
use super::token::Tag;
use super::word::folded;
use super::{START_POSITION, TOO_MANY_TAGS};
use crate::record::problems::Warnings;
use crate::record::{GameResult, ReadError, ReadErrorKind, WarningKind, tags};
use crate::{Game, Move, Position, Rules, RulesError, excerpt};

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
pub(super) struct TagSection {
    /// Each with its line.
    tags: Vec<(Tag, u64)>,
    /// Those before the moves, and those that earlier games had.
    pub settings: RuleSettings,
    inherited: RuleSettings,
}

impl TagSection {
    pub fn inheriting(inherited: RuleSettings) -> Self {
        Self { inherited, ..Self::default() }
    }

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
    pub fn add(
        &mut self,
        tag: &Tag,
        line: u64,
        most_tags: usize,
        warnings: &mut Warnings,
    ) -> Result<(), ReadError> {
        if tag.is_malformed || self.has(&tag.name) {
            warnings.add(line, WarningKind::BadTag(excerpt(&tag.name)));
        }
        self.tags.retain(|(old, _)| !old.name.eq_ignore_ascii_case(&tag.name));
        if self.tags.len() == most_tags {
            return Err(ReadError::new(line, TOO_MANY_TAGS));
        }
        self.tags.push((tag.clone(), line));
        Ok(())
    }

    /// The rules of the game. `numeric_line` is where moves in PlayOK's notation begin, if they do.
    pub fn rules(
        &self,
        given: GivenRules,
        numeric_line: Option<u64>,
        warnings: &mut Warnings,
    ) -> Result<Rules, ReadError> {
        self.check_version()?;
        match given {
            GivenRules::None => self.own_rules(None, numeric_line, warnings),
            GivenRules::Fallback(rules) => self.own_rules(Some(rules), numeric_line, warnings),
            GivenRules::Forced(rules) => {
                let own = self.own_rules(Some(rules), numeric_line, &mut Warnings::default());
                if let Some(own) = own.ok().filter(|&own| own != rules) {
                    let line = self.get(tags::VARIANT).map(|(_, line)| line);
                    let line = line.or(self.tags.first().map(|&(_, line)| line)).or(numeric_line);
                    warnings.add(line.unwrap_or(1), WarningKind::RulesSetAside(own));
                }
                Ok(rules)
            }
        }
    }

    /// The start, and any moves that the tag `FEN` has after it, as cutegames writes an opening.
    pub fn opening(&self, rules: Rules, warnings: &mut Warnings) -> Result<Game, ReadError> {
        let Some((text, line)) = self.get(tags::FEN).filter(|(text, _)| !text.is_empty()) else {
            if let Some(("1", line)) = self.get(tags::SET_UP) {
                warnings.add(line, WarningKind::BadTag(tags::SET_UP.into()));
            }
            return Ok(Game::new(rules));
        };
        let failure = |kind| ReadError::new(line, kind);
        let (position, moves) = text.split_once(" moves").unwrap_or((text, ""));
        let mut game = match position.strip_prefix("fen ").unwrap_or(position).trim() {
            START_POSITION => Game::new(rules),
            text => Position::parse_any(text, rules)
                .map_err(|error| failure(ReadErrorKind::Position(error)))?
                .into(),
        };
        let moves = Move::parse_list(moves)
            .map_err(|_| failure(ReadErrorKind::NotAMove(excerpt(moves.trim()))))?;
        for mv in moves {
            game.play_past_draw(mv)
                .map_err(|rule| failure(ReadErrorKind::IllegalMove(mv, rule)))?;
        }
        Ok(game)
    }

    /// Whether the game begins from a position of its own.
    pub fn has_set_up(&self) -> bool {
        self.get(tags::FEN).is_some_and(|(text, _)| !["", START_POSITION].contains(&text))
    }

    fn own_rules(
        &self,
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
        // In our own format, the two tags are the whole of the rules.
        if self.has(tags::FORMAT) {
            return Ok(rules);
        }
        let mut settings =
            if self.has(tags::VARIANT) { RuleSettings::default() } else { self.inherited.clone() };
        let plain = self.tags.iter().filter(|(tag, _)| !tags::is_among(&tag.name, &tags::DERIVED));
        let filled = plain.filter(|(tag, _)| !is_placeholder(tag.value.trim()));
        filled.for_each(|(tag, line)| settings.add(&tag.name, tag.value.trim(), *line));
        settings.extend(&self.settings);
        settings.apply(rules)
    }

    pub fn check_version(&self) -> Result<(), ReadError> {
        match self.get(tags::FORMAT) {
            Some((text, line)) if !text.parse().is_ok_and(|v: u32| v <= tags::FORMAT_VERSION) => {
                Err(ReadError::new(line, ReadErrorKind::NewerFormat(excerpt(text))))
            }
            _ => Ok(()),
        }
    }

    /// The tag `Variant` and its line, unless it is left open.
    fn variant_name(&self) -> Option<(&str, u64)> {
        self.get(tags::VARIANT).filter(|(name, _)| !is_placeholder(name))
    }

    fn variant(
        &self,
        fallback: Option<Rules>,
        warnings: &mut Warnings,
    ) -> Result<Rules, ReadError> {
        let rules = fallback.unwrap_or_default();
        let Some((name, line)) = self.variant_name() else { return Ok(rules) };
        if let Some(named) = tags::parse_rules(name) {
            return Ok(named);
        }
        // Sanmill writes Custom after any change of its settings, most of which no move shows.
        if fallback.is_none() && !name.eq_ignore_ascii_case("Custom") {
            let error = RulesError::UnknownVariant(excerpt(name));
            return Err(ReadError::new(line, ReadErrorKind::Rules(error)));
        }
        warnings.add(line, WarningKind::AssumedRules(rules));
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
        let unknown = self.variant_name().filter(|(name, _)| tags::parse_rules(name).is_none());
        let source = unknown.map(|(name, _)| (SOURCE_VARIANT.to_owned(), name.to_owned()));
        let is_plain = |name: &str| {
            let is_replaced = source.is_some() && name.eq_ignore_ascii_case(SOURCE_VARIANT);
            !is_replaced && !tags::is_among(name, &tags::DERIVED)
        };
        let tags = self.tags.into_iter().map(|(tag, _)| (tag.name, tag.value));
        tags.filter(|(name, _)| is_plain(name)).chain(source.clone()).collect()
    }
}

fn is_placeholder(value: &str) -> bool {
    ["", "?", "-"].contains(&value)
}

fn with_house_rules(rules: Rules, text: &str) -> Result<Rules, RulesError> {
    text.split_whitespace().try_fold(rules, |rules, rule| {
        let (name, value) = rule.split_once('=').unwrap_or((rule, ""));
        rules.with_house_rule(name, value)
    })
}

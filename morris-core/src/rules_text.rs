//! Rules as text, for records, flags and protocol options.

use std::fmt;
use std::str::FromStr;

use crate::{MillProtection, ParseNameError, Rules, RulesError, Variant, excerpt, names};

impl Rules {
    /// Sets a house rule by name. Names and values match in any case.
    ///
    /// | Name | Values |
    /// |---|---|
    /// | `men` | 3 to 12 |
    /// | `diagonals`, `flying`, `double-capture`, `mill-return`, `repetition` | `on` or `off` (also `true`, `false`) |
    /// | `mill-protection` | `standard`, `always` or `never` |
    /// | `draw-limit`, `endgame-draw-limit` | 1 to 65535 plies, or `none` (also 0) |
    pub fn with_house_rule(self, name: &str, value: &str) -> Result<Self, RulesError> {
        let (rule, word) = (name.to_ascii_lowercase(), value.to_ascii_lowercase());
        let refused = || RulesError::bad_value(&rule, value);
        let number = || word.parse::<u32>().map_err(|_| refused());
        let switch = || match word.as_str() {
            "on" | "true" => Ok(true),
            "off" | "false" => Ok(false),
            _ => Err(refused()),
        };
        let limit = || match word.as_str() {
            "none" | "0" => Ok(None),
            _ => number().map(Some),
        };
        match rule.as_str() {
            "men" => self.with_men(number()?),
            "diagonals" => Ok(self.with_diagonals(switch()?)),
            "flying" => Ok(self.with_flying(switch()?)),
            "double-capture" => Ok(self.with_double_capture(switch()?)),
            "repetition" => Ok(self.with_repetition(switch()?)),
            "mill-return" => Ok(self.with_mill_return(switch()?)),
            "mill-protection" => {
                Ok(self.with_mill_protection(word.parse().map_err(|_| refused())?))
            }
            "draw-limit" => self.with_draw_limit(limit()?),
            "endgame-draw-limit" => self.with_endgame_draw_limit(limit()?),
            _ => Err(RulesError::UnknownRule(excerpt(name))),
        }
    }

    /// The name and value of each rule that differs from the plain variant.
    pub fn house_rules(&self) -> Vec<(&'static str, String)> {
        let plain = Self::new(self.variant()).settings();
        self.settings().into_iter().filter(|setting| !plain.contains(setting)).collect()
    }

    fn settings(&self) -> [(&'static str, String); 9] {
        let switch = |on| String::from(if on { "on" } else { "off" });
        let limit = |plies: Option<u32>| plies.map_or("none".into(), |plies| plies.to_string());
        [
            ("men", self.men().to_string()),
            ("diagonals", switch(self.diagonals())),
            ("flying", switch(self.flying())),
            ("mill-protection", self.mill_protection().to_string()),
            ("double-capture", switch(self.double_capture())),
            ("mill-return", switch(self.mill_return())),
            ("repetition", switch(self.repetition())),
            ("draw-limit", limit(self.draw_limit())),
            ("endgame-draw-limit", limit(self.endgame_draw_limit())),
        ]
    }
}

pub(crate) fn accepted_values(rule: &str) -> &'static str {
    match rule {
        "men" => "3 to 12",
        "mill-protection" => "standard, always or never",
        "draw-limit" | "endgame-draw-limit" => "1 to 65535 plies, or none",
        _ => "on or off",
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.variant())?;
        self.house_rules().iter().try_for_each(|(name, value)| write!(f, " {name}={value}"))
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let mut words = text.split_whitespace();
        let variant = words.next().unwrap_or_default().parse()?;
        words.try_fold(Self::new(variant), |rules, word| {
            let (name, value) = word.split_once('=').unwrap_or((word, ""));
            rules.with_house_rule(name, value)
        })
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Nine => "nine",
            Self::Twelve => "twelve",
            Self::Morabaraba => "morabaraba",
            Self::Lasker => "lasker",
        })
    }
}

impl FromStr for Variant {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        Self::all()
            .find(|variant| variant.to_string().eq_ignore_ascii_case(text))
            .ok_or_else(|| RulesError::UnknownVariant(excerpt(text)))
    }
}

impl fmt::Display for MillProtection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::UnlessAllInMills => "standard",
            Self::Always => "always",
            Self::Never => "never",
        })
    }
}

impl FromStr for MillProtection {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, ParseNameError> {
        names::parse(
            text,
            "a kind of mill protection",
            [Self::UnlessAllInMills, Self::Always, Self::Never],
        )
    }
}

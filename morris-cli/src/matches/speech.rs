//! What the match says to an engine of each dialect.

use morris_core::{Game, Position, PositionFormat, Rules, Variant};

use super::sanmill;
use crate::output::spaced;
use crate::protocol::dialect::Dialect;
use crate::protocol::options::HOUSE_RULES;

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speech {
    Uci,
    Ugi,
    Gbgp,
    Sanmill,
}

/// The options that tell an engine the rules.
pub struct Briefing {
    pub options: Vec<(String, String)>,
    /// Whether they say all of the rules.
    pub is_complete: bool,
}

impl Speech {
    pub fn dialect(self) -> Dialect {
        match self {
            Self::Uci | Self::Sanmill => Dialect::Uci,
            Self::Ugi => Dialect::Ugi,
            Self::Gbgp => Dialect::Gbgp,
        }
    }

    pub fn briefing(self, rules: Rules, has_option: impl Fn(&str) -> bool) -> Briefing {
        if self == Self::Sanmill {
            return sanmill::briefing(rules);
        }
        let mut options = Vec::new();
        let mut is_complete = rules.variant() == Variant::Nine;
        if has_option("Variant") {
            options.push(("Variant".into(), rules.variant().to_string()));
            is_complete = true;
        } else if has_option("TwelveMensMorris") {
            options.push(("TwelveMensMorris".into(), rules.diagonals().to_string()));
            is_complete |= rules.variant() == Variant::Twelve;
        }
        for (rule, value) in rules.house_rules() {
            let value = match value.as_str() {
                "on" | "off" if rule != "diagonals" => (value == "on").to_string(),
                "none" => "0".into(),
                _ => value,
            };
            match HOUSE_RULES.iter().find(|&&(known, name, _)| known == rule && has_option(name)) {
                Some(&(_, name, _)) => options.push((name.into(), value)),
                None => is_complete = false,
            }
        }
        Briefing { options, is_complete }
    }

    /// The `position` command. It fails if the dialect's text cannot hold the game's set-up.
    pub fn position(self, game: &Game) -> anyhow::Result<String> {
        let (format, first_ply) = match self {
            Self::Uci | Self::Ugi => (PositionFormat::Morris, 0),
            Self::Gbgp => (PositionFormat::Gbgp, 0),
            Self::Sanmill => (PositionFormat::Sanmill, sanmill::first_followable_ply(game)),
        };
        let start = &game.positions()[first_ply];
        let start = match *start == Position::new(game.rules()) {
            true => "startpos".into(),
            false => format!("{} {}", self.dialect().position_word(), start.to_text(format)?),
        };
        Ok(match spaced(&game.moves()[first_ply..]) {
            moves if moves.is_empty() => format!("position {start}"),
            moves if self == Self::Sanmill => {
                format!("position {start} moves {}", moves.replace('x', " x"))
            }
            moves => format!("position {start} moves {moves}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sanmill_is_spared_a_flight_with_men_in_hand() {
        let text = "fen W..W..../.B.B.B../B....... w 1 2 0 12 moves a7-a4 d1 a4-e3 g1";
        let game = crate::protocol::position::parse(text, Variant::Lasker.into()).unwrap();
        let after_flight = game.positions()[3].to_text(PositionFormat::Sanmill).unwrap();
        let expected = format!("position fen {after_flight} moves g1");
        assert_eq!(Speech::Sanmill.position(&game).unwrap(), expected);
        assert_eq!(Speech::Uci.position(&game).unwrap(), format!("position {text}"));
    }
}

//! What is said to an engine of each dialect.

use morris_core::{Game, Position, PositionFormat, Rules};

use super::rule_options::RuleOptions;
use super::sanmill;
use crate::output::spaced;
use crate::protocol::dialect::Dialect;

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineProtocol {
    Uci,
    Ugi,
    Gbgp,
    Sanmill,
}

impl EngineProtocol {
    pub fn dialect(self) -> Dialect {
        match self {
            Self::Uci | Self::Sanmill => Dialect::Uci,
            Self::Ugi => Dialect::Ugi,
            Self::Gbgp => Dialect::Gbgp,
        }
    }

    pub(super) fn rule_options(
        self,
        rules: Rules,
        has_option: impl Fn(&str) -> bool,
    ) -> RuleOptions {
        match self {
            Self::Sanmill => sanmill::rule_options(rules),
            _ => RuleOptions::new(rules, has_option),
        }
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
        let game =
            crate::protocol::position::parse(text, morris_core::Variant::Lasker.into()).unwrap();
        let after_flight = game.positions()[3].to_text(PositionFormat::Sanmill).unwrap();
        let expected = format!("position fen {after_flight} moves g1");
        assert_eq!(EngineProtocol::Sanmill.position(&game).unwrap(), expected);
        assert_eq!(EngineProtocol::Uci.position(&game).unwrap(), format!("position {text}"));
    }
}

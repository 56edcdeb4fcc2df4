use std::fmt;

use crate::{MillProtection, Rules, Variant};

/// What decides a position's value: men, lines, flying, captures, protection and the full board.
///
/// It leaves out the variant's name and how draws are called. Tables, networks and the hash table
/// are all chosen by it. It also leaves out `mill-return`, which a [`State`](super::State) cannot
/// express: see [`covers`](Self::covers).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RulesKey(Rules);

impl RulesKey {
    /// The key of Nine Men's Morris with no house rules.
    pub const STANDARD: Self = Self(Rules::new(Variant::Nine));

    pub fn of(rules: &Rules) -> Self {
        let can_fill_board = 2 * rules.men() == super::bits::POINTS;
        let variant = if rules.moves_while_placing() {
            Variant::Lasker
        } else if can_fill_board && rules.full_board_draws() {
            Variant::Morabaraba
        } else if rules.diagonals() {
            Variant::Twelve
        } else {
            Variant::Nine
        };
        let plain = Rules::new(variant)
            .with_diagonals(rules.diagonals())
            .with_flying(rules.flying())
            .with_mill_protection(rules.mill_protection())
            .with_double_capture(rules.double_capture());
        Self(plain.with_men(rules.men()).expect("the count comes from valid rules"))
    }

    /// Whether exact values worked out for the key of `rules` hold under them. They do not with
    /// `mill-return=off` or an `endgame-draw-limit`, though a network still serves.
    pub fn covers(rules: &Rules) -> bool {
        rules.mill_return() && rules.endgame_draw_limit().is_none()
    }

    /// The plainest rules with this key, which call draws as the presets do.
    pub const fn rules(self) -> Rules {
        self.0
    }

    /// A number for the headers of files, so it never changes for a key.
    pub fn code(self) -> u32 {
        let rules = self.0;
        let protection = match rules.mill_protection() {
            MillProtection::UnlessAllInMills => 0,
            MillProtection::Always => 1,
            MillProtection::Never => 2,
        };
        rules.men()
            | protection << 4
            | u32::from(rules.diagonals()) << 6
            | u32::from(rules.flying()) << 7
            | u32::from(rules.double_capture()) << 8
            | u32::from(rules.moves_while_placing()) << 9
            | u32::from(rules.full_board_draws()) << 10
    }
}

impl fmt::Display for RulesKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

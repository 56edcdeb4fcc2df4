//! The feature `serde`: values are their text, and collections are sequences.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::internal::serde_text::Version;
use crate::{
    Action, Color, Game, MillProtection, Move, Moves, Outcome, Phase, Point, Points, Position,
    Reason, Rules, Step, Turn, Variant,
};

crate::serde_as_text!(Action, Color, Game, Move, Outcome, Phase, Point, Reason, Step);
crate::serde_as_text!(MillProtection, Rules, Variant);

/// Position text does not hold the rules, so any but the standard ones come before a colon.
impl Serialize for Position {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.rules() == Rules::default() {
            to.collect_str(self)
        } else {
            to.collect_str(&format_args!("{}: {self}", self.rules()))
        }
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = String::deserialize(from)?;
        match text.split_once(": ") {
            Some((rules, text)) => Self::parse(text, rules.parse().map_err(Error::custom)?),
            None => text.parse(),
        }
        .map_err(Error::custom)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(*self)
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Vec::<Point>::deserialize(from).map(Self::from_iter)
    }
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self)
    }
}

impl<'de> Deserialize<'de> for Moves {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Vec::<Move>::deserialize(from).map(|moves| Self(moves.into()))
    }
}

#[derive(Serialize, Deserialize)]
struct StoredTurn {
    version: Version<1>,
    position: Position,
    actions: Vec<Action>,
}

impl Serialize for Turn {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (position, actions) = (*self.position(), self.actions_so_far());
        StoredTurn { version: Version, position, actions }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Turn {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let StoredTurn { position, actions, .. } = StoredTurn::deserialize(from)?;
        let mut turn = Self::new(position);
        actions.into_iter().try_for_each(|action| turn.apply(action)).map_err(Error::custom)?;
        Ok(turn)
    }
}

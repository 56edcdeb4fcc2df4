//! Serde for any type that prints and parses, and for the version of a stored form.

pub use serde;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A field that is written as the number `N`, and that refuses any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version<const N: u32>;

impl<const N: u32> Serialize for Version<N> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u32(N)
    }
}

impl<'de, const N: u32> Deserialize<'de> for Version<N> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match u32::deserialize(from)? {
            found if found == N => Ok(Self),
            found => Err(Error::custom(format_args!("this release does not know version {found}"))),
        }
    }
}

/// Serializes each type as the string that it prints, and deserializes by parsing that.
#[doc(hidden)]
#[macro_export]
macro_rules! serde_as_text {
    ($($type:ty),+ $(,)?) => {
        const _: () = {
            use $crate::internal::serde_text::serde;
            $(
                impl serde::Serialize for $type {
                    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                        to.collect_str(self)
                    }
                }

                impl<'de> serde::Deserialize<'de> for $type {
                    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                        let text = <String as serde::Deserialize>::deserialize(from)?;
                        text.parse().map_err(serde::de::Error::custom)
                    }
                }
            )+
        };
    };
}

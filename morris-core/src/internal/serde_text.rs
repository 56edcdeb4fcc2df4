//! Serde for any type that prints and parses.

pub use serde;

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

//! The page calls the sides Light and Dark, since their men come in several colours.

use std::fmt::Display;

use crate::words::SideNames;

pub const SIDE_NAMES: SideNames = ["Light", "Dark"];

/// A sentence of the libraries, with the page's names for the sides. What it quotes stays as it is.
pub fn in_page_words(sentence: &impl Display) -> String {
    let [white, black] = SIDE_NAMES;
    let rename = |(index, part): (usize, &str)| match index % 2 {
        0 => part.replace("White", white).replace("Black", black),
        _ => part.to_owned(),
    };
    sentence.to_string().split('"').enumerate().map(rename).collect::<Vec<_>>().join("\"")
}

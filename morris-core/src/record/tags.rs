//! The tags that mean something to the reader and the writer.

use crate::{Rules, Variant};

pub(super) const FORMAT: &str = "MorrisFormat";
pub(super) const FORMAT_VERSION: u32 = 1;
pub(super) const VARIANT: &str = "Variant";
pub(super) const HOUSE_RULES: &str = "HouseRules";
pub(super) const SET_UP: &str = "SetUp";
pub(super) const FEN: &str = "FEN";
pub(super) const RESULT: &str = "Result";
pub(super) const TERMINATION: &str = "Termination";
pub(super) const PLY_COUNT: &str = "PlyCount";

/// The tags that PGN puts before `Result`.
pub(super) const ROSTER: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];
/// The tags that are written from a record's rules, start and result.
pub(super) const DERIVED: [&str; 6] = [FORMAT, VARIANT, HOUSE_RULES, SET_UP, FEN, RESULT];

pub(super) fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

pub(super) fn is_name(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_alphabetic()) && text.chars().all(is_in_name)
}

pub(super) fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_' || letter == '-'
}

/// A value that fits between the quotes on one line.
pub(super) fn printable(value: &str) -> String {
    value.replace(char::is_control, " ")
}

/// Whether a tag shows that the game comes from PlayOK.
pub(super) fn marks_playok(name: &str, value: &str) -> bool {
    name.eq_ignore_ascii_case("GameType") && value.split(',').next() == Some("70")
        || name.eq_ignore_ascii_case("Site") && value.eq_ignore_ascii_case("PlayOK")
}

/// The names that Sanmill uses too.
pub(super) fn variant_name(variant: Variant) -> &'static str {
    match variant {
        Variant::Nine => "Nine Men's Morris",
        Variant::Twelve => "Twelve Men's Morris",
        Variant::Morabaraba => "Morabaraba",
        Variant::Lasker => "Lasker Morris",
    }
}

/// A variant by any of its names, or rules as they print.
pub(super) fn parse_rules(text: &str) -> Option<Rules> {
    parse_variant(text).map(Rules::new).or_else(|| text.parse().ok())
}

fn parse_variant(name: &str) -> Option<Variant> {
    let letters: String = name.to_lowercase().matches(char::is_alphanumeric).collect();
    let stem = letters.trim_end_matches("morris");
    match stem.trim_end_matches("mens").trim_end_matches("men").trim_end_matches("man") {
        "nine" | "9" | "standard" | "mill" | "mills" | "mühle" | "muehle" => Some(Variant::Nine),
        "twelve" | "12" => Some(Variant::Twelve),
        "morabaraba" => Some(Variant::Morabaraba),
        "lasker" => Some(Variant::Lasker),
        _ => None,
    }
}

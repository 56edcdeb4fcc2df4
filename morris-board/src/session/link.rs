//! A game in the part of an address that follows `#`, which never reaches a server:
//! `#morris=1&rules=nine&start=...&moves=d6,f4&end=0-1_resignation&plies=2`.
//!
//! `morris` is the version of this format. `_` stands for a space, and `start` and `end` are left
//! out where there is nothing to say. `plies` comes last, and so shows when a link was cut short.

use std::error::Error as StdError;

use morris_core::{Game, Move, Position};
use percent_encoding::percent_decode_str;

use super::undoable::{check_length, declare, replay, spaced};
use crate::error::{Error, Result};

const MARK: &str = "#morris=";
const VERSION: &str = "1";

/// The end of a link to `game`, from the `#` on.
pub fn link_to(game: &Game) -> String {
    let mut link = format!("{MARK}{VERSION}&rules={}", game.rules());
    if *game.start() != Position::new(game.rules()) {
        link += &format!("&start={}", game.start());
    }
    link += &format!("&moves={}", spaced(game.moves()).replace(' ', ","));
    if let Some(outcome) = game.outcome().filter(|outcome| outcome.reason().is_declared()) {
        link += &format!("&end={outcome}");
    }
    format!("{link}&plies={}", game.moves().len()).replace(' ', "_")
}

/// Whether the text is one link to a game, whole or not.
pub fn is_link(text: &str) -> bool {
    text.contains(MARK) && !text.trim().contains(char::is_whitespace)
}

/// The game of a link, or `None` if the text is no link.
pub fn read(text: &str) -> Option<Result<Game>> {
    let (_, fields) = text.trim().split_once(MARK).filter(|_| is_link(text))?;
    // Mail and chat programs may escape the commas and slashes.
    let fields = percent_decode_str(fields).decode_utf8_lossy().replace('_', " ");
    Some(parse(&fields).map_err(|cause| Error::BadLink(cause.to_string())))
}

fn parse(fields: &str) -> Result<Game, Box<dyn StdError>> {
    const CUT_SHORT: &str = "it is cut short";
    let (version, fields) = fields.split_once('&').ok_or(CUT_SHORT)?;
    if version != VERSION {
        return Err("it is from a newer release: upgrade morris".into());
    }
    let field = |name| fields.split('&').find_map(|pair| pair.strip_prefix(name));
    // A link that ends a sentence is often copied with the punctuation.
    let plies = field("plies=").ok_or(CUT_SHORT)?.trim_end_matches(|c: char| !c.is_alphanumeric());
    let moves = Move::parse_list(&field("moves=").ok_or(CUT_SHORT)?.replace(',', " "))?;
    if plies != moves.len().to_string() {
        return Err(CUT_SHORT.into());
    }
    check_length(moves.len())?;
    let rules = field("rules=").ok_or("it names no rules")?.parse()?;
    let start =
        field("start=").map_or(Ok(Position::new(rules)), |it| Position::parse(it, rules))?;
    let mut game = replay(&start.into(), &moves)?;
    if let Some(end) = field("end=") {
        declare(&mut game, end.parse()?)?;
    }
    Ok(game)
}

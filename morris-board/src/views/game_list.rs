//! The player's games, and a record that is about to become one.

use serde_json::{Value, json};

use super::wording::WORDS;
use crate::saves::ListedGame;
use crate::session::PlaySession;
use crate::words;

pub fn listed_game(ListedGame { name, saved_at, session }: &ListedGame) -> Value {
    let (players, standing) = match session {
        Ok(session) => (words::players(session, WORDS), words::standing(session, WORDS)),
        Err(error) => ("A game that cannot be opened".into(), error.to_string()),
    };
    json!({
        "name": name,
        "savedAt": saved_at,
        "players": players,
        "standing": standing,
        "isReadable": session.is_ok(),
        "isAtStake": session.as_ref().is_ok_and(PlaySession::leaving_loses),
    })
}

pub fn preview(session: &PlaySession, warnings: &[String]) -> Value {
    json!({
        "read": words::what_was_read(session, WORDS),
        "warnings": warnings,
    })
}

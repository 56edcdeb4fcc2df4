//! The sentences that every front end says.

use morris_core::{Color, MillProtection, Reason, Rules, Variant};
use morris_engine::internal::Words;

use crate::session::{PlaySession, PlayerResult};

/// Who won on the board, and the reason.
pub fn announcement(session: &PlaySession, words: Words) -> Option<(String, String)> {
    let outcome = session.line().outcome()?;
    let subject = |color, verb_for_you: &str, verb: &str| match session.opponent() {
        Some(_) if session.is_computer(color) => format!("The computer {verb}"),
        Some(_) => format!("You {verb_for_you}"),
        None => format!("{} {verb}", words.side(color)),
    };
    let loser = !outcome.winner().unwrap_or(Color::White);
    let reason = match outcome.reason() {
        Reason::TwoMen => subject(loser, "have", "has") + " only two men left.",
        Reason::Blocked => subject(loser, "are", "is") + " blocked, with no move left.",
        Reason::Resignation => subject(loser, "resigned.", "resigned."),
        Reason::Time => subject(loser, "ran", "ran") + " out of time.",
        Reason::Agreement => "Both sides agreed to it.".into(),
        Reason::Repetition => "The same position arose three times.".into(),
        Reason::NoCapture => {
            let plies = session.line().position().quiet_plies();
            format!("No man was placed or taken in {plies} turns.")
        }
        Reason::FullBoard => "The board is full.".into(),
        other => format!("The game ended by the rule {other}."),
    };
    let headline = outcome.winner().map_or("Draw".into(), |winner| subject(winner, "win", "wins"));
    Some((headline, reason))
}

/// What starting another game would cost, if anything.
pub fn leaving_warning(session: &PlaySession) -> Option<&'static str> {
    if session.leaving_loses() {
        Some("The game in progress will count as a loss.")
    } else if session.is_under_way() {
        Some("The game in progress will be discarded.")
    } else {
        let has_own = session.variations().iter().any(|variation| variation.is_own);
        has_own.then_some("Your variations will be discarded with this game.")
    }
}

/// Says so when a game that was taken back after its end no longer matches the tally.
pub fn tally_note(session: &PlaySession, counted: Option<PlayerResult>) -> Option<String> {
    let result = match counted.filter(|&counted| Some(counted) != session.player_result())? {
        PlayerResult::Win => "win",
        PlayerResult::Draw => "draw",
        PlayerResult::Loss => "loss",
    };
    Some(format!("This game is already in the tally as a {result}."))
}

/// What players call a variant.
pub fn variant_name(variant: Variant) -> &'static str {
    match variant {
        Variant::Twelve => "Twelve Men's Morris",
        Variant::Morabaraba => "Morabaraba",
        Variant::Lasker => "Lasker Morris",
        _ => "Nine Men's Morris",
    }
}

/// Each rule that differs from the plain variant, as a phrase such as `no flying`.
pub fn house_rules(rules: Rules) -> Vec<String> {
    let phrase = |(name, value): (&str, String)| match (name, value.as_str()) {
        ("men", _) => format!("{value} men"),
        ("diagonals", "on") => "diagonal lines".into(),
        ("diagonals", _) => "no diagonal lines".into(),
        ("flying", "off") => "no flying".into(),
        ("double-capture", "on") => "a double mill takes two men".into(),
        ("mill-return", "off") => "no going straight back to a mill".into(),
        ("repetition", "off") => "no draw by repetition".into(),
        ("draw-limit", "none") => "no limit on turns without a capture".into(),
        ("draw-limit", _) => format!("a draw after {value} turns without a capture"),
        ("endgame-draw-limit", _) => format!("a draw after {value} turns with three men"),
        ("mill-protection", _) => match rules.mill_protection() {
            MillProtection::Always => "men in mills are always safe".into(),
            _ => "men in mills are never safe".into(),
        },
        _ => format!("{name} {value}"),
    };
    rules.house_rules().into_iter().map(phrase).collect()
}

//! The sentences that every front end says.

use morris_core::record::GameResult;
use morris_core::{Color, MillProtection, Reason, Rules, Variant};
use morris_engine::internal::Words;
use morris_engine::review::numbered;

use crate::session::{PlaySession, PlayerResult};

/// What a newcomer has to know first.
pub const AIM: &str =
    "Three in a row is a mill, and takes an opposing man. Leave your opponent two men to win.";

/// Who won on the board, and the reason.
pub fn announcement(session: &PlaySession, words: Words) -> Option<(String, String)> {
    let outcome = session.line().outcome()?;
    let opponent = session.opponent().filter(|_| !session.is_played_by_others());
    let subject = |color, verb_for_you: &str, verb: &str| match opponent {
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
            format!("No man was placed or taken in {plies} turns, counting both sides.")
        }
        Reason::FullBoard => "The board is full.".into(),
        other => format!("The game ended by the rule {other}."),
    };
    let headline = outcome.winner().map_or("Draw".into(), |winner| subject(winner, "win", "wins"));
    Some((headline, reason))
}

/// What starting another game would cost, if anything.
pub fn leaving_warning(session: &PlaySession) -> Option<&'static str> {
    session.leaving_loses().then_some("The game in progress will count as a loss.")
}

/// Who plays a game, as its heading in a list.
pub fn players(session: &PlaySession, words: Words) -> String {
    let names = [Color::White, Color::Black].map(|color| session.player_name(color));
    match (names, session.settings().opponent) {
        ([None, None], Some(opponent)) => format!("You against {opponent}"),
        ([None, None], None) if session.source().is_some() => "A loaded game".into(),
        ([None, None], None) => "Two people".into(),
        ([white, black], _) => {
            let white = white.as_deref().unwrap_or(words.side(Color::White));
            format!("{white} against {}", black.as_deref().unwrap_or(words.side(Color::Black)))
        }
    }
}

/// How far a game has come, as in `You won after 21. a1-a4xg7, with 2 variations`.
pub fn standing(session: &PlaySession, words: Words) -> String {
    let game = session.game();
    let is_against_computer = session.settings().opponent.is_some() && session.source().is_none();
    let mut text = match session.result() {
        GameResult::Win(winner) if is_against_computer => {
            if winner == session.settings().side { "You won" } else { "You lost" }.into()
        }
        GameResult::Win(winner) => format!("{} won", words.side(winner)),
        GameResult::Draw => "Drawn".into(),
        GameResult::Unknown => "Unfinished".into(),
    };
    text += &match game.moves().len().checked_sub(1) {
        Some(ply) => format!(" after {}", numbered(&game.positions()[ply], &game.moves()[ply..])),
        None => ", before any move".into(),
    };
    match session.variations().len() {
        0 => {}
        1 => text += ", with 1 variation",
        count => text += &format!(", with {count} variations"),
    }
    if game.rules() != Rules::default() {
        let suffix = if game.rules().house_rules().is_empty() { "" } else { ", house rules" };
        text += &format!(" ({}{suffix})", variant_name(game.rules().variant()));
    }
    text
}

/// What was read from a record, for the player to check before it replaces anything.
pub fn what_was_read(session: &PlaySession, words: Words) -> String {
    let (game, sides) = (session.game(), [Color::White, Color::Black]);
    if game.moves().is_empty() {
        let position = game.position();
        let [white, black] =
            sides.map(|side| position.men(side).len() as u32 + position.in_hand(side));
        let mover = words.side(position.side_to_move());
        return format!("A position with {white} men against {black}, and {mover} to move.");
    }
    format!("{}. {}.", players(session, words), standing(session, words))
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
        ("endgame-draw-limit", _) => {
            format!("a draw after {value} turns without a capture once a side has three men")
        }
        ("mill-protection", _) => match rules.mill_protection() {
            MillProtection::Always => "men in mills are always safe".into(),
            _ => "men in mills are never safe".into(),
        },
        _ => format!("{name} {value}"),
    };
    rules.house_rules().into_iter().map(phrase).collect()
}

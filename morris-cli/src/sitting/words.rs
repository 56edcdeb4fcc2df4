//! The sentences that both front ends say.

use morris_core::{Color, Reason};

use super::{Ending, Sitting};

/// What a front end calls White and Black.
pub type SideNames = [&'static str; 2];

/// Who won, and the reason.
pub fn announcement(sitting: &Sitting, sides: SideNames) -> Option<(String, String)> {
    let outcome = sitting.game.outcome()?;
    let subject = |color, verb_for_you: &str, verb: &str| match sitting.settings.level {
        Some(_) if sitting.is_computer(color) => format!("The computer {verb}"),
        Some(_) => format!("You {verb_for_you}"),
        None => format!("{} {verb}", sides[color as usize]),
    };
    let loser = !outcome.winner().unwrap_or(Color::White);
    let reason = match outcome.reason() {
        Reason::TwoMen => subject(loser, "have", "has") + " only two men left.",
        Reason::Blocked => subject(loser, "are", "is") + " blocked, with no move left.",
        Reason::Resignation => subject(loser, "resigned.", "resigned."),
        Reason::Repetition => "The same position arose three times.".into(),
        Reason::NoCapture => {
            let plies = sitting.game.position().quiet_plies();
            format!("No man was placed or taken in {plies} turns.")
        }
        Reason::FullBoard => "The board is full.".into(),
        other => format!("The game ended by the rule {other}."),
    };
    let headline = outcome.winner().map_or("Draw".into(), |winner| subject(winner, "win", "wins"));
    Some((headline, reason))
}

/// What starting another game would cost, if anything.
pub fn leaving_warning(sitting: &Sitting) -> Option<&'static str> {
    if sitting.leaving_loses() {
        Some("The game in progress will count as a loss.")
    } else {
        sitting.is_under_way().then_some("The game in progress will be discarded.")
    }
}

/// Says so when a game that was taken back after its end no longer matches the tally.
pub fn tally_note(sitting: &Sitting, counted: Option<Ending>) -> Option<String> {
    let result = match counted.filter(|&counted| Some(counted) != sitting.ending())? {
        Ending::Win => "win",
        Ending::Draw => "draw",
        Ending::Loss => "loss",
    };
    Some(format!("This game is already in the tally as a {result}."))
}

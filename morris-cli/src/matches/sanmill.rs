//! Where Sanmill departs from `uci`.

use std::time::Duration;

use morris_core::{Game, MillProtection, Move, Position, Rules};

use super::pace::Pace;
use super::speech::Briefing;
use crate::protocol::go::Go;

/// An option by which Sanmill is recognised.
pub const SIGNATURE: &str = "DrawOnHumanExperience";
/// Keeps its own timer, which runs far over, from ever ending a search.
const SPARE_MS: u64 = 60_000;
/// The moves that a clock is spread over, as Sanmill itself does.
const HORIZON: u32 = 30;

/// Full strength, and the rules as far as its options reach.
pub fn briefing(rules: Rules) -> Briefing {
    let draw_limit = rules.draw_limit().map_or(200, |plies| plies.clamp(10, 200));
    let full_board_action = if rules.full_board_draws() { 4 } else { 0 };
    let options: [(&str, &dyn ToString); _] = [
        ("SkillLevel", &30),
        ("DeveloperMode", &false),
        (SIGNATURE, &false),
        ("PiecesCount", &rules.men().max(9)),
        ("HasDiagonalLines", &rules.diagonals()),
        ("MayMoveInPlacingPhase", &rules.moves_while_placing()),
        ("BoardFullAction", &full_board_action),
        ("MayFly", &rules.flying()),
        ("MayRemoveMultiple", &rules.double_capture()),
        ("MayRemoveFromMillsAlways", &(rules.mill_protection() == MillProtection::Never)),
        ("ThreefoldRepetitionRule", &rules.repetition()),
        ("NMoveRule", &draw_limit),
        ("EndgameNMoveRule", &draw_limit),
        ("StrictRefereeProfile", &"mif-stable-moving-v1"),
    ];
    Briefing {
        options: options.map(|(name, value)| (name.into(), value.to_string())).into(),
        is_complete: rules.men() >= 9
            && rules.mill_protection() != MillProtection::Always
            && rules.draw_limit() == Some(draw_limit),
    }
}

/// The ply from which Sanmill can replay the game.
///
/// In Lasker Morris it flies only with an empty hand, and refuses a list with any other flight.
/// It is then given the position after that move.
pub fn first_followable_ply(game: &Game) -> usize {
    let is_early_flight = |(before, mv): (&Position, &Move)| {
        let near = game.rules().board().neighbours(mv.destination());
        before.in_hand(before.side_to_move()) > 0
            && mv.origin().is_some_and(|origin| !near.contains(origin))
    };
    game.positions().iter().zip(game.moves()).rposition(is_early_flight).map_or(0, |ply| ply + 1)
}

/// The `go` for one step of a turn, and the time after which to send `stop`.
pub fn go(pace: Pace) -> (Go, Option<Duration>) {
    let share = pace.tc.map(|clock| (clock.time / HORIZON + clock.increment).min(clock.time / 3));
    let time = pace.movetime.map(Duration::from_millis).into_iter().chain(share).min();
    let move_time = Some(SPARE_MS + time.unwrap_or_default().as_millis() as u64);
    (Go { depth: pace.depth, nodes: pace.nodes, move_time, ..Go::default() }, time)
}

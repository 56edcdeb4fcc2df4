//! Where Sanmill departs from `uci`.

use std::ops::RangeInclusive;
use std::time::Duration;

use morris_core::{Game, MillProtection, Move, Position, Rules};

use super::limits::SearchLimits;
use super::rule_options::RuleOptions;
use super::time_control::GameClock;
use crate::protocol::go::Go;

/// An option by which Sanmill is recognised.
pub const SIGNATURE: &str = "DrawOnHumanExperience";
/// Sanmill scores a man as 5. This makes that 100, which prints as `+1.00`.
pub const SCORE_FACTOR: i32 = 20;
/// Keeps its own timer, which runs far over, from ever ending a search.
const SPARE_MS: u64 = 60_000;
/// The moves that a clock is spread over, as Sanmill itself does.
const MOVES_PER_CLOCK: u32 = 30;
/// A turn may need a search for the move and one for each of two captures.
const MAX_STEPS: u32 = 3;
const FULL_SKILL: u32 = 30;
const FEWEST_MEN: u32 = 9;
const DRAW_LIMITS: RangeInclusive<u32> = 10..=200;
const ENDGAME_DRAW_LIMITS: RangeInclusive<u32> = 5..=200;
/// Values of `BoardFullAction`.
const FIRST_PLAYER_LOSES: u32 = 0;
const AGREE_TO_DRAW: u32 = 4;

/// Full strength, and the rules as far as its options reach.
pub fn rule_options(rules: Rules) -> RuleOptions {
    let draw_limit = rules.draw_limit().unwrap_or(u32::MAX);
    let draw_limit = draw_limit.clamp(*DRAW_LIMITS.start(), *DRAW_LIMITS.end());
    let endgame_limit = rules.endgame_draw_limit().unwrap_or(draw_limit);
    let full_board = if rules.full_board_draws() { AGREE_TO_DRAW } else { FIRST_PLAYER_LOSES };
    let options: [(&str, &dyn ToString); _] = [
        ("SkillLevel", &FULL_SKILL),
        ("DeveloperMode", &false),
        (SIGNATURE, &false),
        ("PiecesCount", &rules.men().max(FEWEST_MEN)),
        ("HasDiagonalLines", &rules.diagonals()),
        ("MayMoveInPlacingPhase", &rules.moves_while_placing()),
        ("BoardFullAction", &full_board),
        ("MayFly", &rules.flying()),
        ("MayRemoveMultiple", &rules.double_capture()),
        ("MayRemoveFromMillsAlways", &(rules.mill_protection() == MillProtection::Never)),
        ("RestrictRepeatedMillsFormation", &!rules.mill_return()),
        ("ThreefoldRepetitionRule", &rules.repetition()),
        ("NMoveRule", &draw_limit),
        ("EndgameNMoveRule", &endgame_limit),
        ("StrictRefereeProfile", &"mif-stable-moving-v1"),
    ];
    let is_untold = |rule: &str| match rule {
        "men" => rules.men() < FEWEST_MEN,
        "mill-protection" => rules.mill_protection() == MillProtection::Always,
        "draw-limit" => rules.draw_limit() != Some(draw_limit),
        "endgame-draw-limit" => {
            rules.endgame_draw_limit().is_some_and(|plies| !ENDGAME_DRAW_LIMITS.contains(&plies))
        }
        _ => false,
    };
    let untold = rules.house_rules().into_iter().filter(|(rule, _)| is_untold(rule));
    RuleOptions {
        options: options.map(|(name, value)| (name.into(), value.to_string())).into(),
        untold: untold.map(|(rule, value)| format!("{rule}={value}")).collect(),
    }
}

/// Where Sanmill plays by other rules than the referee, although its options have been set.
pub fn rule_differences(rules: Rules) -> Vec<&'static str> {
    let mut differences = Vec::new();
    if !rules.mill_return() {
        differences.push(
            "lets a man return to his mill once his new mill is broken. The referee does not, so \
             it may lose games by an illegal move",
        );
    }
    if rules.moves_while_placing() && rules.flying() {
        differences.push(
            "flies only with an empty hand, and does not foresee the flights that the referee \
             allows before that",
        );
    }
    if let Some(endgame_limit) = rules.endgame_draw_limit() {
        if rules.draw_limit().is_some_and(|limit| endgame_limit > limit) {
            differences.push(
                "ignores an endgame-draw-limit above the draw-limit, so it may stop playing \
                 before the referee calls a draw",
            );
        } else if rules.moves_while_placing() {
            differences.push(
                "does not count the men in hand for the endgame-draw-limit, so it may stop \
                 playing before the referee calls a draw",
            );
        }
    }
    differences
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
pub fn go(limits: SearchLimits, clock: Option<GameClock>) -> (Go, Option<Duration>) {
    let share = clock.map(|clock| {
        let moves = clock.moves_to_go.map_or(MOVES_PER_CLOCK, |moves| moves.min(MOVES_PER_CLOCK));
        (clock.remaining / moves + clock.increment()).min(clock.remaining / MAX_STEPS)
    });
    let time = limits.movetime.map(Duration::from_millis).into_iter().chain(share).min();
    let move_time = Some(SPARE_MS + time.unwrap_or_default().as_millis() as u64);
    (Go { depth: limits.depth, nodes: limits.nodes, move_time, ..Go::default() }, time)
}

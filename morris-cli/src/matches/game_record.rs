//! A game of a match as a record.

use std::time::{Duration, SystemTime};

use morris_core::Color;
use morris_core::record::{GameResult, Record};
use morris_engine::review::WhiteScore;

use super::engines::player::EngineMove;
use super::plan::MatchPlan;
use super::referee::{PlayedGame, Termination};
use super::results::game::{EVENT, FORFEIT, FORMAT, FORMAT_VERSION, MATCH_ID};
use super::schedule::ScheduledGame;
use super::settings::{SIDES, Settings};

pub fn record(
    plan: &MatchPlan,
    scheduled: ScheduledGame,
    played: &PlayedGame,
) -> anyhow::Result<Record> {
    let PlayedGame { game, engine_moves, termination } = played;
    let engines @ [white, black] = plan.engines_of(scheduled);
    let (winner, ending) = match termination {
        Termination::ByTheRules(outcome) => (outcome.winner(), outcome.reason().to_string()),
        Termination::Adjudicated(ruling) => (ruling.winner, ruling.ending.into()),
        Termination::Forfeit(loser, failure) => (Some(!*loser), failure.ending().into()),
    };
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let opening_plies = plan.opening(scheduled).moves().len();
    let tags: [(&str, &dyn ToString); _] = [
        ("Event", &EVENT),
        ("Site", &"?"),
        ("Date", &now[.."yyyy.mm.dd".len()].replace('-', ".")),
        ("Round", &scheduled.round),
        ("White", &white.name),
        ("Black", &black.name),
        (FORMAT, &FORMAT_VERSION),
        (MATCH_ID, &plan.match_id(scheduled)),
        ("OpeningPlies", &opening_plies),
        ("Termination", &ending),
        ("PlyCount", &game.moves().len()),
    ];
    let mut record = Record::from(game);
    record.set_result(winner.map_or(GameResult::Draw, GameResult::Win));
    tags.iter().try_for_each(|(name, value)| record.set_tag(name, &value.to_string()))?;
    Settings::of_match(plan).write(&mut record, "")?;
    for (side, engine) in SIDES.into_iter().zip(engines) {
        Settings::of_engine(&engine.spec).write(&mut record, side)?;
    }
    if let Termination::Forfeit(loser, failure) = termination {
        record.set_tag(FORFEIT, &format!("{} {failure}", engines[*loser as usize].name))?;
    }
    for (ply, played) in (opening_plies..).zip(engine_moves) {
        record.add_comment(ply, &comment(played, game.positions()[ply].side_to_move()))?;
    }
    Ok(record)
}

fn comment(played: &EngineMove, mover: Color) -> String {
    let commands = [
        played.info.score.map(|score| format!("[%eval {}]", WhiteScore::new(score, mover))),
        played.info.depth.map(|depth| format!("[%depth {depth}]")),
        Some(format!("[%emt {}]", clock_text(played.time))),
    ];
    commands.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// `h:mm:ss.mmm`, as PGN writes the time of a move.
fn clock_text(time: Duration) -> String {
    let (minutes, seconds) = (time.as_secs() / 60, time.as_secs() % 60);
    format!("{}:{:02}:{seconds:02}.{:03}", minutes / 60, minutes % 60, time.subsec_millis())
}

//! A game of a match as a record, and back.

use std::time::SystemTime;

use anyhow::{Context, ensure};
use morris_core::Game;
use morris_core::record::{GameResult, Record};

use super::plan::Plan;
use super::referee::{End, Played};
use super::schedule::Fixture;
use super::tally::Scoresheet;
use crate::protocol::quote;

pub const EVENT: &str = "Morris match";
pub const MATCH_ID: &str = "MatchId";
const FORMAT: &str = "MatchFormat";
const FORMAT_VERSION: &str = "1";

pub struct MatchGame<'a> {
    pub sheet: Scoresheet,
    /// What the loser did, if the game was forfeited.
    pub fault: Option<String>,
    plan: &'a Plan,
    fixture: Fixture,
    game: &'a Game,
}

impl<'a> MatchGame<'a> {
    pub fn new(plan: &'a Plan, fixture: Fixture, played: &'a Played) -> Self {
        let names = plan.names(fixture);
        let (winner, ending, fault) = match &played.end {
            End::ByTheRules(outcome) => (outcome.winner(), outcome.reason().to_string(), None),
            End::TooLong => (None, "max-plies".into(), None),
            End::Forfeit(loser, fault) => {
                let account = format!("{} {fault}", names[*loser as usize]);
                (Some(!*loser), fault.ending().into(), Some(account))
            }
        };
        let sheet = Scoresheet { names, winner, ending, place: Some((plan.id(), fixture.round)) };
        Self { sheet, fault, plan, fixture, game: &played.game }
    }

    pub fn record(&self) -> anyhow::Result<Record> {
        let Self { sheet, plan, fixture, game, .. } = self;
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let [white, black] = fixture.seats.map(|seat| plan.entrants[seat].spec.pace);
        let tags: [(&str, &dyn ToString); _] = [
            ("Event", &EVENT),
            ("Site", &"?"),
            ("Date", &now[.."yyyy.mm.dd".len()].replace('-', ".")),
            ("Round", &fixture.round),
            ("White", &sheet.names[0]),
            ("Black", &sheet.names[1]),
            (FORMAT, &FORMAT_VERSION),
            (MATCH_ID, &plan.id()),
            ("WhiteLimits", &white),
            ("BlackLimits", &black),
            ("OpeningPlies", &plan.opening(*fixture).moves().len()),
            ("Termination", &sheet.ending),
            ("PlyCount", &game.moves().len()),
        ];
        let mut record = Record::from(*game);
        record.set_result(sheet.result());
        tags.iter().try_for_each(|(name, value)| record.set_tag(name, &value.to_string()))?;
        self.fault.iter().try_for_each(|fault| record.set_tag("Forfeit", fault))?;
        Ok(record)
    }
}

/// Reads any game with a result and two names. One from a match also tells its place there.
pub fn scoresheet(record: &Record) -> anyhow::Result<Scoresheet> {
    let place = place(record)?;
    let name = |tag| record.tag(tag).map(String::from).with_context(|| format!("no tag {tag}"));
    let names = [name("White")?, name("Black")?];
    ensure!(names[0] != names[1], "both sides are called {}", quote(&names[0]));
    let winner = match record.result() {
        GameResult::Win(winner) => Some(winner),
        GameResult::Draw => None,
        GameResult::Unknown => anyhow::bail!("the game has no result"),
    };
    let ending = (record.tag("Termination").map(String::from))
        .or_else(|| Some(record.to_game().outcome()?.reason().to_string()))
        .unwrap_or_else(|| "unknown".into());
    Ok(Scoresheet { names, winner, ending, place })
}

fn place(record: &Record) -> anyhow::Result<Option<(String, u64)>> {
    match record.tag(FORMAT) {
        None if record.tag("Event") != Some(EVENT) => return Ok(None),
        None | Some(FORMAT_VERSION) => {}
        Some(version) => {
            anyhow::bail!("match format {} needs a newer release of Morris", quote(version))
        }
    }
    let number = |tag| record.tag(tag)?.parse::<u64>().ok();
    let plies = record.main_line().plies().len() as u64;
    ensure!(number("PlyCount") == Some(plies), "the game is cut short");
    let round = number("Round").filter(|&round| round > 0).context("no round number")?;
    Ok(Some((record.tag(MATCH_ID).context("no tag MatchId")?.into(), round)))
}

//! What the statistics need to know of a game, read from its record.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Once;

use anyhow::{Context, bail, ensure};
use morris_core::record::{GameResult, Record};
use morris_core::{Color, Game, Symmetry};
use morris_engine::review::{self, ValueLosses};
use morris_engine::tables::Tables;

use crate::output::note;
use crate::protocol::quote;
use crate::tables_args::{self, TablesArgs};

pub const EVENT: &str = "Morris match";
pub const MATCH_ID: &str = "MatchId";
pub const FORFEIT: &str = "Forfeit";
pub const FORMAT: &str = "MatchFormat";
pub const FORMAT_VERSION: &str = "1";
/// Those of a match, and the words of other programs for a loss on time.
const FORFEIT_ENDINGS: [&str; 8] = [
    "crash",
    "hang",
    "flood",
    "illegal-move",
    "time-forfeit",
    "time forfeit",
    "time",
    "out of time",
];

#[derive(Clone, Debug)]
pub struct GameSummary {
    /// White, then Black.
    pub names: [String; 2],
    pub winner: Option<Color>,
    pub ending: String,
    /// Known for a game that `morris match` played.
    pub round: Option<MatchRound>,
    /// The same for games that were played alike. A bare result has none.
    pub fingerprint: Option<u64>,
    /// The moves of White and of Black after the opening.
    pub moves: [u64; 2],
    /// Known where there are tables.
    pub value_losses: Option<[ValueLosses; 2]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MatchRound {
    pub match_id: String,
    pub number: u64,
}

impl GameSummary {
    /// A side's result, from 0 for a loss to 2 for a win.
    pub fn half_points(&self, side: Color) -> usize {
        self.winner.map_or(1, |winner| if winner == side { 2 } else { 0 })
    }

    pub fn is_forfeit(&self) -> bool {
        FORFEIT_ENDINGS.iter().any(|ending| ending.eq_ignore_ascii_case(&self.ending))
    }
}

/// Sums up records, and judges their moves if there are tables.
pub struct GameReader {
    tables: Option<Tables>,
    table_warning: Once,
}

impl GameReader {
    pub fn new(args: &TablesArgs) -> anyhow::Result<Self> {
        let tables = match tables_args::find(args.dir.as_deref()) {
            // Results need no tables, so a folder that nobody asked for must not stop them.
            Err(cause) if args.dir.is_none() => {
                note(format_args!("warning: no move is judged: {cause:#}"));
                None
            }
            tables => tables?,
        };
        tables.as_ref().inspect(|tables| note(tables_args::announcement(tables)));
        Ok(Self { tables, table_warning: Once::new() })
    }

    pub fn tables(&self) -> Option<&Tables> {
        self.tables.as_ref()
    }

    /// Reads any game with a result and two names.
    pub fn summarise(&self, record: &Record) -> anyhow::Result<GameSummary> {
        let round = match_round(record)?;
        let name = |tag| record.tag(tag).map(String::from).with_context(|| format!("no tag {tag}"));
        let names = [name("White")?, name("Black")?];
        ensure!(names[0] != names[1], "both sides are called {}", quote(&names[0]));
        let winner = match record.result() {
            GameResult::Win(winner) => Some(winner),
            GameResult::Draw => None,
            GameResult::Unknown => bail!("the game has no result"),
        };
        let game = record.to_game();
        // The second tag is that of cutegames.
        let ending = (record.tag("Termination").or(record.tag("Adjudicated")).map(String::from))
            .or_else(|| Some(game.outcome()?.reason().to_string()))
            .unwrap_or_else(|| "unknown".into());
        let opening_plies = review::opening_plies(record).min(game.moves().len());
        let played_from = &game.positions()[opening_plies..game.moves().len()];
        let moves = [Color::White, Color::Black]
            .map(|side| played_from.iter().filter(|p| p.side_to_move() == side).count() as u64);
        let fingerprint = (round.is_some() || !game.moves().is_empty())
            .then(|| fingerprint(&game, opening_plies, winner));
        let value_losses = self.value_losses(&game, opening_plies);
        Ok(GameSummary { names, winner, ending, round, fingerprint, moves, value_losses })
    }

    /// A damaged table leaves the game's moves unjudged, and its result still counts.
    fn value_losses(&self, game: &Game, opening_plies: usize) -> Option<[ValueLosses; 2]> {
        let tables = self.tables()?;
        if let Some(reason) = tables.why_unusable(game.rules()) {
            self.table_warning.call_once(|| note(format_args!("no move is judged: {reason}")));
            return None;
        }
        Some(ValueLosses::count(tables, game, opening_plies).unwrap_or_else(|damage| {
            self.table_warning.call_once(|| note(format_args!("warning: {damage}")));
            Default::default()
        }))
    }
}

/// A hash of the play after the opening and of its result, the same for every mirror image.
fn fingerprint(game: &Game, opening_plies: usize, winner: Option<Color>) -> u64 {
    let image = |symmetry: Symmetry| {
        let mut hasher = DefaultHasher::new();
        // Positions, since two orders of a double capture are one move.
        for position in &game.positions()[opening_plies..] {
            position.transformed(symmetry).hash(&mut hasher);
        }
        winner.hash(&mut hasher);
        hasher.finish()
    };
    game.rules().board().symmetries().map(image).fold(u64::MAX, u64::min)
}

fn match_round(record: &Record) -> anyhow::Result<Option<MatchRound>> {
    match record.tag(FORMAT) {
        None if record.tag("Event") != Some(EVENT) => return Ok(None),
        None | Some(FORMAT_VERSION) => {}
        Some(version) => bail!("match format {} needs a newer release of Morris", quote(version)),
    }
    let number = |tag| record.tag(tag)?.parse::<u64>().ok();
    let plies = record.main_line().plies().len() as u64;
    ensure!(number("PlyCount") == Some(plies), "the game is cut short");
    let number = number("Round").filter(|&round| round > 0).context("no round number")?;
    let match_id = record.tag(MATCH_ID).context("no tag MatchId")?.into();
    Ok(Some(MatchRound { match_id, number }))
}

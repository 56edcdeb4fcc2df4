//! A session as it is stored: its start and its moves, which are played again to load it.

use std::error::Error;

use morris_core::record::Record;
use morris_core::{Game, Move, Outcome, Position, Reason};
use serde::{Deserialize, Serialize};

use super::PlaySession;
use super::undoable::{UndoableGame, check_length, replay, spaced};
use super::variations::{MAX_VARIATIONS, OpenVariation};
use crate::settings::{Settings, Side};
use crate::text;

#[derive(Serialize, Deserialize)]
pub struct SavedSession {
    id: String,
    /// As text, since many readers of JSON round large numbers.
    #[serde(with = "text")]
    seed: u64,
    settings: Settings,
    dice: Option<[u8; 2]>,
    at_stake: bool,
    start: String,
    moves: String,
    /// Only in version 1, which has none of the rest.
    #[serde(skip_serializing)]
    resigned: Option<Side>,
    /// An end that the moves do not give.
    declared: Option<Outcome>,
    /// The rules in force. In version 1 they are those of the settings.
    rules: Option<String>,
    begun: Option<bool>,
    #[serde(default)]
    undone: String,
    /// The loaded record, as PGN.
    source: Option<String>,
    #[serde(default)]
    variations: Vec<String>,
    open: Option<SavedVariation>,
}

#[derive(Serialize, Deserialize)]
struct SavedVariation {
    moves: String,
    undone: String,
    start_ply: usize,
    side: Side,
    computer_replies: bool,
}

impl From<&PlaySession> for SavedSession {
    fn from(session: &PlaySession) -> Self {
        let game = session.game();
        Self {
            id: session.id.clone(),
            seed: session.seed,
            settings: session.settings,
            dice: session.dice,
            at_stake: session.at_stake,
            start: game.start().to_string(),
            moves: spaced(game.moves()),
            resigned: None,
            declared: session.declared_outcome(),
            rules: Some(game.rules().to_string()),
            begun: Some(session.begun),
            undone: spaced(&session.main.undone),
            source: session.source.as_ref().map(Record::to_string),
            variations: session.variations.iter().map(|whole| spaced(whole)).collect(),
            open: session.open.as_ref().map(|open| SavedVariation {
                moves: spaced(open.line.game.moves()),
                undone: spaced(&open.line.undone),
                start_ply: open.start_ply,
                side: Side(open.side),
                computer_replies: open.computer_replies,
            }),
        }
    }
}

impl TryFrom<SavedSession> for PlaySession {
    type Error = Box<dyn Error>;

    fn try_from(saved: SavedSession) -> Result<Self, Self::Error> {
        let rules = saved.rules.map_or(Ok(saved.settings.rules), |rules| rules.parse())?;
        let start = Game::from(Position::parse(&saved.start, rules)?);
        let mut main = restore(&start, &saved.moves, &saved.undone)?;
        if let Some(Side(loser)) = saved.resigned {
            main.game.resign(loser)?;
        }
        match saved.declared.map(|outcome| (outcome.winner(), outcome.reason())) {
            Some((Some(winner), Reason::Time)) => main.game.lose_on_time(!winner)?,
            Some((Some(winner), _)) => main.game.resign(!winner)?,
            Some((None, _)) => main.game.agree_draw()?,
            None => {}
        }
        let source = saved.source.map(|pgn| pgn.parse::<Record>()).transpose()?;
        if source.as_ref().is_some_and(|source| source.start() != start.start()) {
            return Err("its record is of another game".into());
        }
        if saved.variations.len() > MAX_VARIATIONS {
            return Err(crate::error::Error::TooManyVariations(MAX_VARIATIONS).into());
        }
        let variations = saved.variations.iter().map(|moves| {
            Ok::<_, Self::Error>(replay(&start, &Move::parse_list(moves)?)?.moves().to_vec())
        });
        let open = saved.open.map(|open| {
            let line = restore(&start, &open.moves, &open.undone)?;
            let start_ply = open.start_ply.min(line.game.moves().len());
            let (side, computer_replies) = (open.side.0, open.computer_replies);
            Ok::<_, Self::Error>(OpenVariation { line, start_ply, side, computer_replies })
        });
        let computer = saved.settings.opponent.map(|_| !saved.settings.side);
        Ok(Self {
            id: saved.id,
            seed: saved.seed,
            settings: saved.settings,
            dice: saved.dice,
            at_stake: saved.at_stake,
            begun: saved.begun.unwrap_or_else(|| main.last_own_move(computer).is_some()),
            main,
            source,
            variations: variations.collect::<Result<_, _>>()?,
            open: open.transpose()?,
        })
    }
}

fn restore(start: &Game, moves: &str, undone: &str) -> Result<UndoableGame, Box<dyn Error>> {
    let (mut game, moves) = (start.clone(), Move::parse_list(moves)?);
    check_length(moves.len())?;
    for (ply, mv) in (1..).zip(moves) {
        game.play_past_draw(mv).map_err(|rule| format!("ply {ply}, {mv}: {rule}"))?;
    }
    Ok(UndoableGame { game, undone: Move::parse_list(undone)? })
}

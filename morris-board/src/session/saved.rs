//! A session as it is stored: its start and its moves, which are played again to load it.

use std::error::Error;

use morris_core::record::Record;
use morris_core::{Game, Move, Outcome, Position};
use serde::{Deserialize, Serialize};

use super::PlaySession;
use super::undoable::{UndoableGame, check_length, declare, replay, spaced};
use super::variations::{MAX_VARIATIONS, OpenVariation, OwnVariation};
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
    /// Only in version 2, which has none of the fields below `open`.
    #[serde(default, skip_serializing)]
    variations: Vec<String>,
    open: Option<SavedVariation>,
    #[serde(default)]
    own_variations: Vec<SavedOwnVariation>,
    choices: Option<Settings>,
    #[serde(default)]
    stalled: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedOwnVariation {
    moves: String,
    side: Option<Side>,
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
        let own_variations = (session.variations.iter())
            .map(|own| SavedOwnVariation { moves: spaced(&own.moves), side: own.side.map(Side) });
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
            variations: Vec::new(),
            own_variations: own_variations.collect(),
            choices: Some(session.choices),
            stalled: session.stalled,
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
        saved.declared.map_or(Ok(()), |outcome| declare(&mut main.game, outcome))?;
        let source = saved.source.map(|pgn| pgn.parse::<Record>()).transpose()?;
        if source.as_ref().is_some_and(|source| source.start() != start.start()) {
            return Err("its record is of another game".into());
        }
        let side = saved.settings.opponent.map(|_| Side(saved.settings.side));
        let mut variations = saved.own_variations;
        variations
            .extend(saved.variations.into_iter().map(|moves| SavedOwnVariation { moves, side }));
        if variations.len() > MAX_VARIATIONS {
            return Err(crate::error::Error::TooManyVariations(MAX_VARIATIONS).into());
        }
        let variations = variations.iter().map(|own| {
            let moves = replay(&start, &Move::parse_list(&own.moves)?)?.moves().to_vec();
            Ok::<_, Self::Error>(OwnVariation { moves, side: own.side.map(|side| side.0) })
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
            choices: saved.choices.unwrap_or(saved.settings),
            stalled: saved.stalled,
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

//! A sitting as it is stored: its start and its moves, which are played again to load it.

use anyhow::{Context, bail, ensure};
use morris_core::{Color, Game, Move, Position};
use serde::{Deserialize, Serialize};

use super::settings::text;
use super::{MAX_PLIES, Settings, Sitting};
use crate::output::spaced;

#[derive(Serialize, Deserialize)]
pub struct Saved {
    id: String,
    /// As text, since many readers of JSON round large numbers.
    #[serde(with = "text")]
    seed: u64,
    settings: Settings,
    dice: Option<[u8; 2]>,
    at_stake: bool,
    start: String,
    moves: String,
    resigned: Option<String>,
}

impl From<&Sitting> for Saved {
    fn from(sitting: &Sitting) -> Self {
        Self {
            id: sitting.id.clone(),
            seed: sitting.seed,
            settings: sitting.settings,
            dice: sitting.dice,
            at_stake: sitting.at_stake,
            start: sitting.game.start().to_string(),
            moves: spaced(sitting.game.moves()),
            resigned: sitting.resigner().map(|loser| loser.to_string().to_lowercase()),
        }
    }
}

impl TryFrom<Saved> for Sitting {
    type Error = anyhow::Error;

    fn try_from(saved: Saved) -> anyhow::Result<Self> {
        let Saved { id, seed, settings, dice, at_stake, start, moves, resigned } = saved;
        let mut game = Game::from(Position::parse(&start, settings.rules)?);
        let moves = Move::parse_list(&moves)?;
        ensure!(moves.len() <= MAX_PLIES, "the game is longer than {MAX_PLIES} plies");
        for (ply, mv) in (1..).zip(moves) {
            game.play_past_draw(mv).with_context(|| format!("ply {ply}, {mv}"))?;
        }
        match resigned.as_deref() {
            Some("white") => game.resign(Color::White)?,
            Some("black") => game.resign(Color::Black)?,
            Some(_) => bail!("only \"white\" or \"black\" can have resigned"),
            None => {}
        }
        Ok(Self { id, seed, settings, game, dice, at_stake })
    }
}

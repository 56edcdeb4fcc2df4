//! What each action does to a session.

use morris_core::{Move, Turn};

use super::request::GameAction;
use crate::error::Result;
use crate::saves::{GameName, Saves, Storage};
use crate::session::{Import, PlaySession};

pub enum Effect {
    /// The session is to be kept.
    Changed,
    /// The session is this game of the list, which leaves the list once the session is kept.
    Reopened(GameName),
    /// The move so far waits for a man to take, and the session is to be dropped.
    HalfMove(Turn, Move),
}

/// `own` is where the session is saved. On an error the session is to be dropped.
pub fn apply(
    action: GameAction,
    session: &mut PlaySession,
    own: &GameName,
    saves: &Saves<impl Storage>,
    random: &mut fastrand::Rng,
) -> Result<Effect> {
    let choices = *session.choices();
    let (id, seed, put_away) = (random.u64(..), random.u64(..), random.u64(..));
    match action {
        GameAction::Step { r#move, ply, both_sides } => {
            if let Some(ply) = ply {
                // A variation goes on as it is played, and a new one as the game is.
                session.branch(ply, &[], session.opponent().is_some() && !both_sides)?;
            }
            if let Some(turn) = session.step(r#move)? {
                return Ok(Effect::HalfMove(turn, r#move));
            }
        }
        GameAction::Undo => session.undo()?,
        GameAction::Redo => session.redo()?,
        GameAction::Resign => session.resign()?,
        GameAction::AgreeDraw => session.agree_draw()?,
        GameAction::New { settings } => {
            saves.replace(session, PlaySession::new(settings, id, seed), put_away)?;
        }
        GameAction::Load { text, opponent } => {
            let mut import = text.read(choices.rules)?;
            import.opponent = Some(opponent);
            saves.replace(session, import.into_session(choices, id, seed), put_away)?;
        }
        GameAction::ForceRules { rules } => {
            let mut import =
                Import::read_forced(session.record().to_string().as_bytes(), rules, 1)?;
            import.side = session.settings().side;
            import.opponent = Some(session.settings().opponent);
            saves.replace(session, import.into_session(choices, id, seed), put_away)?;
        }
        GameAction::SetUp { draft, opponent } => {
            let next = PlaySession::from_position(draft.build()?, opponent, choices, id, seed);
            saves.replace(session, next, put_away)?;
        }
        GameAction::Reopen { name } if name == *own => {}
        GameAction::Reopen { name } => {
            saves.reopen(session, &name, put_away)?;
            return Ok(Effect::Reopened(name));
        }
        GameAction::DeleteGame { name } if name == *own => {
            saves.leave(session)?;
            *session = PlaySession::new(choices, id, seed);
        }
        GameAction::DeleteGame { name } => saves.delete_game(&name)?,
        GameAction::Stall => session.mark_stalled(),
        GameAction::ShowLine { ply, moves } => session.show_line(ply, &moves)?,
        GameAction::OpenVariation { index } => session.open_variation(index)?,
        GameAction::DeleteVariation { index } => session.delete_variation(index)?,
        GameAction::CloseVariation => session.close_variation(),
        GameAction::ComputerReplies { on } => session.set_computer_replies(on),
        GameAction::ClearTally => saves.clear_tally()?,
    }
    Ok(Effect::Changed)
}

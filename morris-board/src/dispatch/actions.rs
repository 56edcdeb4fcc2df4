//! What each action does to a session.

use morris_core::{Color, Move, Setup, Turn};

use super::request::GameAction;
use crate::error::Result;
use crate::saves::{Saves, Storage};
use crate::session::{Import, PlaySession};
use crate::settings::Settings;

pub enum Effect {
    /// The session is to be kept. The warnings are about a record that was read.
    Changed { warnings: Vec<String> },
    /// The move so far waits for a man to take, and the session is to be dropped.
    HalfMove(Turn, Move),
}

/// On an error the session is to be dropped.
pub fn apply(
    action: GameAction,
    session: &mut PlaySession,
    saves: &Saves<impl Storage>,
    random: &mut fastrand::Rng,
) -> Result<Effect> {
    let settings = *session.settings();
    let (id, seed) = (random.u64(..), random.u64(..));
    // A variation goes on as it is played, and a new one as the game is.
    let computer_replies = session.opponent().is_some();
    let mut warnings = Vec::new();
    let mut take_over = |mut import: Import, opponent| {
        warnings = std::mem::take(&mut import.warnings);
        import.into_session(Settings { opponent, ..settings }, id, seed)
    };
    match action {
        GameAction::Step { r#move, ply } => {
            if let Some(ply) = ply {
                session.branch(ply, &[], computer_replies)?;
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
            saves.replace(session, PlaySession::new(settings, id, seed))?
        }
        GameAction::Load { bytes, game, opponent, forced_rules } => {
            let import = match forced_rules {
                Some(rules) => Import::read_forced(&bytes, rules, game)?,
                None => Import::read(&bytes, settings.rules, game)?,
            };
            saves.replace(session, take_over(import, opponent))?;
        }
        GameAction::ForceRules { rules } => {
            let mut import =
                Import::read_forced(session.record().to_string().as_bytes(), rules, 1)?;
            import.side = settings.side;
            saves.replace(session, take_over(import, settings.opponent))?;
        }
        GameAction::SetUp { rules, men, hands: [white, black], mover, opponent } => {
            let empty = Setup::new(rules).with_side_to_move(mover.0);
            let empty = empty.with_hand(Color::White, white).with_hand(Color::Black, black);
            let setup =
                men.into_iter().fold(empty, |setup, (at, man)| setup.with_man(at, Some(man.0)));
            let settings = Settings { opponent, ..settings };
            saves
                .replace(session, PlaySession::from_position(setup.build()?, settings, id, seed))?;
        }
        GameAction::ShowLine { ply, moves } => session.branch(ply, &moves, computer_replies)?,
        GameAction::OpenVariation { index } => session.open_variation(index, computer_replies)?,
        GameAction::DeleteVariation { index } => session.delete_variation(index)?,
        GameAction::CloseVariation => session.close_variation(),
        GameAction::ComputerReplies { on } => session.set_computer_replies(on),
        GameAction::ClearTally => saves.clear_tally()?,
    }
    Ok(Effect::Changed { warnings })
}

//! What the page can ask for.

use std::sync::Arc;

use anyhow::Context;
use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use morris_core::{Move, Position};
use serde::Deserialize;
use serde_json::{Value, json};

use super::view::{self, MoveView, Table};
use super::{App, Refusal, review};
use crate::sitting::{Import, Settings, Sitting, Slot};

type Shared = State<Arc<App>>;
type Answer<T> = Result<Json<T>, Refusal>;

#[derive(Deserialize)]
pub struct Opening {
    tab: Option<Slot>,
    /// The games that other tabs show.
    #[serde(default)]
    taken: Vec<Slot>,
}

pub async fn open(app: Shared, Json(opening): Json<Opening>) -> Answer<Value> {
    let (tab, table) = app.tabs.open(opening.tab, &opening.taken)?;
    Ok(Json(json!({ "tab": tab, "table": table, "variants": view::variants() })))
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case")]
pub enum Action {
    /// A move, which may still lack its captures.
    Step {
        r#move: String,
    },
    Undo,
    Resign,
    New {
        settings: Settings,
    },
    ClearTally,
}

pub async fn act(app: Shared, Path(tab): Path<Slot>, Json(action): Json<Action>) -> Answer<Table> {
    let mut sitting = app.tabs.load(&tab)?;
    let store = &app.tabs.store;
    let half_made = match action {
        Action::Step { r#move } => {
            let mv: Move = r#move.parse().map_err(anyhow::Error::from)?;
            sitting.step(mv).map(|turn| turn.map(|turn| (turn, mv)))
        }
        Action::Undo => sitting.undo().map(|()| None),
        Action::Resign => sitting.resign().map(|()| None).map_err(Into::into),
        Action::New { settings } => {
            store.replace(&mut sitting, Sitting::new(settings, None))?;
            Ok(None)
        }
        Action::ClearTally => {
            store.clear_tally()?;
            Ok(None)
        }
    };
    // A move against the rules is part of play, so it gets the board and a reason.
    Ok(Json(match half_made {
        Ok(None) => app.tabs.keep(&tab, sitting)?,
        Ok(Some((turn, mv))) => app.tabs.table(&sitting)?.with_half_move(&turn, mv),
        Err(error) => app.tabs.table(&sitting)?.with_notice(Some(error.to_string())),
    }))
}

#[derive(Deserialize)]
pub struct Loading {
    game: usize,
    level: Option<String>,
}

pub async fn load(
    app: Shared,
    Path(tab): Path<Slot>,
    Query(loading): Query<Loading>,
    body: Bytes,
) -> Answer<Table> {
    let mut sitting = app.tabs.load(&tab)?;
    let level = loading.level.map(|name| name.parse()).transpose().map_err(anyhow::Error::from)?;
    let import = Import::read(&body, sitting.settings().rules, loading.game)?;
    let notice = (!import.warnings.is_empty()).then(|| import.warnings.join("; "));
    let next = import.into_sitting(Settings { level, ..*sitting.settings() });
    app.tabs.store.replace(&mut sitting, next)?;
    Ok(Json(app.tabs.keep(&tab, sitting)?.with_notice(notice)))
}

/// Lets the computer move, if it is its turn and the game is still the same when it has chosen.
pub async fn reply(app: Shared, Path(tab): Path<Slot>) -> Answer<Table> {
    let before = app.tabs.load(&tab)?;
    if !before.computer_to_move() {
        return Ok(Json(app.tabs.table(&before)?));
    }
    let (computer, sitting) = (app.computer.clone(), before.clone());
    let choice = app.searches.run(move |control| computer.reply(&sitting, control)).await?;
    let mut sitting = app.tabs.load(&tab)?;
    if sitting == before {
        sitting.play(choice.mv)?;
    }
    Ok(Json(app.tabs.keep(&tab, sitting)?.with_notice(choice.warning)))
}

pub async fn hint(app: Shared, Path(tab): Path<Slot>) -> Answer<MoveView> {
    let (computer, sitting) = (app.computer.clone(), app.tabs.load(&tab)?);
    let choice = app.searches.run(move |control| computer.hint(&sitting, control)).await?;
    Ok(Json(choice.mv.into()))
}

/// Analyses a little more of the game, and gives all that is known.
pub async fn analysis(State(app): Shared, Path(tab): Path<Slot>) -> Answer<Value> {
    let (shared, sitting) = (app.clone(), app.tabs.load(&tab)?);
    let advance = move |control: &_| {
        Ok(shared.reviews.advance(tab, sitting.game(), shared.computer.oracle(), control))
    };
    Ok(Json(app.searches.run(advance).await?))
}

#[derive(Deserialize)]
pub struct At {
    ply: usize,
}

/// Every legal move with its exact value, or null where no table has them.
pub async fn values(app: Shared, Path(tab): Path<Slot>, Json(at): Json<At>) -> Answer<Value> {
    Ok(Json(review::ranked_moves(&position_at(&app, &tab, at)?, app.computer.oracle())?))
}

pub async fn position(
    app: Shared,
    Path(tab): Path<Slot>,
    Query(at): Query<At>,
) -> Result<String, Refusal> {
    Ok(format!("{}\n", position_at(&app, &tab, at)?))
}

pub async fn record(app: Shared, Path(tab): Path<Slot>) -> Result<String, Refusal> {
    Ok(app.tabs.load(&tab)?.record())
}

fn position_at(app: &App, tab: &Slot, At { ply }: At) -> anyhow::Result<Position> {
    let position = app.tabs.load(tab)?.game().positions().get(ply).copied();
    position.with_context(|| format!("the game has no ply {ply}"))
}

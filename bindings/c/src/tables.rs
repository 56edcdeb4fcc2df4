//! The solved game.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use morris_core::Rules;
use morris_engine::Control;
use morris_engine::tables::Tables;

use crate::game::{MorrisGame, game_of};
use crate::review::MorrisOnProgress;
use crate::search::{MorrisControl, control_of};
use crate::status::{MorrisStatus, Result, call, give, given};
use crate::text::{MorrisString, MorrisText, to_json};

/// The exact values in a folder that morris_tables_solve or `morris solve` has filled.
pub struct MorrisTables(pub Tables);

/// Opens a folder of tables. One that holds none is MORRIS_TABLE_ERROR.
#[unsafe(no_mangle)]
pub extern "C" fn morris_tables_open(
    folder: MorrisText,
    tables: Option<&mut MaybeUninit<Box<MorrisTables>>>,
) -> MorrisStatus {
    give(tables, || {
        let folder = folder.read("folder")?;
        let tables = Tables::open(folder)?;
        if tables.is_empty() {
            return Err(MorrisStatus::TableError.because(format_args!("{folder} holds no tables")));
        }
        Ok(Box::new(MorrisTables(tables)))
    })
}

/// Frees tables. An engine that was given them goes on using them.
#[unsafe(no_mangle)]
pub extern "C" fn morris_tables_free(tables: Option<Box<MorrisTables>>) {
    drop(tables);
}

/// Gives the mover's exact value: "win", "draw" or "loss", or else "cursed-win" or "blessed-loss"
/// if only the draw limit makes it a draw. The plies to the next capture or the end may follow, as
/// in "win 12". The prefix "unproven-" means that a repetition might still draw the game. It gives
/// NULL where the tables do not reach.
#[unsafe(no_mangle)]
pub extern "C" fn morris_tables_probe(
    tables: Option<&MorrisTables>,
    game: Option<&MorrisGame>,
    verdict: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(verdict, || {
        let game = game_of(game)?.clone();
        Ok(MorrisString::or_null(given(tables, "tables")?.0.probe_game(&game)?))
    })
}

/// Gives every legal move with its value, the best first, as a JSON array of pairs. It gives NULL
/// where the tables do not reach.
#[unsafe(no_mangle)]
pub extern "C" fn morris_tables_rank_moves(
    tables: Option<&MorrisTables>,
    game: Option<&MorrisGame>,
    json: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(json, || {
        let game = game_of(game)?.clone();
        Ok(MorrisString::or_null(given(tables, "tables")?.0.rank_game_moves(&game)?.map(to_json)))
    })
}

/// Solves the game into a folder, on all cores. With `max_men` 0 that is the whole game, which takes
/// minutes and gigabytes. With 3 or more it is only the endings with at most that many men a side.
/// A solve that was stopped resumes. `control`, `progress` and `user_data` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn morris_tables_solve(
    folder: MorrisText,
    rules: MorrisText,
    max_men: u32,
    control: Option<&MorrisControl>,
    progress: MorrisOnProgress,
    user_data: *mut c_void,
) -> MorrisStatus {
    call(|| {
        solve(
            folder.read("folder")?,
            rules.parse("rules")?,
            max_men,
            &control_of(control),
            |share| {
                if let Some(progress) = progress {
                    progress(user_data, share);
                }
            },
        )
    })
}

#[cfg(feature = "tables")]
fn solve(
    folder: &str,
    rules: Rules,
    max_men: u32,
    control: &Control,
    tell: impl Fn(f64),
) -> Result<()> {
    let mut solver = morris_engine::tables::Solver::new(folder).with_rules(rules);
    if max_men != 0 {
        solver = solver.with_max_men(max_men);
    }
    Ok(solver.solve_with(control, |progress| tell(progress.fraction()))?)
}

#[cfg(not(feature = "tables"))]
fn solve(_: &str, _: Rules, _: u32, _: &Control, _: impl Fn(f64)) -> Result<()> {
    Err(morris_engine::tables::TableError::FeatureOff.into())
}

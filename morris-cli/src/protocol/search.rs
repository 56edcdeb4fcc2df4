//! Runs one search and prints its progress.

use std::io;
use std::time::Duration;

use morris_core::Game;
use morris_engine::{Control, Engine, Limits, Report, Score};

use super::dialect::Dialect;
use crate::output::print_line;

/// The GUIs that speak gbgp read one line a frame while the engine's clock runs.
const GBGP_PAUSE: Duration = Duration::from_millis(500);

/// A win of at most `mate_plies` ends the search.
pub fn run(
    engine: &mut Engine,
    game: &Game,
    limits: &Limits,
    mate_plies: Option<u32>,
    control: &Control,
    dialect: Dialect,
) -> io::Result<Report> {
    let pause = if dialect == Dialect::Gbgp { GBGP_PAUSE } else { Duration::ZERO };
    let show = |report: &Report| print_line(&dialect.info(report, game.position().side_to_move()));
    let mut shown: Option<Report> = None;
    let report = engine.search_with(game, limits, control, |report| {
        if report.elapsed() >= shown.as_ref().map_or(Duration::ZERO, Report::elapsed) + pause {
            // Nobody listens any more. The next write fails too, and ends the session.
            if show(report).is_err() {
                control.stop();
            }
            shown = Some(report.clone());
        }
        let is_found = matches!(report.score(), Score::Win(plies) if Some(plies) <= mate_plies);
        if is_found && !control.is_pondering() {
            control.stop();
        }
    });
    if shown.is_none_or(|shown| (shown.nodes(), shown.lines()) != (report.nodes(), report.lines()))
    {
        show(&report)?;
    }
    Ok(report)
}

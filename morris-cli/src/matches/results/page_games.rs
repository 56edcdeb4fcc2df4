//! The games of a report, in the shape that `page/report.js` reads.

use std::collections::BTreeMap;

use morris_core::record::Record;
use morris_core::{Board, Color, Game};
use morris_engine::review::{self, ValueLosses};
use morris_engine::tables::{TableError, Tables};
use serde::Serialize;

use super::game::{FORFEIT, GameSummary};

#[derive(Default, Serialize)]
pub struct PageGames {
    /// For each set of rules, the two ends of every line on its board.
    boards: BTreeMap<String, Vec<[String; 2]>>,
    games: Vec<PageGame>,
}

/// Each pair is White's, then Black's.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PageGame {
    names: [String; 2],
    round: Option<String>,
    result: String,
    ending: String,
    rules: String,
    men: [Vec<String>; 2],
    hands: [u32; 2],
    black_begins: bool,
    first_number: u32,
    opening_plies: usize,
    introduction: String,
    /// Each move with its comments.
    plies: Vec<[String; 2]>,
    /// For the index of each value-losing move, the result that it gave away.
    losses: BTreeMap<usize, String>,
}

impl PageGames {
    pub fn add(
        &mut self,
        record: &Record,
        summary: &GameSummary,
        tables: Option<&Tables>,
    ) -> Result<(), TableError> {
        let (start, line, rules) = (record.start(), record.main_line(), record.rules());
        self.boards.entry(rules.to_string()).or_insert_with(|| lines(rules.board()));
        let has_losses = summary.value_losses.iter().flatten().any(|side| side.lost(None) > 0);
        let losses = match tables {
            Some(tables) if has_losses => value_losing_moves(record, tables)?,
            _ => BTreeMap::new(),
        };
        let sides = [Color::White, Color::Black];
        let plies = line.plies().iter();
        self.games.push(PageGame {
            names: summary.names.clone(),
            round: record.tag("Round").map(String::from),
            result: record.result().to_string(),
            ending: record.tag(FORFEIT).unwrap_or(&summary.ending).into(),
            rules: rules.to_string(),
            men: sides.map(|side| start.men(side).iter().map(|point| point.to_string()).collect()),
            hands: sides.map(|side| start.in_hand(side)),
            black_begins: start.side_to_move() == Color::Black,
            first_number: start.move_number(),
            opening_plies: review::opening_plies(record),
            introduction: line.introduction().join(" "),
            plies: plies.map(|ply| [ply.played().to_string(), ply.comments().join(" ")]).collect(),
            losses,
        });
        Ok(())
    }
}

fn lines(board: Board) -> Vec<[String; 2]> {
    let from = |point| {
        let later = board.neighbours(point).iter().filter(move |&other| other > point);
        later.map(move |other| [point, other].map(|end| end.to_string()))
    };
    board.points().iter().flat_map(from).collect()
}

/// Counts one move at a time, so that the marks agree with the totals.
fn value_losing_moves(
    record: &Record,
    tables: &Tables,
) -> Result<BTreeMap<usize, String>, TableError> {
    let (mut game, mut losses): (Game, _) = (record.to_game(), BTreeMap::new());
    for ply in (review::opening_plies(record)..game.moves().len()).rev() {
        let counts = ValueLosses::count(tables, &game, ply)?;
        game.undo();
        if counts.iter().any(|side| side.lost(None) > 0)
            && let Some(before) = tables.probe_game(&game)?
        {
            losses.insert(ply, before.result().to_string());
        }
    }
    Ok(losses)
}

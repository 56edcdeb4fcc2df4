//! What the page can ask for. `page/types.d.ts` describes the answers.

use std::collections::HashMap;

use morris_core::{Move, Point, Rules};
use morris_engine::puzzles::Puzzle;
use serde::Deserialize;

use crate::opponent::Opponent;
use crate::saves::SaveId;
use crate::settings::{Settings, Side};

#[derive(Deserialize)]
#[serde(tag = "request", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Request {
    Open {
        tab: Option<SaveId>,
        /// The games that other tabs show.
        #[serde(default)]
        taken: Vec<SaveId>,
    },
    /// Changes the tab's game, and shows it.
    Act {
        tab: SaveId,
        #[serde(flatten)]
        action: GameAction,
    },
    /// Lets the computer move, if it is its turn.
    Reply {
        tab: SaveId,
    },
    Hint {
        tab: SaveId,
    },
    /// Reviews a little more of what is on the board, and gives all that is known.
    Review {
        tab: SaveId,
    },
    /// Every legal move with its exact value, or null where no table has them.
    Values {
        tab: SaveId,
        ply: usize,
    },
    Record {
        tab: SaveId,
    },
    /// The next unsolved puzzle, of one grade if that is given.
    NextPuzzle {
        after: Option<Puzzle>,
        grade: Option<u32>,
    },
    /// A mistake on the board as a puzzle, or null if it makes none.
    Mistake {
        tab: SaveId,
        ply: usize,
    },
    /// Tries a move, which may still lack its captures, after the right moves `found` so far.
    TryMove {
        puzzle: Puzzle,
        found: Vec<Move>,
        r#move: Move,
    },
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum GameAction {
    /// A move, which may still lack its captures. After an earlier `ply` it begins a variation.
    Step {
        r#move: Move,
        ply: Option<usize>,
    },
    Undo,
    Redo,
    Resign,
    AgreeDraw,
    New {
        settings: Settings,
    },
    Load {
        /// The file as it is, since the reader knows more encodings than the page.
        bytes: Vec<u8>,
        game: usize,
        opponent: Option<Opponent>,
        forced_rules: Option<Rules>,
    },
    /// Reads the loaded game again under other rules.
    ForceRules {
        rules: Rules,
    },
    SetUp {
        rules: Rules,
        men: HashMap<Point, Side>,
        hands: [u32; 2],
        mover: Side,
        opponent: Option<Opponent>,
    },
    /// Opens a line to step through.
    ShowLine {
        ply: usize,
        moves: Vec<Move>,
    },
    OpenVariation {
        index: usize,
    },
    DeleteVariation {
        index: usize,
    },
    CloseVariation,
    ComputerReplies {
        on: bool,
    },
    ClearTally,
}

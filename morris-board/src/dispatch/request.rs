//! What the page can ask for. `page/types.d.ts` describes the answers.

use morris_core::{Move, Rules};
use serde::Deserialize;

use super::drafts::Edit;
use super::exercises::{Deed, Topic};
use crate::draft::Draft;
use crate::error::Result;
use crate::opponent::Opponent;
use crate::saves::{GameName, SaveId};
use crate::session::Import;
use crate::settings::Settings;
use crate::views::Exercise;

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
    /// The moves of a position, for the opening explorer.
    Explore {
        tab: SaveId,
        ply: usize,
    },
    /// Has the host fetch what an opponent needs, before a game begins.
    Prepare {
        rules: Rules,
        opponent: Opponent,
    },
    /// The record, and links to the game and to the position after `ply`.
    Export {
        tab: SaveId,
        ply: usize,
    },
    /// What loading a text would give.
    Preview {
        tab: SaveId,
        text: RecordText,
    },
    /// The player's games, the tab's own first.
    Games {
        tab: SaveId,
    },
    /// The record of a game in the list.
    ListedRecord {
        tab: SaveId,
        name: GameName,
    },
    /// Begins to set up a position, from the one after `ply`.
    Draft {
        tab: SaveId,
        ply: usize,
    },
    EditDraft {
        draft: Draft,
        edit: Edit,
    },
    BeginExercise {
        topic: Topic,
    },
    /// Poses the first of the player's mistakes on the board.
    Mistakes {
        tab: SaveId,
    },
    Exercise {
        exercise: Exercise,
        deed: Deed,
    },
    ClearProgress,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RecordText {
    /// The file as it is, since the reader knows more encodings than the page.
    bytes: Vec<u8>,
    game: usize,
    forced_rules: Option<Rules>,
}

impl RecordText {
    /// Text that names no rules is read under `rules`.
    pub fn read(&self, rules: Rules) -> Result<Import> {
        match self.forced_rules {
            Some(forced) => Import::read_forced(&self.bytes, forced, self.game),
            None => Import::read(&self.bytes, rules, self.game),
        }
    }
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum GameAction {
    /// A move, which may still lack its captures. After an earlier `ply` it begins a variation.
    Step {
        r#move: Move,
        ply: Option<usize>,
        /// The computer does not answer in that variation.
        #[serde(default)]
        both_sides: bool,
    },
    Undo,
    Redo,
    Resign,
    AgreeDraw,
    New {
        settings: Settings,
    },
    Load {
        text: RecordText,
        opponent: Option<Opponent>,
    },
    Reopen {
        name: GameName,
    },
    /// Deleting the tab's own game begins a new one.
    DeleteGame {
        name: GameName,
    },
    /// The host cannot get the computer's move.
    Stall,
    /// Reads the loaded game again under other rules.
    ForceRules {
        rules: Rules,
    },
    SetUp {
        draft: Draft,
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

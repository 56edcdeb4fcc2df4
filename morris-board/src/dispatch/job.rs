//! Engine work, which the host runs wherever it likes.

use morris_core::record::Record;
use morris_core::{Game, Move, Rules};
use morris_engine::Control;
use morris_engine::review::Review;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::computer::Computer;
use crate::error::{Error, Result};
use crate::exercises::{Drilling, Mistakes, Solving};
use crate::opponent::Opponent;
use crate::saves::SaveId;
use crate::settings::Side;
use crate::{text, views};

/// Each reply carries the whole review. So a job adds this share to it, and at least one position,
/// which keeps the cost of all the replies in proportion to the game's length.
const GROWTH_DIVISOR: usize = 32;

/// A search that a request needs. It holds all that it works on, so it can go to another thread,
/// or as JSON to another worker, and can be dropped at any time.
#[derive(Debug, Serialize, Deserialize)]
pub struct Job {
    pub(super) game: Game,
    pub(super) task: Task,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Task {
    Reply {
        tab: SaveId,
        opponent: Opponent,
        #[serde(with = "text")]
        seed: u64,
    },
    /// Nothing to search, but a host fetches for it what the opponent needs.
    Prepare(Opponent),
    Hint,
    Values,
    Explore,
    DrillReply(Drilling),
    ReviewStep {
        review: Review,
        #[serde(with = "text")]
        record: Record,
        tab: SaveId,
    },
    Mistakes {
        review: Review,
        #[serde(with = "text")]
        record: Record,
        side: Option<Side>,
    },
}

/// What a [`Job`] found, for [`Dispatcher::finish`](crate::Dispatcher::finish).
#[derive(Debug, Serialize, Deserialize)]
pub struct JobOutput(pub(super) Finding);

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Finding {
    Move { tab: SaveId, game: Game, mv: Move, warning: Option<String> },
    Review { game: Game, review: Review, tab: SaveId, warning: Option<String> },
    Answer(Value),
    Refusal(String),
}

impl Job {
    /// The rules of the game, by which a host can fetch a network.
    pub fn rules(&self) -> Rules {
        self.game.rules()
    }

    /// The opponent who is to move. Any other job is at full strength.
    pub fn opponent(&self) -> Option<Opponent> {
        match self.task {
            Task::Reply { opponent, .. } | Task::Prepare(opponent) => Some(opponent),
            _ => None,
        }
    }

    /// Does the work. A host that stops `control` drops the output. Each job needs its own.
    pub fn run(self, computer: &Computer, control: &Control) -> JobOutput {
        let finding = self.find(computer, control);
        JobOutput(finding.unwrap_or_else(|error| Finding::Refusal(error.to_string())))
    }

    fn find(self, computer: &Computer, control: &Control) -> Result<Finding> {
        let Self { game, task } = self;
        Ok(match task {
            Task::Reply { tab, opponent, seed } => {
                let choice = computer.choose(&game, opponent, seed, control)?;
                Finding::Move { tab, game, mv: choice.mv, warning: choice.warning }
            }
            Task::Prepare(_) => Finding::Answer(Value::Null),
            Task::Explore => {
                let (found, _) = computer.analyse(|analyst| analyst.explore(&game, control));
                Finding::Answer(views::exploration(&found.ok_or(Error::Stopped)?))
            }
            Task::DrillReply(mut drilling) => {
                drilling.reply(computer, control)?;
                Finding::Answer(json!(views::drill(drilling)?))
            }
            Task::Hint => Finding::Answer(views::hint(&computer.hint_in(&game, control)?)),
            Task::Values => {
                let (values, _) = computer.analyse(|analyst| analyst.value_moves(&game, control));
                Finding::Answer(json!(values.map(|values| views::move_values(&game, &values))))
            }
            Task::ReviewStep { mut review, record, tab } => {
                let known = review.positions().len();
                let stop_when_grown = |done, _| {
                    if done > known + known / GROWTH_DIVISOR {
                        control.stop();
                    }
                };
                let ((), warning) = computer.analyse(|analyst| {
                    analyst.continue_review(&mut review, &record, control, stop_when_grown);
                });
                Finding::Review { game, review, tab, warning }
            }
            Task::Mistakes { mut review, record, side } => {
                let (mistakes, _) = computer.analyse(|analyst| {
                    analyst.continue_review(&mut review, &record, control, |_, _| {});
                    Mistakes::find(analyst, &game, &review, side.map(|side| side.0), control)
                });
                Finding::Answer(json!(views::puzzle(Solving::own(mistakes?))?))
            }
        })
    }
}

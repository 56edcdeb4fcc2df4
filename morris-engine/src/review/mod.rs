//! Analysis for players: reviews, hints, the values of moves, the opening explorer, and practice.
//!
//! An [`Analyst`] borrows an engine. It takes a value from the engine's tables or its opening book
//! where they reach, and estimates it by a search elsewhere. What it returns are typed facts, which
//! an app can word as it likes. They also print as English.
//!
//! ```
//! use morris_core::record::Record;
//! use morris_engine::review::{Analyst, Severity};
//! use morris_engine::{Control, Engine, Limits};
//!
//! let mut record: Record =
//!     "[FEN \"WW..W.../BB...B../........ b 0 0 0 30\"] 30... d2-d3 31. g1-g7xd3 1-0".parse()?;
//! let mut engine = Engine::new();
//! let mut analyst = Analyst::new(&mut engine, Limits::new().with_depth(4));
//! let review = analyst.review_record(&record, &Control::new(), |_done, _all| {});
//!
//! assert_eq!(review.moves()[0].mistake().map(|mistake| mistake.severity()), Some(Severity::Blunder));
//! assert_eq!(review.deciding_move(record.result()), Some(0));
//! review.annotate(&mut record)?;
//! assert!(record.to_string().contains("30... d2-d3??"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Where a method takes or gives a `ply`, that is an index into the game's moves, from 0.

mod analyst;
mod annotation;
mod assessment;
mod basis;
mod exploration;
mod explorer;
mod fitted;
mod game_review;
mod hint;
mod judgement;
mod move_values;
pub(crate) mod outlook;
mod reason;
mod replay;
mod second_look;
#[cfg(feature = "serde")]
mod stored;
pub(crate) mod tactics;
mod value_losses;
mod white_score;

pub use analyst::Analyst;
pub use assessment::{Assessment, BestLine};
pub use basis::{Basis, Limitation};
pub use exploration::{Exploration, ExploredMove, Reach};
pub use game_review::Review;
pub use hint::Hint;
pub use judgement::{Judgement, Mistake, Severity};
pub use move_values::MoveValue;
pub use outlook::Outlook;
#[doc(hidden)]
pub use outlook::OutlookModel;
pub use reason::HintReason;
pub use value_losses::{ValueLosses, opening_plies};
pub use white_score::WhiteScore;

pub use crate::words::numbered;
pub(crate) use replay::game_until;

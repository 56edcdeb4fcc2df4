//! Judging the moves of a game: its mistakes, the better moves, and the move that decided it.
//!
//! An [`Analyst`] borrows an engine, and judges by its tables where they reach and by search
//! elsewhere. A [`Review`] grows by one position with each [`step`](Review::step), so a caller can
//! show progress, stop, and go on later, even after the game has changed.
//!
//! ```
//! use morris_core::record::Record;
//! use morris_engine::review::{Analyst, Severity};
//! use morris_engine::{Engine, Limits};
//!
//! let mut record: Record =
//!     "[FEN \"WW..W.../BB...B../........ b 0 0 0 30\"] 30... d2-d3 31. g1-g7xd3 1-0".parse()?;
//! let mut engine = Engine::new();
//! let review = Analyst::new(&mut engine, Limits::new().with_depth(4)).review(&record.to_game());
//!
//! assert_eq!(review.moves()[0].mistake().map(|mistake| mistake.severity()), Some(Severity::Blunder));
//! assert_eq!(review.deciding_move(record.result()), Some(0));
//! assert!(!review.basis().is_exact());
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
mod game_review;
mod hint;
mod judgement;
mod move_values;
mod outlook;
mod replay;
pub(crate) mod tactics;
mod value_losses;
mod white_score;
mod words;

pub use analyst::Analyst;
pub use assessment::{Assessment, BestLine};
pub use basis::Basis;
pub use game_review::Review;
pub use hint::Hint;
pub use judgement::{Judgement, Mistake, Severity};
pub use move_values::MoveValue;
#[doc(hidden)]
pub use outlook::OutlookModel;
pub use tactics::HintReason;
pub use value_losses::{ValueLosses, opening_plies};
pub use white_score::WhiteScore;
pub use words::numbered;

pub(crate) use hint::result_of;
pub(crate) use replay::game_until;

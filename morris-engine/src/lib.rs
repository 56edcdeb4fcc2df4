#![doc = include_str!("../README.md")]

mod control;
pub mod drills;
mod engine;
mod eval;
#[doc(hidden)]
pub mod internal;
mod known;
mod level;
mod limits;
#[cfg(feature = "memory")]
pub mod memory;
pub mod puzzles;
mod report;
pub mod review;
mod score;
mod search;
mod strength;
pub mod tables;
mod value;
mod words;

pub use control::Control;
pub use engine::{Engine, EngineError};
pub use eval::{Evaluation, NetworkError, evaluate};
pub use known::{Known, Source};
pub use level::{Level, ParseLevelError};
pub use limits::{Clock, Limits};
pub use report::{Line, Report};
pub use score::*;
pub use strength::{ParseStrengthError, Strength};
pub use value::*;

/// Runs the examples of the repository's README as tests.
#[cfg(doctest)]
#[doc = include_str!("../tests/repository-readme.md")]
struct Readme;

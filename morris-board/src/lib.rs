//! A game against the computer, as every front end of Morris shares it. **This is not a stable
//! API:** it changes with the `morris` binary and the page.
//!
//! The crate touches no file, thread or terminal, so that a server and a web worker can both carry
//! it. Its host supplies a [`Storage`], random numbers and engines.
//!
//! A [`PlaySession`] is one game with its variations, [`Saves`] keeps games and the tally, and
//! [`Computer`] searches. A terminal uses those. A host of the page serves the [`assets()`], and
//! passes the page's requests to a [`Dispatcher`].

mod assets;
mod computer;
mod dispatch;
mod draft;
mod error;
pub mod exercises;
mod opponent;
mod saves;
mod session;
mod settings;
mod text;
mod views;
pub mod words;

pub use assets::{Asset, assets};
pub use computer::{Choice, Computer};
pub use dispatch::{Dispatcher, Job, JobOutput, MAX_REQUEST_BYTES, Reply};
pub use draft::Draft;
pub use error::{Error, Result};
pub use opponent::Opponent;
pub use saves::{
    BROWSER_GAMES, GameName, GradeProgress, ListedGame, MemoryStorage, PuzzleProgress, SaveId,
    SavedGames, Saves, Storage, TERMINAL_GAMES, Tally, TallyRow,
};
pub use session::{
    Import, MAX_IMPORT_BYTES, PlaySession, PlayerResult, Variation, is_link, link_to,
};
pub use settings::{First, Settings, Tint};

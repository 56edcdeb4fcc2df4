//! Analysis of a game, shared by `morris analyze` and the browser.

pub mod games;

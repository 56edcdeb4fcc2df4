//! Answers from the files of a folder.

mod cache;
pub mod folder;
pub mod probe;
pub mod set;

//! Engine against engine.

pub mod text_file;

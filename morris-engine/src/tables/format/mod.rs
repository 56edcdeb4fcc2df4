//! The files, which the solver writes and probes read. `docs/maintainers/formats.md` describes them.

pub mod header;
pub mod index;
pub mod layout;
pub mod reader;
pub mod writer;

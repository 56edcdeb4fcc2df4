//! Other engines as processes, for `morris match` and `morris suite`.

pub mod args;
pub mod config;
pub mod failure;
mod handshake;
mod info;
pub mod limits;
mod log;
pub mod naming;
pub mod player;
mod process;
mod process_group;
mod protocol;
mod roster;
mod rule_options;
mod sanmill;
pub mod spec;
pub mod supervision;
pub mod time_control;

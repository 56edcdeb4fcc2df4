//! The protocol, the match runner, `bench` and `suite`, driven through pipes on the real binary.

mod bad_input;
mod dialects;
#[cfg(unix)]
mod faults;
mod matches;
mod measuring;
mod openings;
mod options;
mod report;
#[cfg(unix)]
mod resume;
mod searching;
mod signature;
mod solving;
mod support;
mod with_tables;

//! The protocol, the match runner, `bench` and `suite`, driven through pipes on the real binary.

mod adjudication;
mod bad_input;
mod dialects;
mod entrants;
mod explore;
#[cfg(unix)]
mod faults;
mod greeting;
mod matches;
mod openings;
mod options;
mod perft;
mod positions;
mod report;
mod resume;
mod roster;
mod searching;
mod signature;
mod solving;
mod suite;
mod support;
mod with_tables;

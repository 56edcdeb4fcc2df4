//! The tests of the public API, in one binary because linking is slow.

mod arrays;
mod games;
mod messages;
mod mill_return;
mod model;
mod position_formats;
mod properties;
mod record_faults;
mod record_forms;
mod record_misreadings;
mod record_round_trips;
mod record_rules;
mod reference;
mod samples;
mod text_forms;
mod turns;

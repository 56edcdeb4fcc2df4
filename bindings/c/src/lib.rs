//! The C library `libmorris`. It converts arguments, results and errors, and knows no rule.
//!
//! The doc comments become those of `include/morris.h`, in the order of these modules. A pointer
//! arrives as an `Option` of a reference or a box, so that NULL is `None`.

mod status;

mod text;

mod rules;

mod game;

mod turn;

mod record;

mod engine;

mod search;

mod analysis;

mod review;

mod puzzles;

mod drills;

mod tables;

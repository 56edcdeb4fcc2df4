//! A game against the computer, with no I/O. This is not a stable API.

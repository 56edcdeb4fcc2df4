//! The saved games and the tally on disk.

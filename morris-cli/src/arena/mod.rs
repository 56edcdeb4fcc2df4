//! Engine matches.

//! The board drawn in text.

//! Won positions with one winning move.

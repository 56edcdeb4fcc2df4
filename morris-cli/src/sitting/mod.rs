//! A game against the computer or another person, shared by both front ends.

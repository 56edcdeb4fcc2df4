//! Data for the feature `network-morabaraba` of `morris-engine`. It has no API of its own.

#![no_std]

#[repr(C, align(64))]
struct Aligned<Bytes>(Bytes);

#[doc(hidden)]
pub static FILE: &[u8] = &Aligned(*include_bytes!("../morabaraba.nnue")).0;

//! Data for the feature `network-no-flying` of `morris-engine`. It has no API of its own.

#![no_std]

#[repr(C, align(64))]
struct Aligned<Bytes>(Bytes);

#[doc(hidden)]
pub static FILE: &[u8] = &Aligned(*include_bytes!("../no-flying.nnue")).0;

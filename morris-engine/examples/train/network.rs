//! The engine's own network code, so that training and play cannot drift apart.

#[cfg(target_arch = "x86_64")]
#[path = "../../src/eval/network/avx2.rs"]
mod avx2;
#[path = "../../src/eval/network/inputs.rs"]
pub mod inputs;
#[path = "../../src/eval/network/model.rs"]
pub mod model;
#[path = "../../src/eval/network/scoring.rs"]
pub mod scoring;

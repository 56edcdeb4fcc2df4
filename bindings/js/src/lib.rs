//! The npm package: each class wraps a type of the libraries. Their doc comments become those of
//! the TypeScript declarations.

mod convert;
mod drills;
mod engine;
mod game;
mod networks;
mod player;
mod position;
mod puzzles;
mod record;
mod review;
mod rules;
mod turn;

#[wasm_bindgen::prelude::wasm_bindgen(typescript_custom_section)]
const PLAIN_TYPES: &str = include_str!("types.d.ts");

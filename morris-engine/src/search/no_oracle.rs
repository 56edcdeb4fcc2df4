//! Stands in for `oracle.rs` in a build without tables.

use morris_core::internal::State;
use morris_core::{Game, Position};

use super::Timer;
use super::root::RootMove;
use crate::{Control, Value};

pub enum Tables {}

pub struct Oracle<'a>(Option<&'a Tables>);

impl<'a> Oracle<'a> {
    pub fn new(tables: Option<&'a Tables>, _: Position) -> Self {
        Self(tables)
    }

    pub fn error(&self) -> Option<String> {
        None
    }

    #[inline(always)]
    pub fn probes_in_tree(&self) -> bool {
        self.0.is_some()
    }

    pub fn probe(&self, _: State) -> Option<Value> {
        None
    }

    pub fn rank(&mut self, _: &Game, _: &mut [RootMove], _: Timer, _: &Control) {}
}

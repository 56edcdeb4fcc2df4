//! Stands in for the files in a build without the feature `tables`. No value of these types exists.

use std::path::Path;

use morris_core::internal::State;
use morris_core::{Move, Rules};

use super::coverage::Coverage;
use super::error::TableError;
use crate::Verdict;

type Answer<T> = Result<Option<T>, TableError>;

pub enum Folder {}

impl Folder {
    pub fn open(_: &Path, _: u64) -> Result<Self, TableError> {
        Err(TableError::FeatureOff)
    }

    pub fn dir(&self) -> &Path {
        match *self {}
    }

    pub fn is_empty(&self) -> bool {
        match *self {}
    }

    pub fn faults(&self) -> Vec<TableError> {
        match *self {}
    }

    pub fn extent(&self, _: Rules) -> String {
        match *self {}
    }

    pub fn contents(&self) -> String {
        match *self {}
    }

    pub fn prober(&self, _: Rules) -> Result<Prober<'_>, Coverage> {
        match *self {}
    }
}

#[doc(hidden)]
pub struct Prober<'a>(&'a Folder);

#[doc(hidden)]
impl Prober<'_> {
    pub fn verdict(&mut self, _: State, _: u32) -> Answer<Verdict> {
        match *self.0 {}
    }

    pub fn verdict_on(&mut self, _: State, _: u32, _: Move) -> Answer<Verdict> {
        match *self.0 {}
    }

    pub fn wins(&mut self, _: State) -> Answer<bool> {
        match *self.0 {}
    }

    pub fn why_unknown(&self, _: State) -> Coverage {
        match *self.0 {}
    }
}

//! Sets of traits that many types share.

use std::fmt::Debug;
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

pub trait ThreadSafe: Debug + Send + Sync + Unpin + 'static {}
impl<T: Debug + Send + Sync + Unpin + 'static> ThreadSafe for T {}

pub trait AutoTraits: ThreadSafe + UnwindSafe + RefUnwindSafe {}
impl<T: ThreadSafe + UnwindSafe + RefUnwindSafe> AutoTraits for T {}

pub trait Data: AutoTraits + Clone + Eq {}
impl<T: AutoTraits + Clone + Eq> Data for T {}

pub trait CopyKey: Data + Copy + Hash {}
impl<T: Data + Copy + Hash> CopyKey for T {}

/// Takes an `impl Iterator` with the auto traits that show through it.
pub fn iterates<T>(_: impl Iterator<Item = T> + Clone + Send + Sync + Unpin) {}

//! The nodes that threads are searching, so that others can take a sibling first (ABDADA).
//!
//! A thread comes back to what it has put off, and mostly finds the result in the hash table. So
//! no thread ever waits, and a mark that is lost or mistaken costs only time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::node::Node;
use super::transposition::mix;

const INDEX_BITS: u32 = 10;

pub struct BusyNodes(Box<[AtomicU64; 1 << INDEX_BITS]>);

/// Marks a node as busy until it is dropped.
pub struct Claim<'a>(&'a AtomicU64);

impl BusyNodes {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    /// There is none if another thread is searching the node.
    #[inline(always)]
    pub fn claim(&self, node: Node) -> Option<Claim<'_>> {
        let key = mix(node.identity());
        let slot = &self.0[(key >> (u64::BITS - INDEX_BITS)) as usize];
        (slot.swap(key, Relaxed) != key).then(|| Claim(slot))
    }
}

impl Drop for Claim<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

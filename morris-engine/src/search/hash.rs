//! The transposition table, shared by all threads without a lock.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use memmap2::MmapMut;
use morris_core::Move;
use morris_core::internal::{cpu, move_code, move_from_code};

const AGES: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The entry holds only a move.
    None,
    Upper,
    Lower,
    Exact,
}

/// From the low bits up: score 16, unused 16, move 20, depth 7, bound 2, age 3.
#[derive(Clone, Copy)]
pub struct Entry(u64);

impl Entry {
    #[inline(always)]
    pub fn new(score: i32, best: Option<Move>, depth: i32, bound: Bound) -> Self {
        Self(
            u64::from(score as u16)
                | u64::from(best.map_or(0, move_code)) << 32
                | (depth as u64) << 52
                | (bound as u64) << 59,
        )
    }

    #[inline(always)]
    pub fn score(self) -> i32 {
        (self.0 as i16).into()
    }

    #[inline(always)]
    pub fn best(self) -> Option<Move> {
        // Code 0 would be a slide from a point to itself.
        let code = (self.0 >> 32) as u32 & 0xF_FFFF;
        (code != 0).then(|| move_from_code(code))
    }

    #[inline(always)]
    pub fn depth(self) -> i32 {
        (self.0 >> 52 & 127) as i32
    }

    #[inline(always)]
    pub fn bound(self) -> Bound {
        match self.0 >> 59 & 3 {
            0 => Bound::None,
            1 => Bound::Upper,
            2 => Bound::Lower,
            _ => Bound::Exact,
        }
    }

    #[inline(always)]
    fn age(self) -> u64 {
        self.0 >> 61
    }
}

/// `check` is the whole key XOR `entry`, so a write torn between threads reads as a miss.
#[repr(C)]
struct Slot {
    check: AtomicU64,
    entry: AtomicU64,
}

/// The first slot keeps the deeper entry, and the second the newer.
type Bucket = [Slot; 2];

pub struct HashTable {
    memory: MmapMut,
    age: u64,
}

/// A bijection, so that two positions never share a key.
#[inline(always)]
pub fn mix(word: u64) -> u64 {
    (word ^ word >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl HashTable {
    /// Maps the memory but does not touch it yet.
    pub fn reserve(bytes: usize) -> Option<Self> {
        let memory = MmapMut::map_anon(Some(bytes).filter(|&bytes| bytes > 0)?).ok()?;
        // Only a hint: without huge pages the table works, with more TLB misses.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Some(Self { memory, age: 0 })
    }

    /// A table of a few megabytes at most, where failure is running out of memory like any other.
    pub fn small(bytes: usize) -> Self {
        Self::reserve(bytes)
            .unwrap_or_else(|| std::alloc::handle_alloc_error(std::alloc::Layout::new::<Bucket>()))
    }

    pub fn clear(&mut self) {
        self.memory.fill(0);
        self.age = 0;
    }

    /// Marks what is stored as older than what the next search stores.
    pub fn age(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    pub fn shared(&self) -> SharedHash<'_> {
        let count = self.memory.len() / size_of::<Bucket>();
        // SAFETY: the mapping is page-aligned, initialised and at least this long, and any bits
        // are valid atomics. It is written otherwise only through `&mut self`.
        let buckets = unsafe { std::slice::from_raw_parts(self.memory.as_ptr().cast(), count) };
        SharedHash { buckets, age: self.age }
    }
}

#[derive(Clone, Copy)]
pub struct SharedHash<'a> {
    buckets: &'a [Bucket],
    age: u64,
}

impl SharedHash<'_> {
    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        cpu::prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        for slot in self.bucket(key) {
            let entry = slot.entry.load(Relaxed);
            if slot.check.load(Relaxed) ^ entry == key {
                return Some(Entry(entry));
            }
        }
        None
    }

    #[inline(always)]
    pub fn store(&self, key: u64, entry: Entry) {
        let [deep, recent] = self.bucket(key);
        let old = Entry(deep.entry.load(Relaxed));
        let same = deep.check.load(Relaxed) ^ old.0 == key;
        let replaces = same || old.age() != self.age || entry.depth() >= old.depth();
        let slot = if replaces { deep } else { recent };
        let bits = entry.0 | self.age << 61;
        slot.entry.store(bits, Relaxed);
        slot.check.store(key ^ bits, Relaxed);
    }

    /// The share of a sample of slots that this search wrote, in thousandths.
    pub fn permille(&self) -> u32 {
        let sample = self.buckets.iter().flatten().take(1000);
        let entries = sample.map(|slot| Entry(slot.entry.load(Relaxed)));
        entries.filter(|entry| entry.0 != 0 && entry.age() == self.age).count() as u32
    }
}

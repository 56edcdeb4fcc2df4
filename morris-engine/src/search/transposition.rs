//! The transposition table, shared by all threads without a lock.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use morris_core::Move;
use morris_core::internal::{MOVE_CODE_BITS, cpu, move_code, move_from_code};

use super::eval_cache::EvalCache;

const AGES: u64 = 8;
const SHALLOWER_PLIES_THAT_REPLACE: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The entry holds only a move.
    None,
    Upper,
    Lower,
    Exact,
}

impl Bound {
    /// What a search within this window has shown of its score.
    #[inline(always)]
    pub fn of(score: i32, alpha: i32, beta: i32) -> Self {
        if score >= beta {
            Self::Lower
        } else if score > alpha {
            Self::Exact
        } else {
            Self::Upper
        }
    }
}

/// From the low bits up: score 16, unused 16, move 20, depth 7, bound 2, age 3.
#[derive(Clone, Copy)]
pub struct HashEntry(u64);

impl HashEntry {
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
        let code = (self.0 >> 32) as u32 & ((1 << MOVE_CODE_BITS) - 1);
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

/// The whole key XOR the entry, then the entry. So a write torn between threads reads as a miss.
type HashSlot = [AtomicU64; 2];

/// The first slot keeps the deeper entry, and the second the newer.
type Bucket = [HashSlot; 2];
const BUCKET_WORDS: usize = size_of::<Bucket>() / size_of::<AtomicU64>();

pub struct HashTable {
    words: Box<[AtomicU64]>,
    pub evaluations: EvalCache,
    age: u64,
}

/// A bijection, so that two positions never share a key.
#[inline(always)]
pub fn mix(word: u64) -> u64 {
    (word ^ word >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// The key of a position with so many plies left on the draw clock, up to 255.
#[inline(always)]
pub fn key(identity: u64, plies_left: u32) -> u64 {
    // A state leaves the top four bits of each half free.
    mix(identity ^ u64::from(plies_left & 15) << 28 ^ u64::from(plies_left >> 4) << 60)
}

impl HashTable {
    /// Asks for zeroed memory, which the system hands over only once it is touched.
    pub fn reserve(bytes: usize) -> Option<Self> {
        let buckets = Some(bytes / size_of::<Bucket>()).filter(|&buckets| buckets > 0)?;
        let words = (buckets + 1).checked_mul(BUCKET_WORDS)?;
        let words = bytemuck::try_zeroed_slice_box(words).ok()?;
        prefer_huge_pages(&words);
        Some(Self { words, evaluations: EvalCache::new(bytes / 8), age: 0 })
    }

    /// A table of a few megabytes at most, where failure is running out of memory like any other.
    pub fn small(bytes: usize) -> Self {
        Self::reserve(bytes)
            .unwrap_or_else(|| std::alloc::handle_alloc_error(std::alloc::Layout::new::<Bucket>()))
    }

    /// The size that it was reserved with.
    pub fn bytes(&self) -> usize {
        (self.words.len() - BUCKET_WORDS) * size_of::<AtomicU64>()
    }

    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(&mut self.words);
        self.evaluations.clear();
        self.age = 0;
    }

    /// Marks what is stored as older than what the next search stores.
    pub fn age(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    pub fn shared(&self) -> SharedHash<'_> {
        // One spare bucket lets them start on a boundary, so that none straddles two cache lines.
        let skipped = self.words.as_ptr().addr().wrapping_neg() % size_of::<Bucket>();
        let words =
            &self.words[skipped / size_of::<AtomicU64>()..][..self.words.len() - BUCKET_WORDS];
        let buckets = words.as_chunks().0.as_chunks().0;
        SharedHash { buckets, age: self.age }
    }
}

/// Only a hint: without huge pages the table works, with more TLB misses.
fn prefer_huge_pages(_words: &[AtomicU64]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let skipped = _words.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        if let Some(aligned) = _words.get(skipped / size_of::<AtomicU64>()..) {
            let start = aligned.as_ptr().cast_mut().cast();
            // SAFETY: the range starts within our allocation, and this advice changes no contents.
            unsafe { libc::madvise(start, size_of_val(aligned), libc::MADV_HUGEPAGE) };
        }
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
        let count = self.buckets.len() as u64;
        // The high word of the product. WebAssembly would call a routine to multiply 128 bits.
        let index = if cfg!(target_pointer_width = "32") {
            ((key >> 32) * count + ((u64::from(key as u32) * count) >> 32)) >> 32
        } else {
            ((u128::from(key) * u128::from(count)) >> 64) as u64
        };
        &self.buckets[index as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        cpu::prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<HashEntry> {
        for slot in self.bucket(key) {
            let entry = slot[1].load(Relaxed);
            if slot[0].load(Relaxed) ^ entry == key {
                return Some(HashEntry(entry));
            }
        }
        None
    }

    #[inline(always)]
    pub fn store(&self, key: u64, entry: HashEntry) {
        let [deep, recent] = self.bucket(key);
        let old = HashEntry(deep[1].load(Relaxed));
        let same = deep[0].load(Relaxed) ^ old.0 == key;
        // A much shallower result goes beside a deep one of its position, which a probe finds first.
        let margin = if same { SHALLOWER_PLIES_THAT_REPLACE } else { 0 };
        let replaces = old.age() != self.age || entry.depth() + margin >= old.depth();
        let slot = if replaces { deep } else { recent };
        let bits = entry.0 | self.age << 61;
        slot[1].store(bits, Relaxed);
        slot[0].store(key ^ bits, Relaxed);
    }

    /// The share of a sample of slots that this search wrote, in thousandths.
    pub fn permille(&self) -> u32 {
        let sample = self.buckets.iter().flatten().take(1000);
        let entries = sample.map(|slot| HashEntry(slot[1].load(Relaxed)));
        entries.filter(|entry| entry.0 != 0 && entry.age() == self.age).count() as u32
    }
}

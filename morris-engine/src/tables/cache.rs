//! A bounded cache of unpacked blocks, shared by all threads.

use std::sync::Arc;

use quick_cache::Weighter;
use quick_cache::sync::Cache;

use super::TableError;
use super::layout::{Kind, Stage};
use super::reader::TableFile;

/// A block's bytes. Moving-phase win bits are followed by a `u16` for each word: the wins before it.
/// A placing block with no cursed win, as most are, is kept empty.
pub type Block = Arc<[u8]>;

#[derive(Clone)]
struct ByBytes;

impl Weighter<u32, Block> for ByBytes {
    fn weight(&self, _: &u32, block: &Block) -> u64 {
        const BOOKKEEPING: u64 = 96;
        block.len() as u64 + BOOKKEEPING
    }
}

pub struct BlockCache(Cache<u32, Block, ByBytes>);

#[inline(always)]
pub fn key(file: &TableFile, block: usize) -> u32 {
    (file.id.number() << 24 | block) as u32
}

impl BlockCache {
    pub fn new(bytes: u64) -> Self {
        let typical_blocks = (bytes / 4096).min(1 << 20) as usize;
        Self(Cache::with_weighter(typical_blocks, bytes, ByBytes))
    }

    pub fn get(&self, file: &TableFile, block: usize) -> Result<Block, TableError> {
        if let Some(cached) = self.0.get(&key(file, block)) {
            return Ok(cached);
        }
        let mut bytes = file.read_block(block)?;
        if let (Stage::Moving(_), Kind::Wins) = (file.id.stage, file.id.kind) {
            let mut wins = 0;
            let before = |word: &[u8; 8]| {
                let before = wins;
                wins += u64::from_le_bytes(*word).count_ones() as u16;
                before.to_le_bytes()
            };
            let counts: Vec<[u8; 2]> = bytes.as_chunks().0.iter().map(before).collect();
            bytes.extend(counts.as_flattened());
        }
        if let (Stage::Placing(_), Kind::Clocked) = (file.id.stage, file.id.kind)
            && bytes.iter().fold(0, |any, byte| any | byte) == 0
        {
            bytes.clear();
        }
        let unpacked = Block::from(bytes);
        self.0.insert(key(file, block), unpacked.clone());
        Ok(unpacked)
    }
}

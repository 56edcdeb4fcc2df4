//! A bounded cache of unpacked blocks, shared by all threads.

use std::sync::Arc;

use quick_cache::Weighter;
use quick_cache::sync::Cache;

use crate::tables::error::TableError;
use crate::tables::format::layout::FileKind;
use crate::tables::format::reader::TableFile;

/// A block's bytes. Win bits that have distances are followed by a `u16` for each word: the wins
/// before it. A block of cursed bits with none set, as most are, is kept empty.
pub type Block = Arc<[u8]>;

#[derive(Clone)]
struct ByBytes;

impl Weighter<u64, Block> for ByBytes {
    fn weight(&self, _: &u64, block: &Block) -> u64 {
        const BOOKKEEPING: u64 = 96;
        block.len() as u64 + BOOKKEEPING
    }
}

pub struct BlockCache(Cache<u64, Block, ByBytes>);

/// Tells apart the blocks of all rule sets.
#[inline(always)]
pub fn key(file: &TableFile, block: usize) -> u64 {
    let (rules, number) = (file.id.key.code(), file.id.subspace.file_number(file.id.kind));
    u64::from(rules) << 48 | (number as u64) << 32 | block as u64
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
        let mut bytes = file.open()?.read_block(block)?;
        if file.id.kind == FileKind::Wins && file.id.has_distances() {
            let mut wins = 0;
            let before = |word: &[u8; 8]| {
                let before = wins;
                wins += u64::from_le_bytes(*word).count_ones() as u16;
                before.to_le_bytes()
            };
            let counts: Vec<[u8; 2]> = bytes.as_chunks().0.iter().map(before).collect();
            bytes.extend(counts.as_flattened());
        }
        if file.id.kind == FileKind::Clocked
            && !file.id.has_distances()
            && bytes.iter().fold(0, |any, byte| any | byte) == 0
        {
            bytes.clear();
        }
        let unpacked = Block::from(bytes);
        self.0.insert(key(file, block), unpacked.clone());
        Ok(unpacked)
    }
}

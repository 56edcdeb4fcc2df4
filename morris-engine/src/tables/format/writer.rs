//! Writes one file, which appears under its name only once it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use zstd::bulk::Compressor;

use super::header::{BlockChecksum, FileCounts, HEADER_BYTES, TableHeader};
use super::index::Slice;
use super::layout::FileId;
use crate::tables::error::TableError;

/// The temporary name for each kind of file.
const PARTIAL: [&str; 2] = ["solve.partial", "solve-clocked.partial"];
const COMPRESSION_LEVEL: i32 = 1;
/// Blocks compressed at a time, which bounds the memory that they hold.
const BATCH: usize = 4096;

pub struct TableWriter {
    id: FileId,
    partial: PathBuf,
    path: PathBuf,
    file: BufWriter<File>,
    /// The start of each block written, then the end of the last.
    offsets: Vec<u64>,
}

impl TableWriter {
    /// Needs the folder's lock, since writers share their temporary names.
    pub fn create(dir: &Path, id: FileId) -> Result<Self, TableError> {
        let (partial, path) = (dir.join(PARTIAL[id.kind as usize]), dir.join(id.path()));
        fs::create_dir_all(path.parent().unwrap_or(dir)).map_err(TableError::io(&path))?;
        let start = (HEADER_BYTES + 8 * (id.blocks() + 1)) as u64;
        let mut file = File::create(&partial).map_err(TableError::io(&path))?;
        file.seek(SeekFrom::Start(start)).map_err(TableError::io(&path))?;
        Ok(Self {
            id,
            partial,
            path,
            file: BufWriter::with_capacity(1 << 20, file),
            offsets: vec![start],
        })
    }

    /// Appends the next slice of a file of bits.
    pub fn append_bits(&mut self, words: &[u64]) -> Result<(), TableError> {
        let block_words = self.id.block_words();
        self.append(words.len().div_ceil(block_words), |block, bytes| {
            let words = words[block * block_words..].iter().take(block_words);
            bytes.resize(8 * block_words, 0);
            for (bytes, word) in bytes.as_chunks_mut().0.iter_mut().zip(words) {
                *bytes = word.to_le_bytes();
            }
        })
    }

    /// As [`append_bits`](Self::append_bits), from the places of the set bits in rising order.
    pub fn append_sparse_bits(&mut self, slice: Slice, places: &[usize]) -> Result<(), TableError> {
        let block_bits = 64 * self.id.block_words();
        self.append(self.id.blocks_of(slice), |block, bytes| {
            bytes.resize(block_bits / 8, 0);
            let rest = &places[places.partition_point(|place| place / block_bits < block)..];
            for place in rest.iter().take_while(|&place| place / block_bits == block) {
                bytes[place % block_bits / 8] |= 1 << (place % 8);
            }
        })
    }

    /// Appends `count` blocks, each of which `fill` writes into an empty buffer.
    pub fn append(
        &mut self,
        count: usize,
        fill: impl Fn(usize, &mut Vec<u8>) + Sync,
    ) -> Result<(), TableError> {
        let (checksum, first) = (BlockChecksum::new(self.id), self.offsets.len() - 1);
        let fresh = || (Compressor::new(COMPRESSION_LEVEL), Vec::new());
        for batch in (0..count).step_by(BATCH) {
            let blocks = (batch..count.min(batch + BATCH)).into_par_iter().with_min_len(64);
            let compressed = blocks.map_init(fresh, |(zstd, bytes), block| {
                bytes.clear();
                fill(block, bytes);
                let mut stored = zstd.as_mut().map_err(|error| error.kind())?.compress(bytes)?;
                stored.extend(checksum.of(first + block, &stored));
                Ok(stored)
            });
            let compressed: io::Result<Vec<Vec<u8>>> = compressed.collect();
            compressed
                .and_then(|blocks| self.write_blocks(&blocks))
                .map_err(TableError::io(&self.path))?;
        }
        Ok(())
    }

    fn write_blocks(&mut self, blocks: &[Vec<u8>]) -> io::Result<()> {
        for block in blocks {
            self.file.write_all(block)?;
            self.offsets.push(self.end() + block.len() as u64);
        }
        Ok(())
    }

    fn end(&self) -> u64 {
        self.offsets[self.offsets.len() - 1]
    }

    pub fn finish(mut self, draw_limit: Option<u32>, counts: FileCounts) -> Result<(), TableError> {
        debug_assert_eq!(self.offsets.len(), self.id.blocks() + 1);
        let header =
            TableHeader { draw_limit: draw_limit.unwrap_or(0), file_bytes: self.end(), counts };
        let mut front = header.encode(self.id);
        front.extend(self.offsets.iter().flat_map(|offset| offset.to_le_bytes()));
        self.publish(&front).map_err(TableError::io(&self.path))
    }

    fn publish(&mut self, front: &[u8]) -> io::Result<()> {
        self.file.rewind()?;
        self.file.write_all(front)?;
        self.file.flush()?;
        self.file.get_ref().sync_all()?;
        fs::rename(&self.partial, &self.path)
    }
}

impl Drop for TableWriter {
    fn drop(&mut self) {
        // Gives back the space after a failure. After success there is nothing left to remove.
        let _ = fs::remove_file(&self.partial);
    }
}

//! Reads one file: a header, the offset of each block, then the compressed blocks.

use std::cell::RefCell;
use std::fs::File;
use std::io;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use zstd::bulk::Decompressor;

use super::header::{BlockChecksum, HEADER_BYTES, TableHeader};
use super::index::{MAX_MEN, Slice};
use super::layout::FileId;
use crate::tables::error::TableError;

/// More than any block takes, compressed or not.
const BLOCK_LIMIT: usize = 20 << 10;

/// A file whose header and length were found sound.
///
/// It is not kept open: a folder has hundreds, and macOS grants a process 256.
pub struct TableFile {
    pub id: FileId,
    pub header: TableHeader,
    pub path: PathBuf,
    /// By the mover's men, then the opponent's.
    first_blocks: [[u32; MAX_MEN as usize + 1]; MAX_MEN as usize + 1],
}

impl TableFile {
    /// Checks the file's header and length, or gives `None` if it is absent.
    pub fn find(dir: &Path, id: FileId) -> Result<Option<Self>, TableError> {
        let path = dir.join(id.path());
        let metadata = match path.metadata() {
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => return Ok(None),
            other => other.map_err(TableError::io(&path))?,
        };
        if !metadata.is_file() {
            return Err(TableError::damaged(&path, "it is not a file"));
        }
        let (_, header) = open_with_header(&path, id)?;
        if metadata.len() != header.file_bytes {
            let fault = format!("it has {} bytes instead of {}", metadata.len(), header.file_bytes);
            return Err(TableError::damaged(&path, fault));
        }
        let (mut first_blocks, mut next) = ([[0; _]; _], 0);
        for slice in id.slices() {
            first_blocks[slice.mover as usize][slice.opponent as usize] = next;
            next += id.blocks_of(slice) as u32;
        }
        Ok(Some(Self { id, header, path, first_blocks }))
    }

    #[inline]
    pub fn first_block(&self, slice: Slice) -> usize {
        self.first_blocks[slice.mover as usize][slice.opponent as usize] as usize
    }

    pub fn open(&self) -> Result<BlockReader<'_>, TableError> {
        let (file, header) = open_with_header(&self.path, self.id)?;
        if header != self.header {
            let reason = "it was replaced after the tables were opened".into();
            return Err(TableError::Incompatible { path: self.path.clone(), reason });
        }
        Ok(BlockReader { table: self, file, checksum: BlockChecksum::new(self.id) })
    }

    /// Checks every checksum.
    pub fn check_blocks(&self) -> Result<(), TableError> {
        let (reader, blocks) = (self.open()?, (0..self.id.blocks()).into_par_iter());
        blocks.find_map_first(|block| reader.read_checked(block).err()).map_or(Ok(()), Err)
    }

    /// Gives `visit` each block of a slice, with the part of `words` that it stands for.
    pub fn read_slice(
        &self,
        slice: Slice,
        words: &mut [u64],
        visit: impl Fn(&mut [u64], &[u8]) + Sync,
    ) -> Result<(), TableError> {
        let (reader, first) = (self.open()?, self.first_block(slice));
        let blocks = words.par_chunks_mut(self.id.block_words()).enumerate();
        blocks.try_for_each(|(block, words)| {
            reader.read_block(first + block).map(|bytes| visit(words, &bytes))
        })
    }

    /// Flips in `words` the bits that a file of bits has set for this slice.
    pub fn xor_bits_into(&self, slice: Slice, words: &mut [u64]) -> Result<(), TableError> {
        self.read_slice(slice, words, |words, bytes| {
            for (word, bytes) in words.iter_mut().zip(bytes.as_chunks().0) {
                *word ^= u64::from_le_bytes(*bytes);
            }
        })
    }

    pub fn damaged(&self, block: usize, fault: &str) -> TableError {
        TableError::damaged(&self.path, format!("block {block} {fault}"))
    }
}

/// Reads are positioned, not mapped: a mapped file that is cut short kills the process.
pub struct BlockReader<'a> {
    table: &'a TableFile,
    file: File,
    checksum: BlockChecksum,
}

impl BlockReader<'_> {
    /// The compressed bytes of a block, once they have passed their checksum.
    fn read_checked(&self, block: usize) -> Result<Vec<u8>, TableError> {
        let Self { table, file, .. } = self;
        let mut offsets = [[0; 8]; 2];
        read_at(file, &table.path, offsets.as_flattened_mut(), (HEADER_BYTES + 8 * block) as u64)?;
        let [start, end] = offsets.map(u64::from_le_bytes);
        let length = end.wrapping_sub(start);
        if !(4..=BLOCK_LIMIT as u64).contains(&length) || end > table.header.file_bytes {
            return Err(table.damaged(block, "has an impossible offset"));
        }
        let mut bytes = vec![0; length as usize];
        read_at(file, &table.path, &mut bytes, start)?;
        let checksum = bytes.split_off(bytes.len() - 4);
        if checksum != self.checksum.of(block, &bytes) {
            return Err(table.damaged(block, "fails its checksum"));
        }
        Ok(bytes)
    }

    pub fn read_block(&self, block: usize) -> Result<Vec<u8>, TableError> {
        thread_local!(static ZSTD: RefCell<Decompressor<'static>> = RefCell::default());
        let (id, compressed) = (self.table.id, self.read_checked(block)?);
        let mut bytes = Vec::with_capacity(BLOCK_LIMIT);
        let unpacked =
            ZSTD.with_borrow_mut(|zstd| zstd.decompress_to_buffer(&compressed, &mut bytes));
        if unpacked.is_err() || !id.holds_plies() && bytes.len() != 8 * id.block_words() {
            return Err(self.table.damaged(block, "does not unpack"));
        }
        Ok(bytes)
    }
}

fn open_with_header(path: &Path, id: FileId) -> Result<(File, TableHeader), TableError> {
    let (file, mut bytes) = (File::open(path).map_err(TableError::io(path))?, [0; HEADER_BYTES]);
    read_at(&file, path, &mut bytes, 0)?;
    Ok((file, TableHeader::decode(&bytes, id, path)?))
}

fn read_at(file: &File, path: &Path, buffer: &mut [u8], offset: u64) -> Result<(), TableError> {
    #[cfg(unix)]
    let result = std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset);
    #[cfg(windows)]
    let result = std::os::windows::fs::FileExt::seek_read(file, buffer, offset).and_then(|read| {
        if read == buffer.len() { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
    });
    result.map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => TableError::damaged(path, "it is cut short"),
        _ => TableError::io(path)(error),
    })
}

//! Reads one file: a header, the offset of each block, then the compressed blocks.

use std::cell::RefCell;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use zstd::bulk::Decompressor;

use super::TableError;
use super::header::{HEADER_BYTES, Header, block_checksum};
use super::index::{MEN, Slice};
use super::layout::FileId;

/// More than any block takes, compressed or not.
const BLOCK_LIMIT: usize = 20 << 10;

/// Reads are positioned, not mapped: a mapped file that is cut short kills the process.
pub struct TableFile {
    pub id: FileId,
    pub header: Header,
    pub path: PathBuf,
    file: File,
    /// By the mover's men, then the opponent's.
    first_blocks: [[u32; MEN as usize + 1]; MEN as usize + 1],
}

impl TableFile {
    /// Opens the file and checks its header and length, or gives `None` if it is absent.
    pub fn open(dir: &Path, id: FileId) -> Result<Option<Self>, TableError> {
        let path = dir.join(id.name());
        let metadata = match path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            other => other.map_err(TableError::io(&path))?,
        };
        if !metadata.is_file() {
            return Err(TableError::damaged(&path, "it is not a file"));
        }
        let file = File::open(&path).map_err(TableError::io(&path))?;
        let mut bytes = [0; HEADER_BYTES];
        read_at(&file, &path, &mut bytes, 0)?;
        let header = Header::decode(&bytes, id, &path)?;
        if metadata.len() != header.file_bytes {
            let fault = format!("it has {} bytes instead of {}", metadata.len(), header.file_bytes);
            return Err(TableError::damaged(&path, fault));
        }
        let (mut first_blocks, mut next) = ([[0; _]; _], 0);
        for slice in id.stage.slices() {
            first_blocks[slice.mover as usize][slice.opponent as usize] = next;
            next += id.stage.blocks(slice) as u32;
        }
        Ok(Some(Self { id, header, path, file, first_blocks }))
    }

    #[inline]
    pub fn first_block(&self, slice: Slice) -> usize {
        self.first_blocks[slice.mover as usize][slice.opponent as usize] as usize
    }

    /// The compressed bytes of a block, once they have passed their checksum.
    fn read_checked(&self, block: usize) -> Result<Vec<u8>, TableError> {
        let mut offsets = [[0; 8]; 2];
        read_at(
            &self.file,
            &self.path,
            offsets.as_flattened_mut(),
            (HEADER_BYTES + 8 * block) as u64,
        )?;
        let [start, end] = offsets.map(u64::from_le_bytes);
        let length = end.wrapping_sub(start);
        if !(4..=BLOCK_LIMIT as u64).contains(&length) || end > self.header.file_bytes {
            return Err(self.damaged(block, "has an impossible offset"));
        }
        let mut bytes = vec![0; length as usize];
        read_at(&self.file, &self.path, &mut bytes, start)?;
        let checksum = bytes.split_off(bytes.len() - 4);
        if checksum != block_checksum(self.id, block, &bytes) {
            return Err(self.damaged(block, "fails its checksum"));
        }
        Ok(bytes)
    }

    /// Checks every checksum.
    pub fn check_blocks(&self) -> Result<(), TableError> {
        let blocks = (0..self.id.blocks()).into_par_iter();
        blocks.find_map_first(|block| self.read_checked(block).err()).map_or(Ok(()), Err)
    }

    pub fn read_block(&self, block: usize) -> Result<Vec<u8>, TableError> {
        thread_local!(static ZSTD: RefCell<Decompressor<'static>> = RefCell::default());
        let compressed = self.read_checked(block)?;
        let mut bytes = Vec::with_capacity(BLOCK_LIMIT);
        let unpacked =
            ZSTD.with_borrow_mut(|zstd| zstd.decompress_to_buffer(&compressed, &mut bytes));
        if unpacked.is_err()
            || !self.id.holds_plies() && bytes.len() != 8 * self.id.stage.block_words()
        {
            return Err(self.damaged(block, "does not unpack"));
        }
        Ok(bytes)
    }

    /// All the bits of one slice, from a file of bits.
    pub fn read_bits(&self, slice: Slice) -> Result<Vec<u64>, TableError> {
        let mut words = vec![0; slice.words()];
        let blocks = words.par_chunks_mut(self.id.stage.block_words()).enumerate();
        blocks.try_for_each(|(block, words)| {
            let bytes = self.read_block(self.first_block(slice) + block)?;
            for (word, bytes) in words.iter_mut().zip(bytes.as_chunks().0) {
                *word = u64::from_le_bytes(*bytes);
            }
            Ok::<_, TableError>(())
        })?;
        Ok(words)
    }

    pub fn damaged(&self, block: usize, fault: &str) -> TableError {
        TableError::damaged(&self.path, format!("block {block} {fault}"))
    }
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

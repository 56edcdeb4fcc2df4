//! The first 64 bytes of a file. `docs/tables.md` describes the format.

use std::path::Path;

use super::TableError;
use super::layout::FileId;

pub const HEADER_BYTES: usize = 64;
const MAGIC: &[u8; 8] = b"MORRISTB";
const VERSION: u16 = 1;
const RULES: &[u8; 12] = b"nine\0\0\0\0\0\0\0\0";

/// Counts for a moving-phase file, with symmetric positions counted once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub positions: u64,
    /// Won by the file's mover, with him to move.
    pub wins: u64,
    /// Won by the same side, with the opponent to move.
    pub opponent_losses: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Header {
    /// In plies, or 0 in a file that ignores the limit.
    pub draw_limit: u32,
    pub file_bytes: u64,
    pub tally: Tally,
}

impl Header {
    pub fn encode(&self, id: FileId) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend(VERSION.to_le_bytes());
        bytes.extend((id.number() as u16).to_le_bytes());
        bytes.extend(RULES);
        let Tally { positions, wins, opponent_losses } = self.tally;
        bytes.extend(
            [self.file_bytes, positions, wins, opponent_losses]
                .map(u64::to_le_bytes)
                .as_flattened(),
        );
        bytes.extend(self.draw_limit.to_le_bytes());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn decode(bytes: &[u8; HEADER_BYTES], id: FileId, path: &Path) -> Result<Self, TableError> {
        let number = |at: usize, length: usize| {
            bytes[at..at + length]
                .iter()
                .rev()
                .fold(0, |number, &byte| number << 8 | u64::from(byte))
        };
        let incompatible = |reason| Err(TableError::Incompatible { path: path.to_owned(), reason });
        if !bytes.starts_with(MAGIC) || number(60, 4) != crc32fast::hash(&bytes[..60]).into() {
            return Err(TableError::damaged(path, "its header fails the checksum"));
        }
        if number(8, 2) != VERSION.into() {
            return incompatible(format!(
                "it has format {}, and this release reads {VERSION}",
                number(8, 2)
            ));
        }
        if bytes[12..24] != *RULES {
            return incompatible("it was solved for other rules".into());
        }
        if number(10, 2) != id.number() as u64 {
            return Err(TableError::damaged(path, "it holds another table than its name says"));
        }
        let tally =
            Tally { positions: number(32, 8), wins: number(40, 8), opponent_losses: number(48, 8) };
        Ok(Self { draw_limit: number(56, 4) as u32, file_bytes: number(24, 8), tally })
    }
}

/// Covers a block's place as well as its bytes, so that a wrong offset cannot pass.
pub fn block_checksum(id: FileId, block: usize, compressed: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new_with_initial((id.number() << 24 | block) as u32);
    hasher.update(compressed);
    hasher.finalize().to_le_bytes()
}

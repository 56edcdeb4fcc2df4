//! The first 64 bytes of a file, and the checksums of its blocks.

use std::path::Path;

use morris_core::internal::{MIN_MEN, RulesKey};

use super::layout::{FileId, Subspace};
use crate::tables::error::TableError;

pub const HEADER_BYTES: usize = 64;
const MAGIC: &[u8; 8] = b"MORRISTB";
const LATEST_FORMAT: u16 = 2;

/// Counts for a moving-phase file, with symmetric positions counted once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FileCounts {
    pub positions: u64,
    /// Won by the file's mover, with him to move.
    pub wins: u64,
    /// Won by the same side, with the opponent to move.
    pub opponent_losses: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableHeader {
    /// In plies, or 0 in a file that ignores the limit.
    pub draw_limit: u32,
    pub file_bytes: u64,
    pub counts: FileCounts,
}

/// How a header says which table it heads.
struct Identity {
    format: u16,
    number: u16,
    rules: [u8; 12],
}

impl Identity {
    /// The files of the standard game keep format 1, which knows no others.
    fn of(id: FileId) -> Self {
        const SIZES: u32 = 7;
        let format_1_subspace = match id.subspace {
            _ if id.key != RulesKey::STANDARD => None,
            Subspace::Placing(hands) => Some(SIZES * SIZES + hands.mover + hands.opponent - 1),
            Subspace::Moving(slice) => (id.subspace.fits(id.key.rules().men()))
                .then(|| (slice.mover - MIN_MEN) * SIZES + slice.opponent - MIN_MEN),
        };
        let (format, number, name) = match format_1_subspace {
            Some(subspace) => (1, 2 * subspace as usize + id.kind as usize, *b"nine"),
            None => (LATEST_FORMAT, id.subspace.file_number(id.kind), id.key.code().to_le_bytes()),
        };
        let mut rules = [0; _];
        rules[..name.len()].copy_from_slice(&name);
        Self { format, number: number as u16, rules }
    }

    fn bytes(&self) -> Vec<u8> {
        [&self.format.to_le_bytes()[..], &self.number.to_le_bytes(), &self.rules].concat()
    }
}

impl TableHeader {
    pub fn encode(&self, id: FileId) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend(Identity::of(id).bytes());
        let FileCounts { positions, wins, opponent_losses } = self.counts;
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
        let (format, expected) = (number(8, 2), Identity::of(id));
        if format <= LATEST_FORMAT.into() && bytes[12..24] != expected.rules {
            return incompatible("it was solved for other rules".into());
        }
        if format != expected.format.into() {
            return incompatible(format!(
                "it has format {format}, where this release reads {}",
                expected.format
            ));
        }
        if number(10, 2) != expected.number.into() {
            return Err(TableError::damaged(path, "it holds another table than its name says"));
        }
        let counts = FileCounts {
            positions: number(32, 8),
            wins: number(40, 8),
            opponent_losses: number(48, 8),
        };
        Ok(Self { draw_limit: number(56, 4) as u32, file_bytes: number(24, 8), counts })
    }
}

/// Covers a block's file and place as well as its bytes, so that a wrong offset cannot pass.
#[derive(Clone, Copy)]
pub struct BlockChecksum(u32);

impl BlockChecksum {
    pub fn new(id: FileId) -> Self {
        Self(match Identity::of(id) {
            Identity { format: 1, number, .. } => u32::from(number) << 24,
            identity => crc32fast::hash(&identity.bytes()),
        })
    }

    pub fn of(self, block: usize, compressed: &[u8]) -> [u8; 4] {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.0 ^ block as u32);
        hasher.update(compressed);
        hasher.finalize().to_le_bytes()
    }
}

//! A network's file: a header, the small network, the large one and the opening book.

use std::borrow::Cow;

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice, cast_slice_mut, from_bytes};
use morris_core::Rules;
use morris_core::internal::RulesKey;

use super::book::Book;
use super::inputs::StageMap;
use super::model::{LARGE, Layers, Model, Rows, SMALL, Stage};
#[cfg(target_arch = "wasm32")]
use super::simd128::UnpackedStage;

const MAGIC: [u8; 8] = *b"MORRISNN";
/// Format 1 is format 2 with no large network and no flags, whose fields were padding there.
const VERSION: u32 = 2;
pub const LARGEST_MEGABYTES: usize = 256;

/// Numbers are little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: u32,
    /// A CRC-32 of all that follows it.
    checksum: u32,
    /// A CRC-32 of the small network's rows. A file without rows finds another's by it.
    rows_checksum: u32,
    rows_bytes: u32,
    stages_bytes: u32,
    book_bytes: u32,
    /// The text of the rules' key, padded with zeros.
    rules: [u8; 88],
    /// The large network's rows and stages, which lie before the book.
    large_bytes: u32,
    flags: u32,
}

/// Where the small network plays alone, the score is the hand-written one plus half of its own.
const ADDS_HANDWRITTEN: u32 = 1;

const CHECKED_FROM: usize = std::mem::offset_of!(Header, rows_checksum);

/// Keeps a file aligned for the vector code.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct CacheLine([u8; 64]);

/// Bytes that are not a network which this release can use.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// They do not begin as a network's file does.
    #[error("it is not a Morris network")]
    NotANetwork,
    /// The file is of another version of the format.
    #[error("the network has format {0}, and this release reads formats 1 to {VERSION}")]
    Version(u32),
    /// The file is larger than 256 MB.
    #[error("the network is larger than {LARGEST_MEGABYTES} MB")]
    TooLarge,
    /// The file was cut short or altered.
    #[error("the network is damaged: {0}")]
    Damaged(&'static str),
    /// The file shares the pattern rows of a network that is neither built in nor loaded. Load
    /// that one first, or join the two files with the trainer.
    #[error(
        "the network borrows its patterns from the file that it was trained from: join it with \
         that file by `morris-train --lender`"
    )]
    MissingPatterns,
}

pub struct NetworkFile {
    lines: Cow<'static, [CacheLine]>,
    pub key: RulesKey,
    #[cfg(target_arch = "wasm32")]
    unpacked: std::sync::OnceLock<(Vec<UnpackedStage<SMALL>>, Vec<UnpackedStage<LARGE>>)>,
}

impl NetworkFile {
    fn new(lines: Cow<'static, [CacheLine]>, key: RulesKey) -> Self {
        Self {
            lines,
            key,
            #[cfg(target_arch = "wasm32")]
            unpacked: Default::default(),
        }
    }

    /// A built-in file, whose checksum the tests have checked.
    pub fn embedded(aligned: &'static [u8]) -> Self {
        let key = check_layout(aligned).expect("the built-in networks are whole");
        Self::new(Cow::Borrowed(cast_slice(aligned)), key)
    }

    pub fn read(bytes: &[u8]) -> Result<Self, NetworkError> {
        let key = check_layout(bytes)?;
        let mut lines = vec![CacheLine::zeroed(); bytes.len() / size_of::<CacheLine>()];
        cast_slice_mut(&mut lines).copy_from_slice(bytes);
        let file = Self::new(Cow::Owned(lines), key);
        if crc32fast::hash(&bytes[CHECKED_FROM..]) != u32::from_le(file.header().checksum) {
            return Err(NetworkError::Damaged("it fails its checksum"));
        }
        if u32::from_le(file.header().flags) & !ADDS_HANDWRITTEN != 0 {
            return Err(NetworkError::Damaged(
                "it sets unknown flags (a newer release may have written it)",
            ));
        }
        if !file.book_bytes().is_empty() && !file.book().is_some_and(Book::is_whole) {
            return Err(NetworkError::Damaged("its opening book is malformed"));
        }
        Ok(file)
    }

    fn header(&self) -> &Header {
        from_bytes(&cast_slice(&self.lines)[..size_of::<Header>()])
    }

    fn sections(&self) -> [&[u8]; 4] {
        let mut rest = &cast_slice(&self.lines)[size_of::<Header>()..];
        self.header().lengths().map(|length| {
            let section;
            (section, rest) = rest.split_at(length as usize);
            section
        })
    }

    pub fn rows_checksum(&self) -> u32 {
        self.header().rows_checksum
    }

    pub fn rows(&self) -> Option<&Rows<SMALL>> {
        bytemuck::try_from_bytes(self.sections()[0]).ok()
    }

    /// Its networks. `rows` are those of the small one, its own or another file's.
    pub fn model<'a>(&'a self, rows: &'a Rows<SMALL>) -> Model<'a> {
        let [_, stages, large, _] = self.sections();
        let large = large.split_at_checked(size_of::<Rows<LARGE>>());
        #[cfg(target_arch = "wasm32")]
        let unpacked = self.unpacked.get_or_init(|| {
            let large = large.map_or(&[][..], |(_, stages)| cast_slice(stages));
            (
                cast_slice(stages).iter().map(UnpackedStage::of).collect(),
                large.iter().map(UnpackedStage::of).collect(),
            )
        });
        Model {
            small: Layers {
                rows,
                stages: cast_slice(stages),
                #[cfg(target_arch = "wasm32")]
                unpacked: &unpacked.0,
            },
            large: large.map(|(rows, stages)| Layers {
                rows: from_bytes(rows),
                stages: cast_slice(stages),
                #[cfg(target_arch = "wasm32")]
                unpacked: &unpacked.1,
            }),
            map: StageMap::new(&self.key.rules()),
        }
    }

    pub fn adds_handwritten(&self) -> bool {
        // Format 1 has no flags. Its Lasker networks with borrowed rows are too weak to play alone.
        let is_weak_lasker = u32::from_le(self.header().version) == 1
            && self.key.rules().moves_while_placing()
            && self.rows().is_none();
        is_weak_lasker || u32::from_le(self.header().flags) & ADDS_HANDWRITTEN != 0
    }

    pub fn book(&self) -> Option<Book<'_>> {
        Book::new(self.book_bytes(), self.key)
    }

    pub fn book_bytes(&self) -> &[u8] {
        self.sections()[3]
    }
}

impl Header {
    fn lengths(&self) -> [u32; 4] {
        [self.rows_bytes, self.stages_bytes, self.large_bytes, self.book_bytes].map(u32::from_le)
    }
}

fn check_layout(bytes: &[u8]) -> Result<RulesKey, NetworkError> {
    if !bytes.starts_with(&MAGIC) {
        return Err(NetworkError::NotANetwork);
    }
    if bytes.len() > LARGEST_MEGABYTES << 20 {
        return Err(NetworkError::TooLarge);
    }
    let wrong_length = NetworkError::Damaged("it is not as long as its header says");
    let header: Header =
        bytemuck::pod_read_unaligned(bytes.get(..size_of::<Header>()).ok_or(wrong_length.clone())?);
    if !(1..=VERSION).contains(&u32::from_le(header.version)) {
        return Err(NetworkError::Version(u32::from_le(header.version)));
    }
    let text = str::from_utf8(&header.rules).unwrap_or_default().trim_end_matches('\0');
    let rules: Rules = text.parse().map_err(|_| NetworkError::Damaged("it names no rules"))?;
    let lengths = header.lengths().map(u64::from);
    if lengths.iter().sum::<u64>() != (bytes.len() - size_of::<Header>()) as u64 {
        return Err(wrong_length);
    }
    let [rows, stages, large, book] = lengths.map(|length| length as usize);
    let map = StageMap::new(&rules);
    let whole_large = size_of::<Rows<LARGE>>() + map.crowded().stages() * size_of::<Stage<LARGE>>();
    let fits = [0, size_of::<Rows<SMALL>>()].contains(&rows)
        && stages == map.stages() * size_of::<Stage<SMALL>>()
        && [0, whole_large].contains(&large)
        && book.is_multiple_of(size_of::<CacheLine>());
    fits.then(|| RulesKey::of(&rules))
        .ok_or(NetworkError::Damaged("its layers have the wrong size"))
}

/// What goes into a file.
#[derive(Clone, Copy)]
pub struct Contents<'a> {
    pub key: RulesKey,
    pub model: Model<'a>,
    /// Leaves the small network's rows to the file that they came from.
    pub shares_rows: bool,
    pub adds_handwritten: bool,
    pub book: &'a [u8],
}

impl<'a> Contents<'a> {
    /// Whole networks, with no book.
    pub fn new(key: RulesKey, model: Model<'a>) -> Self {
        Self { key, model, shares_rows: false, adds_handwritten: false, book: &[] }
    }

    pub fn to_bytes(self) -> Vec<u8> {
        let Model { small, large, .. } = self.model;
        let large = large.map(|large| [bytes_of(large.rows), cast_slice(large.stages)].concat());
        let mut book = self.book.to_vec();
        book.resize(book.len().next_multiple_of(size_of::<CacheLine>()), 0);
        let rows = if self.shares_rows { &[] } else { bytes_of(small.rows) };
        let sections = [rows, cast_slice(small.stages), &large.unwrap_or_default(), &book];
        let [rows_bytes, stages_bytes, large_bytes, book_bytes] =
            sections.map(|bytes| (bytes.len() as u32).to_le());
        let mut header = Header {
            magic: MAGIC,
            version: VERSION.to_le(),
            rows_checksum: crc32fast::hash(bytes_of(small.rows)).to_le(),
            rows_bytes,
            stages_bytes,
            large_bytes,
            book_bytes,
            flags: (u32::from(self.adds_handwritten) * ADDS_HANDWRITTEN).to_le(),
            ..Header::zeroed()
        };
        let text = self.key.to_string();
        header.rules[..text.len()].copy_from_slice(text.as_bytes());
        let body = sections.concat();
        header.checksum =
            crc32fast::hash(&[&bytes_of(&header)[CHECKED_FROM..], &body].concat()).to_le();
        [bytes_of(&header), &body].concat()
    }
}

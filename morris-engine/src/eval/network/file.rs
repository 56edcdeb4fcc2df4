//! A network's file: a header, the pattern rows, the stages and the opening book.

use std::borrow::Cow;

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice, cast_slice_mut, from_bytes};
use morris_core::Rules;
use morris_core::internal::RulesKey;

use super::book::Book;
use super::inputs::StageMap;
use super::model::{Rows, Stage};

const MAGIC: [u8; 8] = *b"MORRISNN";
const VERSION: u32 = 1;
pub const LARGEST_MEGABYTES: usize = 256;

/// Numbers are little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: u32,
    /// A CRC-32 of all that follows it.
    checksum: u32,
    /// A CRC-32 of the pattern rows. A file without rows finds another's by it.
    rows_checksum: u32,
    rows_bytes: u32,
    stages_bytes: u32,
    book_bytes: u32,
    /// The text of the rules' key, padded with zeros.
    rules: [u8; 96],
}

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
    #[error("the network has format {0}, and this release reads format {VERSION}")]
    Version(u32),
    /// The file is larger than 256 MB.
    #[error("the network is larger than {LARGEST_MEGABYTES} MB")]
    TooLarge,
    /// The file was cut short or altered.
    #[error("the network is damaged: {0}")]
    Damaged(&'static str),
    /// The file shares the pattern rows of a network that is neither built in nor loaded.
    #[error("the network shares its patterns with another, which must be loaded first")]
    MissingPatterns,
}

pub struct NetworkFile {
    lines: Cow<'static, [CacheLine]>,
    pub key: RulesKey,
    #[cfg(target_arch = "wasm32")]
    wide: std::sync::OnceLock<Vec<super::model::WideWeights>>,
}

impl NetworkFile {
    fn new(lines: Cow<'static, [CacheLine]>, key: RulesKey) -> Self {
        Self {
            lines,
            key,
            #[cfg(target_arch = "wasm32")]
            wide: Default::default(),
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
        if !file.sections()[2].is_empty() && !file.book().is_some_and(Book::is_whole) {
            return Err(NetworkError::Damaged("its opening book is malformed"));
        }
        Ok(file)
    }

    fn header(&self) -> &Header {
        from_bytes(&cast_slice(&self.lines)[..size_of::<Header>()])
    }

    fn sections(&self) -> [&[u8]; 3] {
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

    pub fn rows(&self) -> Option<&Rows> {
        bytemuck::try_from_bytes(self.sections()[0]).ok()
    }

    pub fn stages(&self) -> &[Stage] {
        cast_slice(self.sections()[1])
    }

    #[cfg(target_arch = "wasm32")]
    pub fn wide_weights(&self) -> &[super::model::WideWeights] {
        self.wide.get_or_init(|| self.stages().iter().map(super::model::WideWeights::of).collect())
    }

    pub fn book(&self) -> Option<Book<'_>> {
        Book::new(self.sections()[2], self.key)
    }
}

impl Header {
    fn lengths(&self) -> [u32; 3] {
        [self.rows_bytes, self.stages_bytes, self.book_bytes].map(u32::from_le)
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
    if u32::from_le(header.version) != VERSION {
        return Err(NetworkError::Version(u32::from_le(header.version)));
    }
    let text = str::from_utf8(&header.rules).unwrap_or_default().trim_end_matches('\0');
    let rules: Rules = text.parse().map_err(|_| NetworkError::Damaged("it names no rules"))?;
    let lengths = header.lengths().map(u64::from);
    if lengths.iter().sum::<u64>() != (bytes.len() - size_of::<Header>()) as u64 {
        return Err(wrong_length);
    }
    let [rows, stages, book] = lengths.map(|length| length as usize);
    let fits = [0, size_of::<Rows>()].contains(&rows)
        && stages == StageMap::new(&rules).stages() * size_of::<Stage>()
        && book.is_multiple_of(size_of::<CacheLine>());
    fits.then(|| RulesKey::of(&rules))
        .ok_or(NetworkError::Damaged("its layers have the wrong size"))
}

/// The bytes of a file. With `shares_rows` it leaves the rows to the network that they came from.
pub fn write(
    key: RulesKey,
    rows: &Rows,
    shares_rows: bool,
    stages: &[Stage],
    book: &[u8],
) -> Vec<u8> {
    let mut book = book.to_vec();
    book.resize(book.len().next_multiple_of(size_of::<CacheLine>()), 0);
    let sections = [if shares_rows { &[] } else { bytes_of(rows) }, cast_slice(stages), &book];
    let [rows_bytes, stages_bytes, book_bytes] = sections.map(|bytes| (bytes.len() as u32).to_le());
    let mut header = Header {
        magic: MAGIC,
        version: VERSION.to_le(),
        rows_checksum: crc32fast::hash(bytes_of(rows)).to_le(),
        rows_bytes,
        stages_bytes,
        book_bytes,
        ..Header::zeroed()
    };
    let text = key.to_string();
    header.rules[..text.len()].copy_from_slice(text.as_bytes());
    let body = sections.concat();
    header.checksum =
        crc32fast::hash(&[&bytes_of(&header)[CHECKED_FROM..], &body].concat()).to_le();
    [bytes_of(&header), &body].concat()
}

//! Turns a position into the patterns that the network reads.
//!
//! The position is first brought into one orientation, so that symmetric positions score alike
//! and the weights need cover only a sixteenth of the game.

use morris_core::Rules;
use morris_core::internal::bits::{OUTER_RING, RING, transform};
use morris_core::internal::{MIN_MEN, State};

const HALF_RING_PATTERNS: usize = 3usize.pow(4);
const RING_PATTERNS: usize = HALF_RING_PATTERNS.pow(2);
/// The patterns of the three points that one ring has on one side of the board.
const LINE_PATTERNS: u64 = 3u64.pow(3);
pub const SIDE_PATTERNS: usize = LINE_PATTERNS.pow(3) as usize;
/// The patterns of the middle ring that differ under turns and mirrors.
const MIDDLE_CLASSES: usize = 954;
/// The turns and mirrors of one ring.
const IMAGES: usize = 8;

/// Where the rows of the outer and inner ring begin, and those of the middle one.
const FIRST_RING_ROW: usize = SIDE_PATTERNS;
const FIRST_MIDDLE_ROW: usize = FIRST_RING_ROW + RING_PATTERNS;
pub const ROWS: usize = FIRST_MIDDLE_ROW + MIDDLE_CLASSES;
/// The four sides of the board, the outer ring, the inner ring and the middle ring.
pub const WINDOWS: usize = 7;

/// A row is four parts. Windows that share their rows add them to different parts of the sum.
pub const PARTS: usize = 4;

#[inline(always)]
pub const fn target_part(window: usize, part: usize) -> usize {
    match window {
        0..=3 => (part + window) % PARTS,
        5 => part ^ 1,
        _ => part,
    }
}

/// The three rings, in the one orientation that all images of a position share.
///
/// Each has a byte for each half: four points in base three, with 1 for the mover's men and 2 for
/// the opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rings {
    pub(super) outer: u16,
    pub(super) middle: u16,
    pub(super) inner: u16,
}

impl Rings {
    /// The image with the least middle ring, then the least outer one, then the least inner one.
    /// The vector paths find the same.
    pub fn of(state: State) -> Self {
        let [outer, middle, inner] = ring_images(state);
        let image = |nth: usize| {
            let [outer, middle, inner] =
                [outer, middle, inner].map(|[ours, theirs]| ours[nth] + 2 * theirs[nth]);
            u64::from(middle) << 32
                | u64::from(outer.min(inner)) << 16
                | u64::from(outer.max(inner))
        };
        let least = (0..IMAGES).map(image).fold(u64::MAX, u64::min);
        Self { outer: (least >> 16) as u16, middle: (least >> 32) as u16, inner: least as u16 }
    }

    /// A number of 48 bits that differs for any two boards that are not images of each other.
    #[inline(always)]
    pub fn code(self) -> u64 {
        u64::from(self.outer) | u64::from(self.middle) << 16 | u64::from(self.inner) << 32
    }

    /// The weights of each window.
    #[inline(always)]
    pub(super) fn select<Row>(self, all: &[Row; ROWS]) -> [&Row; WINDOWS] {
        let mut selected = [&all[0]; WINDOWS];
        for (row, number) in selected.iter_mut().zip(self.rows()) {
            *row = &all[usize::from(number)];
        }
        selected
    }

    /// The row of each window.
    #[inline(always)]
    pub fn rows(self) -> [u16; WINDOWS] {
        let inside = lines(self.middle) + LINE_PATTERNS * lines(self.inner);
        let sides = lines(self.outer) + LINE_PATTERNS * inside;
        [
            sides as u16,
            (sides >> 16) as u16,
            (sides >> 32) as u16,
            (sides >> 48) as u16,
            (FIRST_RING_ROW + ring_number(self.outer)) as u16,
            (FIRST_RING_ROW + ring_number(self.inner)) as u16,
            MIDDLE_ROWS[ring_number(self.middle)],
        ]
    }
}

/// For each ring from the outer one: the mover's men and the opponent's, under each turn and mirror.
#[inline(always)]
pub(super) fn ring_images(state: State) -> [[&'static [u16; IMAGES]; 2]; 3] {
    let of = |men: u32, ring: u32| &RING_IMAGES.0[(men >> (RING * ring) & OUTER_RING) as usize];
    let both = |ring| [of(state.us(), ring), of(state.them(), ring)];
    [both(0), both(1), both(2)]
}

#[inline(always)]
const fn ring_number(ring: u16) -> usize {
    (ring >> 8) as usize * HALF_RING_PATTERNS + (ring & 0xFF) as usize
}

/// The ring's pattern on each side of the board, in 16 bits a side.
#[inline(always)]
fn lines(ring: u16) -> u64 {
    let [first, second] = ring.to_le_bytes().map(usize::from);
    // The second half is the first, turned by two sides.
    HALF_RING_LINES[first] + HALF_RING_LINES[second].rotate_left(32)
}

#[repr(align(16))]
struct RingImages([[u16; IMAGES]; 256]);

/// The men of one side on a ring, under each turn and mirror.
static RING_IMAGES: RingImages = {
    let mut images = [[0; IMAGES]; 256];
    let mut cell = 0;
    while cell < 256 * IMAGES {
        let (men, image) = (cell / IMAGES, cell % IMAGES);
        let moved = transform(men as u32, image as u8) as u16;
        images[men][image] = ternary(moved & 15) | ternary(moved >> 4) << 8;
        cell += 1;
    }
    RingImages(images)
};

/// Reads four bits as digits in base three.
const fn ternary(bits: u16) -> u16 {
    (bits & 1) + 3 * (bits >> 1 & 1) + 9 * (bits >> 2 & 1) + 27 * (bits >> 3)
}

/// What the first four points of a ring add to its [`lines`]. Any byte is an index.
static HALF_RING_LINES: [u64; 256] = {
    let mut table = [0; 256];
    let mut half = 0;
    while half < HALF_RING_PATTERNS as u64 {
        // The top side has points 0 to 2, the right begins with 2 and 3, and the left ends in 0.
        table[half as usize] = (half % 27) | (half / 9) << 16 | (half % 3 * 9) << 48;
        half += 1;
    }
    table
};

/// The row of each middle ring that is the least of its images.
static MIDDLE_ROWS: [u16; RING_PATTERNS] = {
    let (mut table, mut row) = ([0; RING_PATTERNS], FIRST_MIDDLE_ROW);
    let mut men = 0;
    while men < 1 << 16 {
        let (ours, theirs) = (&RING_IMAGES.0[men >> 8], &RING_IMAGES.0[men & 0xFF]);
        let (ring, mut image) = (ours[0] + 2 * theirs[0], 0);
        while men >> 8 & men == 0 && image < IMAGES && ours[image] + 2 * theirs[image] >= ring {
            image += 1;
        }
        if image == IMAGES {
            table[ring_number(ring)] = row as u16;
            row += 1;
        }
        men += 1;
    }
    assert!(row == ROWS);
    table
};

/// The large network judges the placing, and after it the positions in which both sides have at
/// least so many men.
pub const CROWDED_MEN: u32 = 6;

/// The stages of a game, each of which has dense layers of its own: one for each pair of sizes
/// once the hands are empty, then one for each pair of hands that play gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StageMap {
    men: u32,
    /// The smallest size that has stages.
    fewest_men: u32,
    /// As in Lasker Morris, where a side need not place.
    independent_hands: bool,
}

impl StageMap {
    pub const fn new(rules: &Rules) -> Self {
        let independent_hands = rules.moves_while_placing();
        Self { men: rules.men(), fewest_men: MIN_MEN, independent_hands }
    }

    /// The stages of the large network.
    #[inline(always)]
    pub const fn crowded(self) -> Self {
        Self { fewest_men: CROWDED_MEN, ..self }
    }

    pub fn stages(self) -> usize {
        let placing = if self.independent_hands { (self.men + 1).pow(2) - 1 } else { 2 * self.men };
        (self.sizes().pow(2) + placing) as usize
    }

    /// Whether the hands are such as these rules give. Then they stay so.
    pub fn covers(self, state: State) -> bool {
        let (ours, theirs) = (state.our_hand(), state.their_hand());
        self.independent_hands || matches!(ours.checked_sub(theirs), Some(0 | 1))
    }

    #[inline(always)]
    fn sizes(self) -> u32 {
        (self.men + 1).saturating_sub(self.fewest_men)
    }

    /// There is none if a side has too few men. More men than these rules have count as all.
    #[inline(always)]
    pub fn stage(self, state: State) -> Option<usize> {
        let (ours, theirs) = (state.our_hand(), state.their_hand());
        let size = |men: u32| men.count_ones().min(self.men).checked_sub(self.fewest_men);
        let hands = if ours + theirs == 0 {
            return Some((size(state.us())? * self.sizes() + size(state.them())?) as usize);
        } else if self.independent_hands {
            ours.min(self.men) * (self.men + 1) + theirs.min(self.men)
        } else {
            (ours + theirs).min(2 * self.men)
        };
        Some((self.sizes().pow(2) + hands - 1) as usize)
    }
}

//! Turns a position into the patterns that the network reads. The trainer compiles this file too.
//!
//! The position is first brought into one orientation, so that symmetric positions score alike
//! and the weights need cover only a sixteenth of the game.

use std::sync::OnceLock;

use morris_core::internal::State;
use morris_core::internal::bits::{self, indices, transform};

const RING_PATTERNS: usize = 3usize.pow(8);
const SIDE_PATTERNS: usize = 3usize.pow(9);
/// The patterns of the middle ring that differ under turns and mirrors.
const MIDDLE_CLASSES: usize = 954;

pub const ROWS: usize = SIDE_PATTERNS + RING_PATTERNS + MIDDLE_CLASSES;
/// The four sides of the board, the outer ring, the inner ring and the middle ring.
pub const WINDOWS: usize = 7;
/// One for each placement, and one for each pair of sizes after them.
pub const STAGES: usize = 18 + 7 * 7;

/// A row is eight parts. Windows that share their rows add them to different parts of the sum.
pub const PARTS: usize = 8;

#[inline(always)]
pub const fn target_part(window: usize, part: usize) -> usize {
    match window {
        0..=3 => (part + 2 * window) % PARTS,
        5 => part ^ 1,
        _ => part,
    }
}

#[derive(Clone, Copy)]
pub struct Inputs {
    pub rows: [u16; WINDOWS],
    pub stage: u8,
}

/// Whether the hands are such as a standard game gives. Then they stay so.
pub fn covers(state: State) -> bool {
    matches!(state.our_hand().checked_sub(state.their_hand()), Some(0 | 1))
}

/// A set of up to nine points as a number in base three.
static TERNARY: [u16; 512] = {
    let mut table = [0; 512];
    let mut set = 1;
    while set < 512 {
        table[set] = 3 * table[set / 2] + set as u16 % 2;
        set += 1;
    }
    table
};

#[inline(always)]
fn pattern(us: u32, them: u32) -> u16 {
    TERNARY[us as usize % 512] + 2 * TERNARY[them as usize % 512]
}

#[inline(always)]
fn ring_pattern(us: u32, them: u32, ring: u32) -> u16 {
    pattern(us >> (8 * ring) & 0xFF, them >> (8 * ring) & 0xFF)
}

/// The nine points of one side, three from each ring.
#[inline(always)]
fn side(men: u32, side: u32) -> u32 {
    let wrapped = if side == 3 {
        men << 2 & 0x04_0404 | men >> 6 & 0x03_0303
    } else {
        men >> (2 * side) & 0x07_0707
    };
    (wrapped | wrapped >> 5 | wrapped >> 10) & 0x1FF
}

/// For each pattern of the middle ring: its class, and the symmetries that take it there.
pub struct Orientations(Box<[(u16, u8); RING_PATTERNS]>);

impl Orientations {
    pub fn get() -> &'static Self {
        static TABLE: OnceLock<Orientations> = OnceLock::new();
        TABLE.get_or_init(Self::build)
    }

    fn build() -> Self {
        let (mut table, mut classes) = (Box::new([(0, 0); RING_PATTERNS]), 0);
        let rings = (0..256).flat_map(|us| (0..256).map(move |them| (us, them)));
        for (us, them) in rings.filter(|(us, them)| us & them == 0) {
            if table[usize::from(pattern(us, them))].1 == 0 {
                for symmetry in 0..8 {
                    let image = &mut table
                        [usize::from(pattern(transform(us, symmetry), transform(them, symmetry)))];
                    *image = (classes, image.1 | 1 << bits::inverse(symmetry));
                }
                classes += 1;
            }
        }
        assert_eq!(usize::from(classes), MIDDLE_CLASSES);
        Self(table)
    }

    /// Needs a position that the network [`covers`], with three men a side.
    #[inline(always)]
    pub fn inputs(&self, state: State) -> Inputs {
        let (class, symmetries) = self.0[usize::from(ring_pattern(state.us(), state.them(), 1))];
        let mut least = u64::MAX;
        for symmetry in indices(symmetries.into()) {
            let (us, them) =
                (transform(state.us(), symmetry as u8), transform(state.them(), symmetry as u8));
            let image = u64::from(us) << 32 | u64::from(them);
            let inside_out =
                u64::from(us.swap_bytes() >> 8) << 32 | u64::from(them.swap_bytes() >> 8);
            least = least.min(image).min(inside_out);
        }
        let (us, them) = ((least >> 32) as u32, least as u32);
        let rows = [
            pattern(side(us, 0), side(them, 0)),
            pattern(side(us, 1), side(them, 1)),
            pattern(side(us, 2), side(them, 2)),
            pattern(side(us, 3), side(them, 3)),
            SIDE_PATTERNS as u16 + ring_pattern(us, them, 0),
            SIDE_PATTERNS as u16 + ring_pattern(us, them, 2),
            (SIDE_PATTERNS + RING_PATTERNS) as u16 + class,
        ];
        let stage = match state.our_hand() + state.their_hand() {
            0 => 18 + 7 * (us.count_ones() - 3) + them.count_ones() - 3,
            in_hand => in_hand - 1,
        };
        Inputs { rows, stage: stage as u8 }
    }
}

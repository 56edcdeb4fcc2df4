//! Sets of points as three rings of eight bits: outer, middle, inner.
//!
//! Each ring runs clockwise from its top left corner, so corners are the even bits.

pub const ALL: u32 = 0xFF_FFFF;
pub const CORNERS: u32 = 0x55_5555;
pub const MIDPOINTS: u32 = 0xAA_AAAA;
pub const SYMMETRIES: u8 = 16;

/// Every point moved one step clockwise round its ring.
#[inline(always)]
pub const fn clockwise(set: u32) -> u32 {
    (set << 1) & 0xFE_FEFE | (set >> 7) & 0x01_0101
}

#[inline(always)]
pub const fn anticlockwise(set: u32) -> u32 {
    (set >> 1) & 0x7F_7F7F | (set << 7) & 0x80_8080
}

/// Every point on one of `spokes` moved to the next ring inwards.
#[inline(always)]
pub const fn inwards(set: u32, spokes: u32) -> u32 {
    (set << 8) & spokes
}

#[inline(always)]
pub const fn outwards(set: u32, spokes: u32) -> u32 {
    (set >> 8) & spokes
}

#[inline(always)]
pub const fn neighbours(set: u32, spokes: u32) -> u32 {
    clockwise(set) | anticlockwise(set) | inwards(set, spokes) | outwards(set, spokes)
}

/// The men that stand in a mill.
#[inline(always)]
pub const fn in_mills(men: u32, spokes: u32) -> u32 {
    let centres = men & clockwise(men) & anticlockwise(men) & MIDPOINTS;
    let across = men & (men >> 8) & (men >> 16) & spokes;
    centres | clockwise(centres) | (centres >> 1) | (across * 0x01_0101)
}

/// The points whose two partners in a mill are both held, by the direction of that mill.
#[derive(Clone, Copy)]
pub struct Gaps {
    /// Corners with both men on their anticlockwise side.
    pub behind: u32,
    /// Corners with both men on their clockwise side.
    pub ahead: u32,
    /// Midpoints between two men.
    pub between: u32,
    /// Points whose spoke holds the two men.
    pub across: u32,
}

impl Gaps {
    #[inline(always)]
    pub const fn of(men: u32, spokes: u32) -> Self {
        let (behind, ahead) = (clockwise(men), anticlockwise(men));
        Self {
            behind: clockwise(men & behind) & CORNERS,
            ahead: ((men & ahead) >> 1) & CORNERS,
            between: behind & ahead & MIDPOINTS,
            across: (men << 8 | men >> 16) & (men << 16 | men >> 8) & spokes,
        }
    }

    #[inline(always)]
    pub const fn along_rings(self) -> u32 {
        self.behind | self.ahead | self.between
    }

    /// The points where a new man closes a mill.
    #[inline(always)]
    pub const fn any(self) -> u32 {
        self.along_rings() | self.across
    }

    /// The points where a new man closes at least two mills.
    #[inline(always)]
    pub const fn double(self) -> u32 {
        self.behind & self.ahead | self.along_rings() & self.across
    }
}

/// Applies a symmetry: bit 2 mirrors, bits 0 and 1 count quarter turns, and bit 3 swaps the
/// outer and inner rings.
#[inline(always)]
pub const fn transform(set: u32, symmetry: u8) -> u32 {
    let images = &RING_IMAGES[(symmetry & 7) as usize];
    let outer = images[(set & 0xFF) as usize] as u32;
    let middle = images[(set >> 8 & 0xFF) as usize] as u32;
    let inner = images[(set >> 16 & 0xFF) as usize] as u32;
    let swap = (symmetry & 8) * 2;
    outer << swap | middle << 8 | inner << (16 - swap)
}

/// The symmetry that undoes `symmetry`.
pub const fn inverse(symmetry: u8) -> u8 {
    if symmetry & 4 != 0 { symmetry } else { symmetry & 8 | symmetry.wrapping_neg() & 3 }
}

static RING_IMAGES: [[u8; 256]; 8] = {
    let mut images = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (symmetry, ring) = (index / 256, index as u8);
        let mirrored = if symmetry & 4 != 0 { ring.reverse_bits().rotate_left(1) } else { ring };
        images[symmetry][ring as usize] = mirrored.rotate_left(2 * (symmetry as u32 & 3));
        index += 1;
    }
    images
};

/// The indices of the bits of `set`, lowest first.
#[inline(always)]
pub fn indices(set: u32) -> Indices {
    Indices(set)
}

#[derive(Clone, Debug)]
pub struct Indices(u32);

impl Iterator for Indices {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        if self.0 == 0 {
            return None;
        }
        let index = self.0.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(index)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

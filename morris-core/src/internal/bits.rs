//! Sets of points as three rings of eight bits: outer, middle, inner.
//!
//! Each ring runs clockwise from its top left corner, so corners are the even bits. A spoke is
//! the line through the same place on all three rings, and an argument `spokes` is the set of
//! points that lie on one: the midpoints or, with diagonals, all.

pub const POINTS: u32 = 24;
/// The points of a ring, and so the shift from one ring to the next.
pub const RING: u32 = 8;
pub const OUTER_RING: u32 = 0xFF;
/// The first and the last point of each ring.
pub const FIRST_SPOKE: u32 = 0x01_0101;
const LAST_SPOKE: u32 = FIRST_SPOKE << (RING - 1);
pub const ALL: u32 = 0xFF_FFFF;
pub const CORNERS: u32 = 0x55_5555;
pub const MIDPOINTS: u32 = 0xAA_AAAA;

pub const SYMMETRIES: u8 = 16;
/// The fields of a symmetry's number, in the order in which they apply.
const MIRROR: u8 = 4;
const QUARTER_TURNS: u8 = 3;
const SWAP_RINGS: u8 = 8;

/// Every point moved one step clockwise round its ring.
#[inline(always)]
pub const fn clockwise(set: u32) -> u32 {
    // Rotates each of the three bytes left by one.
    (set << 1) & (ALL ^ FIRST_SPOKE) | (set >> (RING - 1)) & FIRST_SPOKE
}

#[inline(always)]
pub const fn anticlockwise(set: u32) -> u32 {
    (set >> 1) & (ALL ^ LAST_SPOKE) | (set << (RING - 1)) & LAST_SPOKE
}

/// Every point on one of `spokes` moved to the next ring inwards.
#[inline(always)]
pub const fn inwards(set: u32, spokes: u32) -> u32 {
    (set << RING) & spokes
}

#[inline(always)]
pub const fn outwards(set: u32, spokes: u32) -> u32 {
    (set >> RING) & spokes
}

#[inline(always)]
pub const fn neighbours(set: u32, spokes: u32) -> u32 {
    clockwise(set) | anticlockwise(set) | inwards(set, spokes) | outwards(set, spokes)
}

/// Every line of three points: the sides of the rings, then the spokes.
pub fn mill_lines(spokes: u32) -> impl Iterator<Item = u32> + Clone {
    let sides = indices(MIDPOINTS).map(|centre| {
        let centre = 1 << centre;
        centre | clockwise(centre) | anticlockwise(centre)
    });
    sides.chain(indices(spokes & OUTER_RING).map(|outer| FIRST_SPOKE << outer))
}

/// The points of all lines that pass through one of `points`.
#[inline(always)]
pub const fn lines_through(points: u32, spokes: u32) -> u32 {
    let centres = (points | clockwise(points) | anticlockwise(points)) & MIDPOINTS;
    let across = (points | points >> RING | points >> (2 * RING)) & spokes & OUTER_RING;
    centres | clockwise(centres) | anticlockwise(centres) | (across * FIRST_SPOKE)
}

/// The men that stand in a mill.
#[inline(always)]
pub const fn in_mills(men: u32, spokes: u32) -> u32 {
    // The midpoints of full sides, and the outer points of full spokes.
    let centres = men & clockwise(men) & anticlockwise(men) & MIDPOINTS;
    let across = men & (men >> RING) & (men >> (2 * RING)) & spokes;
    // A midpoint is never first on its ring, so a plain shift finds the corner before it. The
    // product copies the outer ring's bits to the other two.
    centres | clockwise(centres) | (centres >> 1) | (across * FIRST_SPOKE)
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
            // Each bracket rotates the three rings, so a point meets the other two of its spoke.
            across: (men << RING | men >> (2 * RING)) & (men << (2 * RING) | men >> RING) & spokes,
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

/// Applies a symmetry: a mirror, quarter turns, and a swap of the outer and inner rings.
#[inline(always)]
pub const fn transform(set: u32, symmetry: u8) -> u32 {
    let images = &RING_IMAGES[(symmetry & (MIRROR | QUARTER_TURNS)) as usize];
    let outer = images[(set & OUTER_RING) as usize] as u32;
    let middle = images[(set >> RING & OUTER_RING) as usize] as u32;
    let inner = images[(set >> (2 * RING) & OUTER_RING) as usize] as u32;
    let swap = if symmetry & SWAP_RINGS != 0 { 2 * RING } else { 0 };
    outer << swap | middle << RING | inner << (2 * RING - swap)
}

/// The symmetry that undoes `symmetry`.
pub const fn inverse(symmetry: u8) -> u8 {
    // A mirror image undoes itself, and a rotation needs the opposite number of turns.
    if symmetry & MIRROR != 0 {
        symmetry
    } else {
        symmetry & SWAP_RINGS | symmetry.wrapping_neg() & QUARTER_TURNS
    }
}

/// The image of every ring under each of the eight mirrors and rotations.
static RING_IMAGES: [[u8; 256]; 8] = {
    let mut images = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (symmetry, ring) = ((index / 256) as u8, index as u8);
        // Reversing and rotating by one sends point `i` to `-i`, which keeps corners on corners.
        let mirrored =
            if symmetry & MIRROR != 0 { ring.reverse_bits().rotate_left(1) } else { ring };
        let turns = (symmetry & QUARTER_TURNS) as u32;
        images[symmetry as usize][ring as usize] = mirrored.rotate_left(turns * RING / 4);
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
        self.0 &= self.0 - 1; // Clears the lowest bit.
        Some(index)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

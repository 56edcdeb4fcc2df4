//! The opening book: whether the mover wins, for the positions of the first placements.
//!
//! It stores only what the network gets wrong. Each position has a few *check bits*, more of them
//! the surer the network is. If they all read as set, one more bit says whether the network errs.
//! A bit is the parity of 128 stored bits under a mask, both picked by a hash of the position, as
//! in ribbon retrieval (Dillinger and Walzer, 2021). The trainer solves for the stored bits.
//!
//! Those are the wins with no draw limit. The few that a limit spoils, the *cursed* ones, are listed.

use bytemuck::{Pod, Zeroable};
use morris_core::Rules;
use morris_core::internal::bits::in_mills;
use morris_core::internal::{RulesKey, State, movegen, spokes};

use super::inputs::Rings;
use super::model::ONE;

/// The network's logit is graded in quarters, up to 16.
pub const CONFIDENCES: usize = 64;
pub const MOST_CHECKS: u8 = 24;
/// The stored bits that one equation spans.
pub const BAND: u32 = u128::BITS;
/// Lets a band be read as whole bytes at the very end.
pub const PADDING_BYTES: usize = 1;

/// Numbers are little-endian. If there is a draw limit, the number of cursed wins follows, and their
/// sorted [codes](position_code), in 64 bits each. Then come the offsets of each shard's check bits,
/// of its last bits and of the end, and then the bits.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct BookHeader {
    /// The most men placed, by both sides together.
    pub placements: u16,
    /// The limit in plies for which the cursed wins are listed, or 0 if they are not.
    pub draw_limit: u16,
    pub shards: u32,
    /// The check bits at each confidence.
    pub checks: [u8; CONFIDENCES],
}

#[derive(Clone, Copy)]
pub struct Book<'a> {
    key: RulesKey,
    header: &'a BookHeader,
    cursed: &'a [u64],
    starts: &'a [u32],
    bits: &'a [u8],
}

impl<'a> Book<'a> {
    pub fn new(bytes: &'a [u8], key: RulesKey) -> Option<Self> {
        let (header, rest) = bytes.split_at_checked(size_of::<BookHeader>())?;
        let header: &BookHeader = bytemuck::from_bytes(header);
        let (cursed, rest) =
            if header.draw_limit == 0 { (&[][..], rest) } else { split_list(rest)? };
        let starts = (u32::from_le(header.shards) as usize).checked_mul(2)? + 1;
        let (starts, bits) = rest.split_at_checked(starts.checked_mul(size_of::<u32>())?)?;
        Some(Self { key, header, cursed, starts: bytemuck::cast_slice(starts), bits })
    }

    /// Whether the book's wins are wins under the draw limits of `rules`. Its draws always are draws.
    pub fn counts_limits_of(self, rules: &Rules) -> bool {
        let listed = u32::from(u16::from_le(self.header.draw_limit));
        rules.endgame_draw_limit().is_none()
            && rules.draw_limit().is_none_or(|limit| limit == listed)
    }

    /// The book for a game under `rules`: a cursed win is a win, unless under its own draw limit.
    pub fn under(self, rules: &Rules) -> Self {
        let is_listed = rules.draw_limit().is_some() && self.counts_limits_of(rules);
        if is_listed { self } else { Self { cursed: &[], ..self } }
    }

    /// The most men placed in its positions, by both sides together.
    pub fn placements(self) -> u32 {
        u16::from_le(self.header.placements).into()
    }

    /// Whether every look-up stays within the bits.
    pub fn is_whole(self) -> bool {
        let starts: Vec<u64> =
            self.starts.iter().map(|&start| u32::from_le(start).into()).collect();
        starts.len() > 1
            && starts.is_sorted_by(|start, end| start + u64::from(BAND) <= *end)
            && starts[starts.len() - 1].div_ceil(8) as usize + PADDING_BYTES <= self.bits.len()
            && self.header.checks.iter().all(|&checks| checks <= MOST_CHECKS)
    }

    /// Whether the mover wins, if the book knows. `logit` gives the network's logit of that.
    pub fn wins(self, state: State, logit: &impl Fn(State) -> i32) -> Option<bool> {
        let (rules, placements) = (self.key.rules(), self.placements());
        if movegen::is_decided(state) || !is_in_book(state, self.key, placements) {
            return None;
        }
        if is_stored(placed(state, &rules), placements) {
            return Some(self.read(state, logit(state)) && !self.is_cursed(state));
        }
        for next in successors(state, &rules) {
            if self.loses(next, logit)? {
                return Some(true);
            }
        }
        Some(false)
    }

    /// Whether every move leads to a win for the opponent, if the book knows.
    pub fn loses(self, state: State, logit: &impl Fn(State) -> i32) -> Option<bool> {
        for next in successors(state, &self.key.rules()) {
            if !self.wins(next, logit)? {
                return Some(false);
            }
        }
        Some(true)
    }

    fn is_cursed(self, state: State) -> bool {
        self.cursed.binary_search_by_key(&position_code(state), |&code| u64::from_le(code)).is_ok()
    }

    fn read(self, state: State, logit: i32) -> bool {
        let hash = position_hash(state);
        let shard = shard_of(hash, u32::from_le(self.header.shards));
        let [filter, verdicts] = [2 * shard, 2 * shard + 1].map(|nth| {
            let [start, end] = [nth, nth + 1].map(|nth| u32::from_le(self.starts[nth]));
            BookShard { bits: self.bits, start, length: end - start }
        });
        let checks = self.header.checks[confidence(logit)];
        let errs = (0..checks).all(|nth| filter.is_set(hash, nth)) && verdicts.is_set(hash, checks);
        (logit > 0) != errs
    }
}

/// A list of numbers that begins with its length, and the bytes after it.
fn split_list(bytes: &[u8]) -> Option<(&[u64], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    let length = usize::try_from(u64::from_le_bytes(*length)).ok()?;
    let (list, rest) = rest.split_at_checked(length.checked_mul(size_of::<u64>())?)?;
    Some((bytemuck::cast_slice(list), rest))
}

/// The stored bits that one system of equations was solved for.
pub struct BookShard<'a> {
    pub bits: &'a [u8],
    pub start: u32,
    pub length: u32,
}

impl BookShard<'_> {
    pub fn is_set(&self, hash: u64, nth: u8) -> bool {
        let equation = Equation::new(hash, nth, self.length);
        let first_bit = self.start + equation.offset;
        let (bytes, shift) = (&self.bits[first_bit as usize / 8..], first_bit % 8);
        let low = u128::from_le_bytes(bytemuck::pod_read_unaligned(&bytes[..16]));
        let band = low >> shift | u128::from(bytes[16]) << 1 << (BAND - 1 - shift);
        ((band & equation.mask).count_ones() % 2 == 1) != equation.inverted
    }
}

/// Whether `state` is within so many placements of the start, and its mills fit its captures.
pub fn is_in_book(state: State, key: RulesKey, placements: u32) -> bool {
    let rules = key.rules();
    let fits = |side: State| {
        let (lost, taken) = (rules.men() - side.our_total(), rules.men() - side.their_total());
        let has_mill = in_mills(side.us(), spokes(&rules)) != 0;
        let own = rules.men() - side.our_hand();
        // A first mill takes three men and each further one two. Only a capture opens it again.
        // This is part of the format, so a broken mill that is closed again sooner stays out.
        taken <= own.saturating_sub(1) / 2 && (has_mill == (taken > 0) || lost > 0 && !has_mill)
    };
    !rules.moves_while_placing()
        && state.their_hand() > 0
        && placed(state, &rules) <= placements
        && fits(state)
        && fits(state.passed())
}

fn successors(state: State, rules: &Rules) -> Vec<State> {
    let mut successors = Vec::new();
    movegen::for_each_move(state, rules, |mv| successors.push(state.after(mv)));
    successors
}

fn placed(state: State, rules: &Rules) -> u32 {
    2 * rules.men() - state.our_hand() - state.their_hand()
}

/// The last ply but two is left out, as it follows quickly enough from the last.
pub fn is_stored(placed: u32, placements: u32) -> bool {
    placed + 2 != placements
}

pub fn confidence(logit: i32) -> usize {
    (logit.unsigned_abs() as usize / (ONE as usize / 4)).min(CONFIDENCES - 1)
}

/// The same for all images of a position, and for no other.
pub fn position_code(state: State) -> u64 {
    Rings::of(state).code() | u64::from(state.our_hand() + state.their_hand()) << 48
}

pub fn position_hash(state: State) -> u64 {
    scramble(position_code(state))
}

pub fn shard_of(hash: u64, shards: u32) -> usize {
    (((hash >> 32) * u64::from(shards)) >> 32) as usize
}

/// Which stored bits give the `nth` bit of a position.
pub struct Equation {
    /// The first of them, within the shard.
    pub offset: u32,
    /// Its lowest bit is set.
    pub mask: u128,
    /// Makes a bit that nobody solved for read as set half the time.
    pub inverted: bool,
}

impl Equation {
    /// The shard's length seeds the hash, so that a shard with no solution can try another length.
    pub fn new(hash: u64, nth: u8, shard_bits: u32) -> Self {
        let seed = scramble(hash ^ (u64::from(shard_bits) << 8 | u64::from(nth)));
        let (low, high) = (scramble(seed), scramble(!seed));
        let offsets = u64::from(shard_bits - BAND + 1);
        Self {
            offset: (((seed >> 32) * offsets) >> 32) as u32,
            mask: u128::from(high) << 64 | u128::from(low) | 1,
            inverted: seed & 1 == 1,
        }
    }
}

/// The output function of SplitMix64, a bijection. It is part of the format.
fn scramble(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}

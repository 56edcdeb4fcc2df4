//! Solves a system of banded equations over single bits.

use morris_engine::internal::network::book::{BAND, Equation};

/// The `nth` bit of the position with this hash must read as `is_set`.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub hash: u64,
    pub nth: u8,
    pub is_set: bool,
}

/// The bits of one shard.
pub struct Ribbon(pub Vec<bool>);

impl Ribbon {
    /// Tries ever longer shards, since each length gives other equations.
    pub fn solve(wanted: &[Wanted]) -> Self {
        let (shortest, step) = (wanted.len() + wanted.len() / 128, wanted.len() / 1024 + 1);
        let mut lengths = (shortest.max(BAND as usize)..).step_by(step);
        lengths.find_map(|length| Self::solve_in(wanted, length)).expect("the lengths never end")
    }

    /// Gaussian elimination, in which the row for each bit is the equation that starts there.
    fn solve_in(wanted: &[Wanted], length: usize) -> Option<Self> {
        let (mut masks, mut parities) = (vec![0u128; length], vec![false; length]);
        for &Wanted { hash, nth, is_set } in wanted {
            let Equation { offset, mut mask, inverted } = Equation::new(hash, nth, length as u32);
            let (mut row, mut parity) = (offset as usize, is_set != inverted);
            while mask != 0 && masks[row] != 0 {
                (mask, parity) = (mask ^ masks[row], parity ^ parities[row]);
                let zeros = mask.trailing_zeros() % BAND;
                (mask, row) = (mask >> zeros, row + zeros as usize);
            }
            match mask {
                0 if parity => return None,
                0 => {}
                _ => (masks[row], parities[row]) = (mask, parity),
            }
        }
        let (mut bits, mut band) = (vec![false; length], 0u128);
        for row in (0..length).rev() {
            band <<= 1;
            bits[row] = ((band & masks[row]).count_ones() % 2 == 1) != parities[row];
            band |= u128::from(bits[row]);
        }
        Some(Self(bits))
    }

    pub fn to_bytes(bits: &[bool]) -> Vec<u8> {
        let byte =
            |bits: &[bool]| bits.iter().rev().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
        bits.chunks(8).map(byte).collect()
    }
}

#[cfg(test)]
mod tests {
    use morris_engine::internal::network::book::{BookShard, PADDING_BYTES};

    use super::*;

    #[test]
    fn the_engine_reads_back_every_bit_from_little_more_than_one_bit_each() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in [0, 1, 127, 128, 4000] {
            let wanted: Vec<_> = (0..count)
                .map(|_| Wanted {
                    hash: random.u64(..),
                    nth: random.u8(..9),
                    is_set: random.bool(),
                })
                .collect();
            let Ribbon(bits) = Ribbon::solve(&wanted);
            let bytes = [Ribbon::to_bytes(&bits), vec![0; PADDING_BYTES]].concat();
            let shard = BookShard { bits: &bytes, start: 0, length: bits.len() as u32 };
            assert!(wanted.iter().all(|bit| shard.is_set(bit.hash, bit.nth) == bit.is_set));
            assert!(bits.len() <= count + count / 20 + BAND as usize);
        }
    }
}

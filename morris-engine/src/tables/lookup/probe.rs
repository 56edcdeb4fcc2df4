//! Looks positions up. Only wins are stored: a loss is a position whose every move leads to one.

use morris_core::internal::cpu::{Avx2, Cpu};
use morris_core::internal::{MIN_MEN, State, movegen, quiet_plies_after};
use morris_core::{Move, Rules};

use super::cache::{self, Block, BlockCache};
use super::set::TableSet;
use crate::tables::coverage::Coverage;
use crate::tables::error::TableError;
use crate::tables::format::index::{Class, Slice};
use crate::tables::format::layout::{FileKind, Subspace};
use crate::tables::format::reader::TableFile;
use crate::{Value, Verdict};

/// What is stored for a position.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stored {
    Missing,
    NoWin,
    /// A win, with no word on the draw limit.
    Unclocked,
    Cursed,
    /// A win with a fresh draw clock. There are no distances where men cannot move.
    Win(Option<u32>),
}

/// A run of look-ups. Those for one position mostly share a class and a block, so it keeps
/// the last.
#[doc(hidden)]
pub struct Prober<'a> {
    set: &'a TableSet,
    cache: &'a BlockCache,
    cpu: Option<Avx2>,
    rules: Rules,
    class: Option<(u32, Class)>,
    blocks: [Option<(u64, Block)>; 2],
}

impl<'a> Prober<'a> {
    pub(super) fn new(
        set: &'a TableSet,
        cache: &'a BlockCache,
        cpu: Option<Avx2>,
        rules: Rules,
    ) -> Self {
        Self { set, cache, cpu, rules, class: None, blocks: [None, None] }
    }

    /// Why [`verdict`](Self::verdict) gave `None`.
    pub fn why_unknown(&self, state: State) -> Coverage {
        let layout = self.set.layout;
        match Subspace::of(state) {
            Subspace::Placing(hands) if !layout.has_hands(hands) => Coverage::ImpossibleHands,
            // Only the moving phase is here, on loan from other rules.
            Subspace::Placing(_) if !self.set.owns_files() => {
                Coverage::OtherRules(layout.key.rules())
            }
            _ => Coverage::Partial,
        }
    }

    /// The verdict for the mover, with `clock` plies since a capture or placement.
    pub fn verdict(&mut self, state: State, clock: u32) -> Result<Option<Verdict>, TableError> {
        if movegen::is_decided(state) {
            let value = if state.our_total() >= MIN_MEN { Value::Win } else { Value::Loss };
            return Ok(Some(Verdict::new(value, Some(0))));
        }
        if state.empty() == 0 && self.rules.full_board_draws() {
            return Ok(Some(Verdict::new(Value::Draw, None)));
        }
        if movegen::is_blocked(state, &self.rules) {
            return Ok(Some(Verdict::new(Value::Loss, Some(0))));
        }
        Ok(match self.stored(state)? {
            Stored::Missing => None,
            Stored::NoWin => self.draw_or_loss(state, clock)?,
            win => Some(self.against_clock(win, clock)),
        })
    }

    /// The verdict on a move, for the side that makes it.
    pub fn verdict_on(
        &mut self,
        state: State,
        clock: u32,
        mv: Move,
    ) -> Result<Option<Verdict>, TableError> {
        let clock = quiet_plies_after(clock, mv);
        let Some(reply) = self.verdict(state.after(mv), clock)? else { return Ok(None) };
        let plies = match reply.plies {
            Some(0) => Some(1),
            _ if !movegen::may_move(state, &self.rules) || reply.value == Value::Draw => None,
            _ if clock == 0 => matches!(reply.value, Value::Win | Value::Loss).then_some(1),
            later => later.map(|plies| plies + 1),
        };
        Ok(Some(Verdict { value: -reply.value, plies: plies.filter(|_| reply.complete), ..reply }))
    }

    /// Whether the mover wins, the draw clock aside. One look-up, where a verdict may need many.
    pub fn wins(&mut self, state: State) -> Result<Option<bool>, TableError> {
        if movegen::is_decided(state) {
            return Ok(Some(state.our_total() >= MIN_MEN));
        }
        Ok(match self.stored(state)? {
            Stored::Missing => None,
            Stored::NoWin => Some(false),
            Stored::Cursed => Some(self.rules.draw_limit().is_none()),
            _ => Some(true),
        })
    }

    fn against_clock(&self, win: Stored, clock: u32) -> Verdict {
        let (plies, cursed) = match win {
            Stored::Win(plies) => {
                let late = |(plies, limit)| clock.saturating_add(plies) > limit;
                (plies, plies.zip(self.rules.draw_limit()).is_some_and(late))
            }
            _ => (None, win == Stored::Cursed && self.rules.draw_limit().is_some()),
        };
        let value = if cursed { Value::CursedWin } else { Value::Win };
        // With no draw limit a cursed win is a win, but the set's distances do not lead to its end.
        if win == Stored::Unclocked || win == Stored::Cursed && !cursed {
            Verdict::values_only(value)
        } else {
            Verdict::new(value, plies)
        }
    }

    fn draw_or_loss(&mut self, state: State, clock: u32) -> Result<Option<Verdict>, TableError> {
        let mut results = MoveResults {
            longest: 0,
            draws: false,
            cursed: false,
            unclocked: false,
            missing: false,
        };
        let (rules, mut failure) = (self.rules, None);
        let mut consider = |mv: Move| {
            if !results.draws && failure.is_none() {
                match self.stored(state.after(mv)) {
                    Ok(reply) => results.add(mv, reply),
                    Err(error) => failure = Some(error),
                }
            }
        };
        // Quiet moves first: they stay in one block, and one draw settles the matter.
        movegen::for_each_quiet_move(state, &rules, &mut consider);
        movegen::for_each_capture(state, &rules, &mut consider);
        let reply = match results {
            _ if results.draws => {
                return Ok(Some(Verdict::new(Value::Draw, None)));
            }
            _ if results.missing || failure.is_some() => return failure.map_or(Ok(None), Err),
            _ if results.unclocked => Stored::Unclocked,
            _ if results.cursed => Stored::Cursed,
            _ if !movegen::may_move(state, &rules) => Stored::Win(None),
            _ if self.set.draw_limit.is_some_and(|limit| results.longest > limit) => Stored::Cursed,
            _ => Stored::Win(Some(results.longest)),
        };
        let win = self.against_clock(reply, clock);
        Ok(Some(Verdict { value: -win.value, ..win }))
    }

    fn stored(&mut self, state: State) -> Result<Stored, TableError> {
        match self.cpu {
            Some(cpu) => cpu.run(
                #[inline(always)]
                || self.look_up(state),
            ),
            None => self.look_up(state),
        }
    }

    #[inline(always)]
    fn look_up(&mut self, state: State) -> Result<Stored, TableError> {
        let subspace = Subspace::of(state);
        let Some(wins) = self.set.file(subspace, FileKind::Wins)? else {
            return Ok(Stored::Missing);
        };
        let class = match self.class {
            Some((men, class)) if men == state.us() => class,
            _ => self.class.insert((state.us(), Class::of(state.us()))).1,
        };
        let (slice, block_bits) = (Slice::of(state), 64 * wins.id.block_words());
        let index = class.number * slice.stride() * 64 + class.rank(state.them()) as usize;
        let block = wins.first_block(slice) + (index >> block_bits.trailing_zeros());
        let bit = index & (block_bits - 1);

        let bits = self.block(wins, block)?;
        if bits[bit / 8] >> (bit % 8) & 1 == 0 {
            return Ok(Stored::NoWin);
        }
        let wins_before = wins.id.has_distances().then(|| {
            let word = u64::from_le_bytes(bits.as_chunks().0[bit / 64]);
            let earlier_words = u16::from_le_bytes(bits[block_bits / 8..].as_chunks().0[bit / 64]);
            usize::from(earlier_words) + (word & ((1 << (bit % 64)) - 1)).count_ones() as usize
        });
        if self.rules.draw_limit().is_some() && self.rules.draw_limit() != self.set.draw_limit {
            return Ok(Stored::Unclocked);
        }
        let Some(clocked) = self.set.file(subspace, FileKind::Clocked)? else {
            return Ok(Stored::Unclocked);
        };
        let bytes = self.block(clocked, block)?;
        match wins_before.map(|nth| bytes.get(nth)) {
            None if bytes.get(bit / 8).is_none_or(|byte| byte >> (bit % 8) & 1 == 0) => {
                Ok(Stored::Win(None))
            }
            None | Some(Some(0)) => Ok(Stored::Cursed),
            Some(Some(&plies)) => Ok(Stored::Win(Some(plies.into()))),
            Some(None) => Err(clocked.damaged(block, "has too few distances")),
        }
    }

    #[inline(always)]
    fn block(&mut self, file: &TableFile, block: usize) -> Result<&[u8], TableError> {
        let (last, key) = (&mut self.blocks[file.id.kind as usize], cache::key(file, block));
        let kept = match last.take() {
            Some(kept) if kept.0 == key => kept,
            _ => (key, self.cache.get(file, block)?),
        };
        Ok(&last.insert(kept).1)
    }
}

/// What the moves of a side that cannot win lead to.
struct MoveResults {
    longest: u32,
    draws: bool,
    cursed: bool,
    unclocked: bool,
    missing: bool,
}

impl MoveResults {
    fn add(&mut self, mv: Move, reply: Stored) {
        match reply {
            Stored::Missing => self.missing = true,
            Stored::NoWin => self.draws = true,
            Stored::Unclocked => self.unclocked = true,
            Stored::Cursed => self.cursed = true,
            Stored::Win(plies) => {
                let later = if quiet_plies_after(0, mv) == 0 { 0 } else { plies.unwrap_or(0) };
                self.longest = self.longest.max(later + 1);
            }
        }
    }
}

//! Looks positions up. Only wins are stored: a loss is a position whose every move leads to one.

use morris_core::internal::cpu::Cpu;
use morris_core::internal::{State, movegen};
use morris_core::{Move, Rules, Variant};

use super::cache::{self, Block};
use super::index::Class;
use super::layout::{Kind, Stage, slice_of};
use super::reader::TableFile;
use super::{Coverage, Folder, TableError};
use crate::{Value, Verdict};

pub const STANDARD: Rules = Rules::new(Variant::Nine);

/// What is stored for a position.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stored {
    Missing,
    NoWin,
    /// A win, with no word on the draw limit.
    Unclocked,
    Cursed,
    /// A win with a fresh draw clock. The placing phase has no distances.
    Win(Option<u32>),
}

/// A run of look-ups. Those for one position mostly share a class and a block, so it keeps the last.
#[doc(hidden)]
pub struct Prober<'a> {
    folder: &'a Folder,
    /// The game's draw limit.
    limit: Option<u32>,
    class: Option<(u32, Class)>,
    blocks: [Option<(u32, Block)>; 2],
}

impl<'a> Prober<'a> {
    pub(super) fn new(folder: &'a Folder, limit: Option<u32>) -> Self {
        Self { folder, limit, class: None, blocks: [None, None] }
    }

    /// Why [`verdict`](Self::verdict) gave `None`.
    pub fn why_unknown(&self, state: State) -> Coverage {
        if Stage::of(state).is_some() { Coverage::Partial } else { Coverage::ImpossibleHands }
    }

    /// The verdict for the mover, with `clock` plies since a capture or placement.
    pub fn verdict(&mut self, state: State, clock: u32) -> Result<Option<Verdict>, TableError> {
        let ended = |value| Ok(Some(Verdict { value, plies: Some(0), complete: true }));
        if state.our_total() >= 3 && state.their_total() < 3 {
            return ended(Value::Win);
        }
        if state.our_total() < 3 || movegen::is_blocked(state, &STANDARD) {
            return ended(Value::Loss);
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
        let quiet = mv.origin().is_some() && !mv.is_capture();
        let reply =
            self.verdict(state.after(mv), if quiet { clock.saturating_add(1) } else { 0 })?;
        Ok(reply.map(|reply| {
            let plies = match reply.plies {
                Some(0) => Some(1),
                _ if mv.origin().is_none() || reply.value == Value::Draw => None,
                _ if mv.is_capture() => {
                    matches!(reply.value, Value::Win | Value::Loss).then_some(1)
                }
                later => later.map(|plies| plies + 1),
            };
            Verdict { value: -reply.value, plies: plies.filter(|_| reply.complete), ..reply }
        }))
    }

    /// Whether the mover wins, the draw clock aside. One look-up, where a verdict may need many.
    pub fn wins(&mut self, state: State) -> Result<Option<bool>, TableError> {
        if movegen::is_decided(state) {
            return Ok(Some(state.our_total() >= 3));
        }
        Ok(match self.stored(state)? {
            Stored::Missing => None,
            Stored::NoWin => Some(false),
            Stored::Cursed => Some(self.limit.is_none()),
            _ => Some(true),
        })
    }

    fn against_clock(&self, win: Stored, clock: u32) -> Verdict {
        let (plies, cursed) = match win {
            Stored::Win(plies) => {
                let late = |(plies, limit)| clock.saturating_add(plies) > limit;
                (plies, plies.zip(self.limit).is_some_and(late))
            }
            _ => (None, win == Stored::Cursed && self.limit.is_some()),
        };
        let value = if cursed { Value::CursedWin } else { Value::Win };
        Verdict { value, plies, complete: win != Stored::Unclocked }
    }

    fn draw_or_loss(&mut self, state: State, clock: u32) -> Result<Option<Verdict>, TableError> {
        let mut defence =
            Defence { longest: 0, draws: false, cursed: false, unclocked: false, missing: false };
        let mut failure = None;
        let mut consider = |mv: Move| {
            if !defence.draws && failure.is_none() {
                match self.stored(state.after(mv)) {
                    Ok(reply) => defence.add(mv, reply),
                    Err(error) => failure = Some(error),
                }
            }
        };
        // Quiet moves first: they stay in one block, and one draw settles the matter.
        movegen::for_each_quiet_move(state, &STANDARD, &mut consider);
        movegen::for_each_capture(state, &STANDARD, &mut consider);
        let reply = match defence {
            _ if defence.draws => {
                return Ok(Some(Verdict { value: Value::Draw, plies: None, complete: true }));
            }
            _ if defence.missing || failure.is_some() => return failure.map_or(Ok(None), Err),
            _ if defence.unclocked => Stored::Unclocked,
            _ if defence.cursed => Stored::Cursed,
            _ if state.our_hand() > 0 => Stored::Win(None),
            _ if self.folder.draw_limit.is_some_and(|limit| defence.longest > limit) => {
                Stored::Cursed
            }
            _ => Stored::Win(Some(defence.longest)),
        };
        let win = self.against_clock(reply, clock);
        Ok(Some(Verdict { value: -win.value, ..win }))
    }

    fn stored(&mut self, state: State) -> Result<Stored, TableError> {
        match self.folder.cpu {
            Some(cpu) => cpu.run(
                #[inline(always)]
                || self.look_up(state),
            ),
            None => self.look_up(state),
        }
    }

    #[inline(always)]
    fn look_up(&mut self, state: State) -> Result<Stored, TableError> {
        let Some(stage) = Stage::of(state) else { return Ok(Stored::Missing) };
        let Some(wins) = self.folder.file(stage.file(Kind::Wins))? else {
            return Ok(Stored::Missing);
        };
        let class = match self.class {
            Some((men, class)) if men == state.us() => class,
            _ => self.class.insert((state.us(), Class::of(state.us()))).1,
        };
        let (slice, block_bits) = (slice_of(state), 64 * stage.block_words());
        let index = class.number * slice.stride() * 64 + class.rank(state.them()) as usize;
        let block = wins.first_block(slice) + (index >> block_bits.trailing_zeros());
        let bit = index & (block_bits - 1);

        let bits = self.block(wins, block)?;
        if bits[bit / 8] >> (bit % 8) & 1 == 0 {
            return Ok(Stored::NoWin);
        }
        let wins_before = matches!(stage, Stage::Moving(_)).then(|| {
            let word = u64::from_le_bytes(bits.as_chunks().0[bit / 64]);
            let earlier_words = u16::from_le_bytes(bits[block_bits / 8..].as_chunks().0[bit / 64]);
            usize::from(earlier_words) + (word & ((1 << (bit % 64)) - 1)).count_ones() as usize
        });
        if self.limit.is_some() && self.limit != self.folder.draw_limit {
            return Ok(Stored::Unclocked);
        }
        let Some(clocked) = self.folder.file(stage.file(Kind::Clocked))? else {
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
            _ => (key, self.folder.cache.get(file, block)?),
        };
        Ok(&last.insert(kept).1)
    }
}

/// What the moves of a side that cannot win lead to.
struct Defence {
    longest: u32,
    draws: bool,
    cursed: bool,
    unclocked: bool,
    missing: bool,
}

impl Defence {
    fn add(&mut self, mv: Move, reply: Stored) {
        match reply {
            Stored::Missing => self.missing = true,
            Stored::NoWin => self.draws = true,
            Stored::Unclocked => self.unclocked = true,
            Stored::Cursed => self.cursed = true,
            Stored::Win(plies) => {
                let later = if mv.is_capture() { 0 } else { plies.unwrap_or(0) };
                self.longest = self.longest.max(later + 1);
            }
        }
    }
}

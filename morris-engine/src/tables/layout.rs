//! Which files a set of tables has, and which slices and blocks each holds.

use morris_core::internal::State;

use super::index::{MEN, Slice};

pub const FEWEST_MEN: u32 = 3;

/// The part of the game that one file covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Moving(Slice),
    /// By the men in both hands together. The mover holds the odd one.
    Placing(u32),
}

/// Each stage has two files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// One bit a position: the mover wins if there is no draw limit.
    Wins,
    /// What the draw limit makes of those wins. In the moving phase, a byte for each win: the
    /// plies to the next capture, or 0 if it is cursed. While placing, a bit set if it is cursed.
    Clocked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileId {
    pub stage: Stage,
    pub kind: Kind,
}

const SIZES: u32 = MEN - FEWEST_MEN + 1;

impl Stage {
    /// Every stage, each after those that it depends on.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let sizes = || FEWEST_MEN..=MEN;
        let moving =
            sizes().flat_map(move |mover| sizes().map(move |opponent| Slice { mover, opponent }));
        moving.map(Self::Moving).chain((1..=2 * MEN).map(Self::Placing))
    }

    /// The stage of an undecided position, unless its hands are such as no game gives.
    #[inline(always)]
    pub fn of(state: State) -> Option<Self> {
        match (state.our_hand(), state.their_hand()) {
            (0, 0) => Some(Self::Moving(slice_of(state))),
            (ours, theirs) => {
                (ours == theirs || ours == theirs + 1).then_some(Self::Placing(ours + theirs))
            }
        }
    }

    /// The hands of the mover and the opponent.
    pub fn hands(self) -> (u32, u32) {
        match self {
            Self::Moving(_) => (0, 0),
            Self::Placing(in_hand) => (in_hand.div_ceil(2), in_hand / 2),
        }
    }

    /// The slices, in the order of the file.
    pub fn slices(self) -> Vec<Slice> {
        if let Self::Moving(slice) = self {
            return vec![slice];
        }
        let (ours, theirs) = self.hands();
        let row = |mover| (0..=MEN - theirs).map(move |opponent| Slice { mover, opponent });
        (0..=MEN - ours).flat_map(row).collect()
    }

    /// Words of win bits to a block. Moving blocks are short, as each drags its distances along.
    #[inline(always)]
    pub fn block_words(self) -> usize {
        match self {
            Self::Moving(_) => 256,
            Self::Placing(_) => 1024,
        }
    }

    pub fn blocks(self, slice: Slice) -> usize {
        slice.words().div_ceil(self.block_words())
    }

    /// Whether this is a moving stage with at most `men` a side.
    pub fn fits(self, men: u32) -> bool {
        matches!(self, Self::Moving(slice) if slice.mover.max(slice.opponent) <= men)
    }

    pub fn file(self, kind: Kind) -> FileId {
        FileId { stage: self, kind }
    }
}

#[inline(always)]
pub fn slice_of(state: State) -> Slice {
    Slice { mover: state.us().count_ones(), opponent: state.them().count_ones() }
}

impl FileId {
    /// Every file, in the order of [`number`](Self::number).
    pub fn all() -> impl Iterator<Item = Self> {
        Stage::all().flat_map(|stage| [stage.file(Kind::Wins), stage.file(Kind::Clocked)])
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        let stage = match self.stage {
            Stage::Moving(slice) => {
                (slice.mover - FEWEST_MEN) * SIZES + slice.opponent - FEWEST_MEN
            }
            Stage::Placing(in_hand) => SIZES * SIZES + in_hand - 1,
        };
        2 * stage as usize + self.kind as usize
    }

    pub fn name(self) -> String {
        match (self.stage, self.kind) {
            (Stage::Moving(Slice { mover, opponent }), Kind::Wins) => {
                format!("moving-{mover}-{opponent}.wins")
            }
            (Stage::Moving(Slice { mover, opponent }), Kind::Clocked) => {
                format!("moving-{mover}-{opponent}.plies")
            }
            (Stage::Placing(in_hand), Kind::Wins) => format!("placing-{in_hand:02}.wins"),
            (Stage::Placing(in_hand), Kind::Clocked) => format!("placing-{in_hand:02}.cursed"),
        }
    }

    pub fn blocks(self) -> usize {
        self.stage.slices().into_iter().map(|slice| self.stage.blocks(slice)).sum()
    }

    pub fn holds_plies(self) -> bool {
        matches!((self.stage, self.kind), (Stage::Moving(_), Kind::Clocked))
    }
}

//! Which files the tables of a rule set have, and which slices and blocks each holds.

use std::path::PathBuf;

use morris_core::internal::{MIN_MEN, RulesKey, State};
use morris_core::{Rules, Variant};

use super::index::{MAX_MEN, Slice};

/// The men that each side has yet to place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hands {
    pub mover: u32,
    pub opponent: u32,
}

impl Hands {
    pub const EMPTY: Self = Self { mover: 0, opponent: 0 };

    /// With one man less in the mover's hand, which must have one.
    pub fn after_mover_places(self) -> Self {
        Self { mover: self.mover - 1, ..self }
    }

    pub fn after_opponent_places(self) -> Self {
        Self { opponent: self.opponent - 1, ..self }
    }
}

/// The part of the game that one file covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subspace {
    Moving(Slice),
    Placing(Hands),
}

/// Each subspace has two files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FileKind {
    /// One bit a position: the mover wins if there is no draw limit.
    Wins,
    /// What the draw limit makes of those wins. Where men move, a byte for each win: the plies to
    /// the next capture or placement, or 0 if it is cursed. Elsewhere a bit, set if it is cursed.
    Clocked,
}

/// The values that a count of men can take.
const COUNTS: u32 = MAX_MEN + 1;

impl Subspace {
    /// The bound on [`file_number`](Self::file_number).
    pub const FILE_NUMBERS: usize = 4 * (COUNTS * COUNTS) as usize;

    #[inline(always)]
    pub fn new(hands: Hands, slice: Slice) -> Self {
        if hands == Hands::EMPTY { Self::Moving(slice) } else { Self::Placing(hands) }
    }

    #[inline(always)]
    pub fn of(state: State) -> Self {
        Self::new(Hands { mover: state.our_hand(), opponent: state.their_hand() }, Slice::of(state))
    }

    pub fn hands(self) -> Hands {
        match self {
            Self::Moving(_) => Hands::EMPTY,
            Self::Placing(hands) => hands,
        }
    }

    /// Whether this is a moving subspace with at most `men` a side.
    pub fn fits(self, men: u32) -> bool {
        matches!(self, Self::Moving(slice) if slice.mover.max(slice.opponent) <= men)
    }

    /// Tells the files of one rule set apart. Headers of format 2 hold it.
    #[inline(always)]
    pub fn file_number(self, kind: FileKind) -> usize {
        let subspace = match self {
            Self::Moving(slice) => slice.mover * COUNTS + slice.opponent,
            Self::Placing(hands) => (COUNTS + hands.mover) * COUNTS + hands.opponent,
        };
        2 * subspace as usize + kind as usize
    }
}

/// The files of one rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub key: RulesKey,
    /// Owns the moving phase, which does not depend on how many men are placed, or how. The full
    /// board differs, but is never won by the mover, and only such wins are stored.
    pub moving_key: RulesKey,
}

impl Layout {
    pub fn new(key: RulesKey) -> Self {
        let rules = key.rules();
        // Without diagonals two lines meet at a point, and a slide has just left one of them. Three
        // flying men make one mill at most. So only a placement can close two.
        let double_capture = rules.double_capture() && rules.diagonals();
        let moving = Rules::new(if rules.diagonals() { Variant::Twelve } else { Variant::Nine })
            .with_flying(rules.flying())
            .with_mill_protection(rules.mill_protection())
            .with_double_capture(double_capture);
        Self { key, moving_key: RulesKey::of(&moving) }
    }

    /// Every layout that has the same moving phase as this one, itself included.
    pub fn with_same_moving_phase(self) -> Vec<Self> {
        let rules = self.key.rules();
        let mut layouts = Vec::new();
        for (variant, double_capture) in
            Variant::all().flat_map(|variant| [(variant, false), (variant, true)])
        {
            let like = Rules::new(variant)
                .with_diagonals(rules.diagonals())
                .with_flying(rules.flying())
                .with_mill_protection(rules.mill_protection())
                .with_double_capture(double_capture);
            let games = (MIN_MEN..=MAX_MEN).filter_map(|men| like.with_men(men).ok());
            layouts.extend(games.map(|rules| Self::new(RulesKey::of(&rules))));
        }
        layouts.retain(|layout| layout.moving_key == self.moving_key);
        layouts.sort_by_key(|layout| layout.key.code());
        layouts.dedup();
        layouts
    }

    pub fn men(self) -> u32 {
        self.key.rules().men()
    }

    /// Where sides must place in turn, the mover holds as many men as the opponent, or one more.
    pub fn has_hands(self, hands: Hands) -> bool {
        self.key.rules().moves_while_placing()
            || matches!(hands.mover.checked_sub(hands.opponent), Some(0 | 1))
    }

    /// The hands that have tables, each after those that it depends on.
    pub fn all_hands(self) -> Vec<Hands> {
        let counts = || 0..=self.men();
        let pairs =
            counts().flat_map(|mover| counts().map(move |opponent| Hands { mover, opponent }));
        let mut hands: Vec<Hands> = pairs.filter(|&hands| self.has_hands(hands)).collect();
        hands.sort_by_key(|hands| hands.mover + hands.opponent);
        hands
    }

    /// Every subspace, each after those that it depends on.
    pub fn subspaces(self) -> impl Iterator<Item = Subspace> {
        let sizes = MIN_MEN..=self.men();
        let row =
            move |mover| (MIN_MEN..=self.men()).map(move |opponent| Slice { mover, opponent });
        let placing = self.all_hands().into_iter().filter(|&hands| hands != Hands::EMPTY);
        sizes.flat_map(row).map(Subspace::Moving).chain(placing.map(Subspace::Placing))
    }

    pub fn file(self, subspace: Subspace, kind: FileKind) -> FileId {
        let key = if matches!(subspace, Subspace::Moving(_)) { self.moving_key } else { self.key };
        FileId { key, subspace, kind }
    }

    /// Every file, each after those that it depends on.
    pub fn files(self) -> impl Iterator<Item = FileId> {
        self.subspaces().flat_map(move |subspace| {
            [FileKind::Wins, FileKind::Clocked].map(|kind| self.file(subspace, kind))
        })
    }

    /// The files that a solve finishes before this one, leaving out those that they need in turn.
    pub fn prerequisites(self, id: FileId) -> Vec<FileId> {
        let smaller = |mover: u32, opponent: u32| {
            let fewer = [(1, 0), (0, 1), (1, 1)].into_iter();
            fewer.filter_map(move |(ours, theirs)| {
                mover.checked_sub(ours).zip(opponent.checked_sub(theirs))
            })
        };
        let subspaces: Vec<Subspace> = match id.subspace {
            Subspace::Moving(slice) => smaller(slice.mover, slice.opponent)
                .filter(|&(mover, opponent)| mover.min(opponent) >= MIN_MEN)
                .map(|(mover, opponent)| Subspace::Moving(Slice { mover, opponent }))
                .collect(),
            Subspace::Placing(hands) => {
                let all_men = Slice { mover: self.men(), opponent: self.men() };
                let after_a_round = |earlier: &Hands| {
                    self.key.rules().moves_while_placing()
                        || earlier.mover < hands.mover
                            && earlier.opponent == hands.opponent.saturating_sub(1)
                };
                smaller(hands.mover, hands.opponent)
                    .map(|(mover, opponent)| Hands { mover, opponent })
                    .filter(after_a_round)
                    .map(|hands| Subspace::new(hands, all_men))
                    .collect()
            }
        };
        let own_wins =
            (id.kind == FileKind::Clocked).then(|| self.file(id.subspace, FileKind::Wins));
        subspaces.into_iter().map(|subspace| self.file(subspace, id.kind)).chain(own_wins).collect()
    }
}

/// The folder of a key's files, within that of all tables. The standard game's is that one itself.
fn folder_name(key: RulesKey) -> String {
    if key == RulesKey::STANDARD { String::new() } else { key.to_string().replace(' ', "_") }
}

/// The key whose files a folder of this name holds.
pub fn key_of_folder(name: &str) -> Option<RulesKey> {
    let rules: Rules = name.replace('_', " ").parse().ok()?;
    Some(RulesKey::of(&rules)).filter(|&key| folder_name(key) == name)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileId {
    /// The rules that it is filed under.
    pub key: RulesKey,
    pub subspace: Subspace,
    pub kind: FileKind,
}

impl FileId {
    /// Its path within the folder of all tables.
    pub fn path(self) -> PathBuf {
        let stem = match self.subspace {
            Subspace::Moving(Slice { mover, opponent }) => format!("moving-{mover}-{opponent}"),
            Subspace::Placing(Hands { mover, opponent }) if self.has_distances() => {
                format!("placing-{mover:02}-{opponent:02}")
            }
            Subspace::Placing(hands) => format!("placing-{:02}", hands.mover + hands.opponent),
        };
        let extension = match self.kind {
            FileKind::Wins => "wins",
            FileKind::Clocked if self.has_distances() => "plies",
            FileKind::Clocked => "cursed",
        };
        PathBuf::from(folder_name(self.key)).join(format!("{stem}.{extension}"))
    }

    pub fn name(self) -> String {
        self.path().display().to_string()
    }

    /// Whether men move in its subspace, so that a win can take many plies.
    #[inline(always)]
    pub fn has_distances(self) -> bool {
        matches!(self.subspace, Subspace::Moving(_)) || self.key.rules().moves_while_placing()
    }

    pub fn holds_plies(self) -> bool {
        self.kind == FileKind::Clocked && self.has_distances()
    }

    /// The slices, in the order of the file.
    pub fn slices(self) -> Vec<Slice> {
        if let Subspace::Moving(slice) = self.subspace {
            return vec![slice];
        }
        let (men, hands) = (self.key.rules().men(), self.subspace.hands());
        let row = |mover| (0..=men - hands.opponent).map(move |opponent| Slice { mover, opponent });
        (0..=men - hands.mover).flat_map(row).collect()
    }

    /// Words of win bits to a block. A block that drags its distances along is shorter.
    #[inline(always)]
    pub fn block_words(self) -> usize {
        if self.has_distances() { 256 } else { 1024 }
    }

    pub fn blocks_of(self, slice: Slice) -> usize {
        slice.words().div_ceil(self.block_words())
    }

    pub fn blocks(self) -> usize {
        self.slices().into_iter().map(|slice| self.blocks_of(slice)).sum()
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn files_keep_their_places() {
        let moving = Subspace::Moving(Slice { mover: 4, opponent: 3 });
        let placing = Subspace::Placing(Hands { mover: 2, opponent: 1 });
        for (rules, subspace, path) in [
            ("nine repetition=off", placing, "placing-03.cursed"),
            ("twelve men=9 diagonals=off", placing, "placing-03.cursed"),
            ("nine men=5", placing, "nine_men=5/placing-03.cursed"),
            ("lasker", moving, "moving-4-3.plies"),
            ("lasker", placing, "lasker/placing-02-01.plies"),
            ("morabaraba", moving, "twelve/moving-4-3.plies"),
            ("morabaraba", placing, "morabaraba/placing-03.cursed"),
            (
                "lasker double-capture=on mill-protection=never flying=off",
                moving,
                "nine_flying=off_mill-protection=never/moving-4-3.plies",
            ),
        ] {
            let layout = Layout::new(RulesKey::of(&rules.parse().unwrap()));
            assert_eq!(layout.file(subspace, FileKind::Clocked).path(), Path::new(path));
            assert!(layout.with_same_moving_phase().contains(&layout));
        }
    }
}

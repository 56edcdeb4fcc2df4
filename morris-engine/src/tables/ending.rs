//! Questions about all the moving-phase positions of one material.

use std::cmp::Reverse;
use std::fmt;

use morris_core::internal::{MIN_MEN, State, bits, position_from};
use morris_core::{Position, Rules};
use rayon::prelude::*;

use super::error::TableError;
use super::format::index::{self, Slice};
use super::format::layout::{FileKind, Subspace};
use super::format::reader::TableFile;
use super::handle::Tables;
use super::lookup::set::TableSet;
use crate::Verdict;

/// Positions probed side by side.
const BATCH: usize = 1 << 15;

/// The positions with empty hands and given numbers of men, from [`Tables::ending`].
///
/// Each has White to move and a fresh draw clock. The work runs on rayon's current thread pool.
///
/// ```
/// use morris_core::Rules;
/// use morris_engine::tables::{Solver, Tables};
///
/// # let folder = tempfile::tempdir()?;
/// Solver::new(folder.path()).with_max_men(3).solve()?;
/// let tables = Tables::open(folder.path())?;
/// let three_against_three = tables.ending(Rules::default(), 3, 3).unwrap();
/// let (position, plies) = three_against_three.longest_win()?.unwrap();
/// assert_eq!(plies, 25);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Ending<'a> {
    tables: &'a Tables,
    set: &'a TableSet,
    rules: Rules,
    slice: Slice,
}

impl fmt::Debug for Ending<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut ending, Slice { mover, opponent }) = (f.debug_struct("Ending"), self.slice);
        ending.field("mover", &mover).field("opponent", &opponent).finish_non_exhaustive()
    }
}

impl Tables {
    /// The ending of `mover` men to move against `opponent`, if it is solved under these rules.
    pub fn ending(&self, rules: Rules, mover: u32, opponent: u32) -> Option<Ending<'_>> {
        let set = self.0.set(rules).filter(|set| set.serves(rules.draw_limit()))?;
        let is_solved = |mover, opponent| {
            let subspace = Subspace::Moving(Slice { mover, opponent });
            set.is_present(set.layout.file(subspace, FileKind::Wins))
        };
        let fits = [mover, opponent].iter().all(|men| (MIN_MEN..=rules.men()).contains(men));
        let slice = Slice { mover, opponent };
        (fits && is_solved(mover, opponent) && is_solved(opponent, mover)).then_some(Ending {
            tables: self,
            set,
            rules,
            slice,
        })
    }
}

impl<'a> Ending<'a> {
    /// Every position with its verdict, symmetric ones once, in constant memory.
    ///
    /// Those in which the mover is blocked are among them. The order may change between releases.
    pub fn positions(
        self,
    ) -> impl Iterator<Item = Result<(Position, Verdict), TableError>> + use<'a> {
        let mut states = distinct_states(self.slice);
        let next_batch = move || {
            let batch: Vec<State> = states.by_ref().take(BATCH).collect();
            (!batch.is_empty()).then(|| self.probe_all(&batch))
        };
        std::iter::from_fn(next_batch).flatten()
    }

    fn probe_all(&self, states: &[State]) -> Vec<Result<(Position, Verdict), TableError>> {
        let prober = || self.tables.0.prober(self.rules).expect("the set serves these rules");
        let probed = states.par_iter().map_init(prober, |prober, &state| {
            let verdict = prober.verdict(state, 0)?.ok_or_else(|| self.first_gap())?;
            Ok((self.position(state), verdict))
        });
        probed.collect()
    }

    /// Only a lost file of a smaller ending can leave a position of this one without a value.
    fn first_gap(&self) -> TableError {
        let path = self.set.gaps().first().map(|id| id.path()).unwrap_or_default();
        TableError::Missing(self.tables.dir().join(path))
    }

    /// Whether the tables know how many plies the wins take under the rules' draw limit.
    pub fn has_distances(&self) -> bool {
        self.set.is_present(self.set.layout.file(Subspace::Moving(self.slice), FileKind::Clocked))
            && [None, self.set.draw_limit].contains(&self.rules.draw_limit())
    }

    /// A win that takes the most plies to its next capture or the end, with those plies.
    ///
    /// Wins that the set's draw limit spoils have no distance, and do not count. It gives `None`
    /// if there is no other win, or if the tables lack [distances](Self::has_distances).
    pub fn longest_win(&self) -> Result<Option<(Position, u32)>, TableError> {
        let file = |kind| self.set.file(Subspace::Moving(self.slice), kind);
        let files = file(FileKind::Wins)?.zip(file(FileKind::Clocked)?);
        let Some((wins, distances)) = files.filter(|_| self.has_distances()) else {
            return Ok(None);
        };
        let reader = distances.open()?;
        let longest_in = |block| {
            let plies = reader.read_block(block)?.into_iter().fold(0, u8::max);
            Ok::<_, TableError>((plies, Reverse(block)))
        };
        let blocks = (0..distances.id.blocks()).into_par_iter();
        let (plies, Reverse(block)) =
            blocks.map(longest_in).try_reduce(Default::default, |a, b| Ok(a.max(b)))?;
        if plies == 0 {
            return Ok(None);
        }
        let nth = reader.read_block(block)?.iter().take_while(|&&other| other != plies).count();
        Ok(Some((self.position(self.nth_win(wins, block, nth)?), plies.into())))
    }

    fn nth_win(&self, wins: &TableFile, block: usize, nth: usize) -> Result<State, TableError> {
        let bytes = wins.open()?.read_block(block)?;
        let mut won = (0..8 * bytes.len()).filter(|bit| bytes[bit / 8] >> (bit % 8) & 1 != 0);
        let bit = won.nth(nth).ok_or_else(|| wins.damaged(block, "has too few wins"))?;
        let (index, class_bits) = (8 * bytes.len() * block + bit, 64 * self.slice.stride());
        let us = index::classes(self.slice.mover)[index / class_bits];
        let them = index::unrank(bits::ALL ^ us, self.slice.opponent, (index % class_bits) as u64);
        Ok(State::new(us, them, 0, 0))
    }

    fn position(&self, state: State) -> Position {
        position_from(state, self.rules, 0)
    }
}

/// Where symmetries keep the mover's men in place, the least image of the opponent's stands for all.
fn distinct_states(slice: Slice) -> impl Iterator<Item = State> {
    index::classes(slice.mover).iter().flat_map(move |&us| {
        let keeps_us = |&symmetry: &u8| bits::transform(us, symmetry) == us;
        let symmetries: Vec<u8> = (1..bits::SYMMETRIES).filter(keeps_us).collect();
        let is_least = move |&them: &u32| {
            symmetries.iter().all(|&symmetry| bits::transform(them, symmetry) >= them)
        };
        let opponents = index::subsets(bits::ALL ^ us, slice.opponent).filter(is_least);
        opponents.map(move |them| State::new(us, them, 0, 0))
    })
}

//! A record as a tree of moves, in which a position is named by the moves that lead to it.

use super::{EditError, Line, Ply, Record};
use crate::Move;

/// Where a ply stands: the ply and the variation of each branch taken, then its index in that line.
#[derive(Clone, Default)]
struct Address {
    branches: Vec<(usize, usize)>,
    index: usize,
}

impl Record {
    /// The plies that can follow `moves` from the start, in the main line or a variation, in the
    /// order in which they are written. Each move is given once.
    pub fn continuations(&self, moves: &[Move]) -> Vec<&Ply> {
        let mut plies: Vec<&Ply> = Vec::new();
        for (_, ply) in self.successors(&self.addresses(moves)) {
            if plies.iter().all(|known| known.played != ply.played) {
                plies.push(ply);
            }
        }
        plies
    }

    /// Adds `moves`, which run from the start, as a variation from where the record lacks them.
    ///
    /// The main line never changes. A variation that goes on from its end begins with its last
    /// move, as PGN has it, so a record with no move can have none.
    ///
    /// ```
    /// use morris_core::record::Record;
    ///
    /// let mut record: Record = "1. d6 f4 {usual} 2. d2 *".parse()?;
    /// record.add_line(&["d6".parse()?, "b4".parse()?])?;
    /// record.add_line(&["d6".parse()?, "b4".parse()?, "f4".parse()?])?;
    /// assert!(record.to_string().contains("1. d6 f4 {usual} (1... b4 2. f4) 2. d2 *"));
    /// assert_eq!(record.continuations(&["d6".parse()?]).len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_line(&mut self, moves: &[Move]) -> Result<(), EditError> {
        EditError::check_moves(self.start, moves)?;
        let (mut known, mut addresses) = (0, vec![Address::default()]);
        while let Some(&mv) = moves.get(known) {
            let next = self.addresses_after(&addresses, mv);
            if next.is_empty() {
                break;
            }
            (known, addresses) = (known + 1, next);
        }
        if known == moves.len() {
            return Ok(());
        }
        let is_open_end = |address: &&Address| {
            !address.branches.is_empty() && address.index == self.line(address).plies.len()
        };
        let address = addresses.iter().find(is_open_end).unwrap_or(&addresses[0]);
        let line = self.line_mut(address);
        if address.index < line.plies.len() {
            if address.branches.len() >= super::MAX_NESTING {
                return Err(EditError::TooDeep);
            }
            line.plies[address.index].variations.push(Line::from_moves(&moves[known..]));
        } else if address.branches.is_empty() {
            let last = line.plies.last_mut().ok_or(EditError::NoSuchPly(0))?;
            last.variations.push(Line::from_moves(&moves[known - 1..]));
        } else {
            line.plies.extend(moves[known..].iter().copied().map(Ply::new));
        }
        Ok(())
    }

    /// Removes the last of `moves` from the variations, with all that follows it, and tells whether
    /// it was there. The main line never changes.
    pub fn remove_line(&mut self, moves: &[Move]) -> bool {
        let mut removed = false;
        while let Some(mut end) =
            self.addresses(moves).into_iter().rfind(|end| !end.branches.is_empty())
        {
            let index = end.index - 1;
            let line = self.line_mut(&end);
            line.plies.truncate(index + 1);
            let mut alternatives = line.plies.pop().map(|ply| ply.variations).unwrap_or_default();
            if !alternatives.is_empty() {
                let first = alternatives.remove(0);
                line.append(first);
                line.plies[index].variations.extend(alternatives);
            } else if index == 0
                && let Some((ply, variation)) = end.branches.pop()
            {
                self.line_mut(&end).plies[ply].variations.remove(variation);
            }
            removed = true;
        }
        removed
    }

    /// The address after `moves`, in each line that holds them.
    fn addresses(&self, moves: &[Move]) -> Vec<Address> {
        moves.iter().fold(vec![Address::default()], |before, &mv| self.addresses_after(&before, mv))
    }

    fn addresses_after(&self, addresses: &[Address], mv: Move) -> Vec<Address> {
        let matching = self.successors(addresses).into_iter().filter(|(_, ply)| ply.played == mv);
        matching.map(|(address, _)| Address { index: address.index + 1, ..address }).collect()
    }

    /// The plies at `addresses`, and those that could be played in their place.
    fn successors(&self, addresses: &[Address]) -> Vec<(Address, &Ply)> {
        let mut found = Vec::new();
        let mut waiting: Vec<Address> = addresses.iter().rev().cloned().collect();
        while let Some(address) = waiting.pop() {
            let Some(ply) = self.line(&address).plies.get(address.index) else { continue };
            waiting.extend((0..ply.variations.len()).rev().map(|variation| Address {
                branches: [&address.branches[..], &[(address.index, variation)]].concat(),
                index: 0,
            }));
            found.push((address, ply));
        }
        found
    }

    fn line(&self, address: &Address) -> &Line {
        let branches = address.branches.iter();
        branches.fold(&self.main_line, |line, &(ply, branch)| &line.plies[ply].variations[branch])
    }

    fn line_mut(&mut self, address: &Address) -> &mut Line {
        address.branches.iter().fold(&mut self.main_line, |line, &(ply, branch)| {
            &mut line.plies[ply].variations[branch]
        })
    }
}

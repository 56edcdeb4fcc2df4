//! The networks that an engine has, and the choice among them.

use morris_core::internal::{RulesKey, state_of};
use morris_core::{Position, Rules};

use super::file::{NetworkError, NetworkFile};
use super::model::{Rows, SMALL};
use super::{Network, built_in};
use crate::eval::Handwritten;

/// The fewest men with which a larger game's network was measured to play better.
const FEWEST_MEN_FOR_NEAREST: u32 = 5;

/// The built-in networks, and those loaded on top of them.
#[derive(Default)]
pub struct NetworkSet {
    loaded: Vec<NetworkFile>,
}

impl NetworkSet {
    pub const BUILT_IN: &Self = &Self { loaded: Vec::new() };

    /// Tells the rules that the network learned.
    pub fn load(&mut self, bytes: &[u8]) -> Result<RulesKey, NetworkError> {
        let file = NetworkFile::read(bytes)?;
        let key = file.key;
        self.rows_of(&file).ok_or(NetworkError::MissingPatterns)?;
        // An older file for the same rules goes, unless it may lend its rows to another.
        let adds_nothing = |old: &NetworkFile| {
            old.rows().is_none()
                || file.rows().is_some() && old.rows_checksum() == file.rows_checksum()
        };
        self.loaded.retain(|old| old.key != key || !adds_nothing(old));
        self.loaded.push(file);
        Ok(key)
    }

    /// The newest first.
    fn files(&self) -> impl Iterator<Item = &NetworkFile> {
        self.loaded.iter().rev().chain(built_in::present().map(|file| -> &NetworkFile { file }))
    }

    /// The rows of a file's small network, which it may share with another.
    pub fn rows_of<'a>(&'a self, file: &'a NetworkFile) -> Option<&'a Rows<SMALL>> {
        let mut lenders =
            self.files().filter(|other| other.rows_checksum() == file.rows_checksum());
        file.rows().or_else(|| lenders.find_map(NetworkFile::rows))
    }

    pub(crate) fn network_for(&self, position: &Position) -> Option<Network<'_>> {
        let rules = position.rules();
        let file = nearest(self.files().map(|file| (file.key, file)), &rules)?;
        let model = file.model(self.rows_of(file)?);
        let is_for_these_rules = file.key == RulesKey::of(&rules) && rules.mill_return();
        let book = file.book().filter(|_| is_for_these_rules).map(|book| book.under(&rules));
        let handwritten = file.adds_handwritten().then(|| Handwritten::new(rules));
        let network = Network { model, rules, book, is_for_these_rules, handwritten };
        model.map.covers(state_of(position)).then_some(network)
    }
}

/// The first of the candidates whose rules are most like `rules`, if any is like enough.
pub(super) fn nearest<T>(
    candidates: impl Iterator<Item = (RulesKey, T)>,
    rules: &Rules,
) -> Option<T> {
    let wanted = RulesKey::of(rules).rules();
    let rated = candidates.filter_map(|(key, item)| Some((distance(key.rules(), wanted)?, item)));
    rated.min_by_key(|&(distance, _)| distance).map(|(_, item)| item)
}

/// How much the rules differ, or `None` where the hand-written evaluation does better.
fn distance(learned: Rules, played: Rules) -> Option<u32> {
    let same_game = learned.diagonals() == played.diagonals()
        && learned.moves_while_placing() == played.moves_while_placing();
    let enough_men = played.men() >= learned.men().min(FEWEST_MEN_FOR_NEAREST);
    let differences = [
        (learned.flying() != played.flying(), 8),
        (learned.men() != played.men(), 4),
        (learned.full_board_draws() != played.full_board_draws(), 2),
        (learned.double_capture() != played.double_capture(), 1),
        (learned.mill_protection() != played.mill_protection(), 1),
    ];
    (same_game && enough_men)
        .then(|| differences.iter().map(|&(differs, cost)| u32::from(differs) * cost).sum())
}

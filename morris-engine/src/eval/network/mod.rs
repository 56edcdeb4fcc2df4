//! The evaluation learned from the solved game. `tools/train` makes its files.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub mod book;
mod built_in;
pub mod file;
pub mod inputs;
pub mod model;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
pub mod scoring;
mod set;
#[cfg(target_arch = "wasm32")]
mod simd128;
#[cfg(test)]
mod tests;

use morris_core::Rules;
use morris_core::internal::cpu::{Avx2, Cpu, Portable};
use morris_core::internal::{RulesKey, State};

pub use built_in::{files_for, install, missing_files};
pub use set::NetworkSet;

use super::{Evaluator, Handwritten, StaticEval};
use book::Book;
use inputs::StageMap;
use model::Model;

/// A network at work under some rules, which need not be those that it learned.
#[derive(Clone, Copy)]
pub(crate) struct Network<'a> {
    model: Model<'a>,
    rules: Rules,
    /// Only where the network learned these very rules.
    book: Option<Book<'a>>,
    pub is_for_these_rules: bool,
    /// For a small network that is no better than this alone, but errs elsewhere.
    handwritten: Option<Handwritten>,
}

impl<'a> Network<'a> {
    /// The faster evaluator for the standard game, if this is that.
    pub fn standard(self) -> Option<StandardNetwork<'a>> {
        let is_standard = RulesKey::of(&self.rules) == RulesKey::STANDARD;
        let is_plain = self.is_for_these_rules && self.handwritten.is_none();
        (is_standard && is_plain).then_some(StandardNetwork(self.model))
    }

    /// The small network alone, by which the ladder's steps were spaced.
    pub fn small(self) -> Self {
        Self { model: Model { large: None, ..self.model }, book: None, ..self }
    }

    /// If not, a draw limit may spoil the book's wins.
    pub fn book_counts_draw_limits(&self) -> bool {
        self.book.is_some_and(|book| book.counts_limits_of(&self.rules))
    }

    /// The most men placed in a position of the opening book, if there is one.
    pub fn book_placements(&self) -> Option<u32> {
        self.book.map(Book::placements)
    }

    /// Whether the mover wins, if the opening book knows.
    pub fn book_wins(&self, state: State) -> Option<bool> {
        self.book?.wins(state, &|state| self.win_logit(state))
    }

    /// Whether the mover loses. The book knows that for one ply less.
    pub fn book_loses(&self, state: State) -> Option<bool> {
        self.book?.loses(state, &|state| self.win_logit(state))
    }

    fn win_logit(&self, state: State) -> i32 {
        let outputs = match Avx2::detect() {
            Some(cpu) => cpu.run(
                #[inline(always)]
                || self.model.outputs(cpu, state),
            ),
            None => Portable.run(
                #[inline(always)]
                || self.model.outputs(Portable, state),
            ),
        };
        outputs[scoring::WIN]
    }
}

impl Evaluator for Network<'_> {
    const IS_LEARNED: bool = true;

    #[inline(always)]
    fn rules(&self) -> &Rules {
        &self.rules
    }

    #[inline(always)]
    fn judge<C: Cpu>(&self, cpu: C, state: State) -> StaticEval {
        let learned = scoring::static_eval(self.model.outputs(cpu, state), state, self.rules.men());
        let (Some(handwritten), None) = (&self.handwritten, self.model.large) else {
            return learned;
        };
        let sum = handwritten.judge(cpu, state).score + learned.score / 2;
        StaticEval { score: sum.clamp(-StaticEval::MOST_SCORE, StaticEval::MOST_SCORE), ..learned }
    }
}

/// Its rules are a constant, so the compiler folds their switches out of the search.
#[derive(Clone, Copy)]
pub(crate) struct StandardNetwork<'a>(Model<'a>);

impl Evaluator for StandardNetwork<'_> {
    const IS_LEARNED: bool = true;

    #[inline(always)]
    fn rules(&self) -> &Rules {
        const { &RulesKey::STANDARD.rules() }
    }

    #[inline(always)]
    fn judge<C: Cpu>(&self, cpu: C, state: State) -> StaticEval {
        let model = Model { map: StageMap::new(self.rules()), ..self.0 };
        scoring::static_eval(model.outputs(cpu, state), state, self.rules().men())
    }
}

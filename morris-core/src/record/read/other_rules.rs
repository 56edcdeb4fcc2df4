//! Finds the rules under which a failed game would have been legal.

use super::header::TagSection;
use super::movetext::LineBuilder;
use super::token::{Token, TokenKind};
use crate::record::problems::Warnings;
use crate::{MillProtection, Rules, Variant};

/// More than any game needs to show its rules.
const MOST_TOKENS: usize = 4096;

/// The main line as it was written, whether or not it is legal.
#[derive(Default)]
pub(super) struct WrittenMoves(Vec<TokenKind>);

impl WrittenMoves {
    pub fn push(&mut self, kind: &TokenKind) {
        use TokenKind::{Cross, Dash, Garbled, LooseDash, Move, Number, NumericMove};
        let is_main_line = matches!(
            kind,
            Move(_) | NumericMove(_) | Dash | LooseDash | Cross | Number(_) | Garbled
        );
        if is_main_line && self.0.len() < MOST_TOKENS {
            self.0.push(kind.clone());
        }
    }

    /// The first plain variant, or else the first change of one rule of `tried`, that allows it.
    pub fn rules_that_fit(&self, header: &TagSection, tried: Rules) -> Option<Rules> {
        let changes = [
            tried.with_double_capture(!tried.double_capture()),
            tried.with_diagonals(!tried.diagonals()),
            tried.with_flying(true),
            tried.with_mill_protection(MillProtection::Never),
            tried.with_mill_protection(MillProtection::Always),
            tried.with_mill_return(true),
        ];
        let (variants, own) = (Variant::all().map(Rules::new), Rules::new(tried.variant()));
        let candidates = [own].into_iter().chain(variants).chain(changes);
        candidates.filter(|&rules| rules != tried).find(|&rules| self.are_legal(header, rules))
    }

    fn are_legal(&self, header: &TagSection, rules: Rules) -> bool {
        let mut warnings = Warnings::default();
        let Ok(opening) = header.opening(rules, &mut warnings) else { return false };
        let mut line = LineBuilder::new(*opening.position());
        let mut tokens =
            self.0.iter().cloned().map(|kind| Token { kind, line: 0, text: String::new() });
        tokens.all(|token| line.feed(&token, &mut warnings).is_ok()) && line.judge().is_ok()
    }
}

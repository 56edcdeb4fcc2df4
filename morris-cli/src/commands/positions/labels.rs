//! A position with the exact values of its moves, as a row of a suite.

use morris_core::internal::RulesKey;
use morris_core::{Move, Position, Rules};
use morris_engine::{Value, Verdict};

use crate::output::spaced;

pub struct LabelledPosition {
    pub position: Position,
    pub value: Value,
    /// Every legal move, the best first.
    ranked: Vec<(Move, Verdict)>,
}

impl LabelledPosition {
    /// Takes the value from the best move, and gives `None` if there is no move.
    pub fn new(position: Position, ranked: Vec<(Move, Verdict)>) -> Option<Self> {
        Some(Self::with_value(position, ranked.first()?.1.value(), ranked))
    }

    pub fn with_value(position: Position, value: Value, ranked: Vec<(Move, Verdict)>) -> Self {
        Self { position, value, ranked }
    }

    pub fn keeping_moves(&self) -> impl Iterator<Item = Move> {
        let keeping = self.ranked.iter().take_while(|(_, verdict)| verdict.value() == self.value);
        keeping.map(|&(mv, _)| mv)
    }

    /// Whether at least half the moves give up the value.
    pub fn is_critical(&self) -> bool {
        !self.ranked.is_empty() && 2 * self.keeping_moves().count() <= self.ranked.len()
    }

    /// Whether the value or the moves that keep it would be others without the draw limit.
    pub fn depends_on_draw_limit(&self) -> bool {
        let has_move = |value| self.ranked.iter().any(|(_, verdict)| verdict.value() == value);
        match self.value {
            Value::Win => has_move(Value::CursedWin),
            Value::Draw => has_move(Value::BlessedLoss),
            Value::CursedWin | Value::BlessedLoss => true,
            Value::Loss => false,
        }
    }
}

/// The columns after the four that every suite has.
pub struct ExtraColumns {
    move_values: bool,
    /// Named unless standard, so that `suite` cannot grade under the wrong ones.
    rules: Option<Rules>,
}

impl ExtraColumns {
    pub fn new(rules: Rules, move_values: bool) -> Self {
        Self { move_values, rules: (RulesKey::of(&rules) != RulesKey::STANDARD).then_some(rules) }
    }

    pub fn header(&self) -> String {
        let mut names = vec!["fen", "phase", "value", "keeping_moves"];
        names.extend(self.move_values.then_some("move_values"));
        names.extend(self.rules.map(|_| "rules"));
        names.join("\t")
    }

    pub fn row(&self, labelled: &LabelledPosition) -> String {
        let position = labelled.position;
        let values = labelled.ranked.iter().map(|(mv, verdict)| match verdict.plies() {
            Some(plies) => format!("{mv}:{}:{plies}", verdict.value()),
            None => format!("{mv}:{}", verdict.value()),
        });
        let mut cells = vec![
            position.to_string(),
            position.phase(position.side_to_move()).to_string(),
            labelled.value.to_string(),
            spaced(labelled.keeping_moves()),
        ];
        cells.extend(self.move_values.then(|| spaced(values)));
        cells.extend(self.rules.map(|rules| rules.to_string()));
        cells.join("\t")
    }
}

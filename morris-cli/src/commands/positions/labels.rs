//! A position with the exact values of its moves, as a row of a suite.

use morris_core::{Move, Position};
use morris_engine::{Value, Verdict};

use crate::output::spaced;

pub struct LabelledPosition {
    pub position: Position,
    /// Every legal move, the best first. Never empty.
    ranked: Vec<(Move, Verdict)>,
}

pub fn header(with_move_values: bool) -> String {
    let last = if with_move_values { "\tmove_values" } else { "" };
    format!("fen\tphase\tvalue\tkeeping_moves{last}")
}

impl LabelledPosition {
    pub fn new(position: Position, ranked: Vec<(Move, Verdict)>) -> Option<Self> {
        (!ranked.is_empty()).then_some(Self { position, ranked })
    }

    fn value(&self) -> Value {
        self.ranked[0].1.value()
    }

    pub fn keeping_moves(&self) -> impl Iterator<Item = Move> {
        let keeping = self.ranked.iter().take_while(|(_, verdict)| verdict.value() == self.value());
        keeping.map(|&(mv, _)| mv)
    }

    /// Whether at least half the moves give up the value.
    pub fn is_critical(&self) -> bool {
        2 * self.keeping_moves().count() <= self.ranked.len()
    }

    /// Whether the value or the moves that keep it would be others without the draw limit.
    pub fn depends_on_draw_limit(&self) -> bool {
        let has_move = |value| self.ranked.iter().any(|(_, verdict)| verdict.value() == value);
        match self.value() {
            Value::Win => has_move(Value::CursedWin),
            Value::Draw => has_move(Value::BlessedLoss),
            Value::CursedWin | Value::BlessedLoss => true,
            Value::Loss => false,
        }
    }

    pub fn row(&self, with_move_values: bool) -> String {
        let position = self.position;
        let (phase, keeping) = (position.phase(position.side_to_move()), self.keeping_moves());
        let row = format!("{position}\t{phase}\t{}\t{}", self.value(), spaced(keeping));
        if !with_move_values {
            return row;
        }
        let values = self.ranked.iter().map(|(mv, verdict)| match verdict.plies() {
            Some(plies) => format!("{mv}:{}:{plies}", verdict.value()),
            None => format!("{mv}:{}", verdict.value()),
        });
        format!("{row}\t{}", spaced(values))
    }
}

//! What the tables tell a search: the order of merit at the root, and values in the tree.

use std::cmp::Reverse;
use std::sync::OnceLock;

use morris_core::internal::{State, state_of};
use morris_core::{Game, Move, Moves, Position};

use super::Timer;
use super::root::RootMove;
pub use crate::tables::Tables;
use crate::tables::{self, TableError};
use crate::{Control, Value, Verdict};

/// What a move gains, against the search's scores, if every reply to it loses.
const TRAP_BONUS: i32 = 150;

pub struct Oracle<'a> {
    tables: Option<&'a Tables>,
    root: Position,
    /// With the root ranked, the search only chooses among equals, which exact values cannot do.
    root_is_ranked: bool,
    error: OnceLock<String>,
}

impl<'a> Oracle<'a> {
    pub fn new(tables: Option<&'a Tables>, root: Position) -> Self {
        let tables = tables.filter(|tables| tables.prober(&root).is_some());
        Self { tables, root, root_is_ranked: false, error: OnceLock::new() }
    }

    pub fn error(&self) -> Option<String> {
        self.error.get().cloned()
    }

    fn noting_errors<T>(&self, answer: Result<Option<T>, TableError>) -> Option<T> {
        answer.unwrap_or_else(|error| {
            self.error.get_or_init(|| error.to_string());
            None
        })
    }

    /// Whether [`probe`](Self::probe) can answer at all. After an error the search goes it alone.
    #[inline(always)]
    pub fn probes_in_tree(&self) -> bool {
        self.tables.is_some() && !self.root_is_ranked && self.error.get().is_none()
    }

    /// The value of a position with a fresh draw clock.
    pub fn probe(&self, state: State) -> Option<Value> {
        let verdict = self.tables?.prober(&self.root)?.verdict(state, 0);
        self.noting_errors(verdict).map(Verdict::value)
    }

    /// Sorts the moves into tiers of equal merit, if the tables know them all.
    pub fn rank(
        &mut self,
        game: &Game,
        moves: &mut [RootMove],
        mut timer: Timer,
        control: &Control,
    ) {
        let Some(ranked) =
            self.tables.and_then(|tables| self.noting_errors(tables.rank_moves(&self.root)))
        else {
            return;
        };
        self.root_is_ranked = true;
        let mut repetitions = Repetitions::new(game);
        for root in moves.iter_mut() {
            let verdict =
                ranked.iter().find(|(mv, _)| *mv == root.mv()).map(|&(_, verdict)| verdict);
            root.verdict = verdict.map(|verdict| repetitions.correct(root.mv(), verdict));
        }
        let merit = |root: &RootMove| root.verdict.map(tables::merit);
        moves.sort_by_key(|root| Reverse(merit(root)));
        for (tier, equals) in moves.chunk_by_mut(|a, b| merit(a) == merit(b)).enumerate() {
            equals.iter_mut().for_each(|root| root.tier = tier);
        }

        let equals = moves.partition_point(|root| root.tier == 0);
        let is_drawn =
            moves[0].verdict.is_some_and(|best| !matches!(best.value, Value::Win | Value::Loss));
        if is_drawn && equals > 1 {
            for root in &mut moves[..equals] {
                if control.is_stopped() || timer.must_stop(control) {
                    break;
                }
                root.bias += self.trap_bonus(root.mv()).unwrap_or(0);
            }
        }
    }

    /// Grows with the share of the replies to `mv` that lose.
    fn trap_bonus(&self, mv: Move) -> Option<i32> {
        let mut prober = self.tables?.prober(&self.root)?;
        let after = self.root.after_unchecked(mv);
        let (replies, mut losing) = (after.legal_moves(), 0);
        for &reply in &replies {
            losing += i32::from(self.noting_errors(prober.wins(state_of(&after).after(reply)))?);
        }
        (TRAP_BONUS * losing).checked_div(replies.len() as i32)
    }
}

/// The tables ignore the game's history, in which a position may already have stood twice.
struct Repetitions(Game);

impl Repetitions {
    fn new(game: &Game) -> Self {
        Self(game.clone())
    }

    /// A draw in place of a win that lets a position repeat, or of a loss that repeats one.
    fn correct(&mut self, mv: Move, verdict: Verdict) -> Verdict {
        let drawn = match verdict.value {
            _ if !self.0.rules().repetition() => false,
            Value::Draw => false,
            Value::Win | Value::CursedWin => self.repeats_after(mv, true),
            Value::Loss | Value::BlessedLoss => self.repeats_after(mv, false),
        };
        if drawn { Verdict { value: Value::Draw, plies: None, ..verdict } } else { verdict }
    }

    fn repeats_after(&mut self, mv: Move, or_after_a_reply: bool) -> bool {
        if mv.is_capture() || self.0.play_past_draw(mv).is_err() {
            return false;
        }
        let replies =
            if or_after_a_reply { self.0.position().legal_moves() } else { Moves::default() };
        let repeats = self.0.occurrences() >= 3
            || replies.iter().any(|&reply| self.repeats_after(reply, false));
        self.0.undo();
        repeats
    }
}

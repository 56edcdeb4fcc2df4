//! How a game stands, and what that rests on.

use std::fmt;

use morris_core::internal::RulesKey;
use morris_core::{Color, Rules};

use super::{Words, paragraph};
use crate::review::outlook::BETTER;
use crate::review::{Assessment, Basis, BestLine, Limitation, MoveValue, WhiteScore};
use crate::{Score, Source, Value, Verdict};

pub(super) const ESTIMATE: &str = "the computer's estimate, from looking some moves ahead";
pub(super) const SEEN_TO_THE_END: &str = "The computer has looked ahead to the end of the game.";

impl Words {
    /// A verdict for `mover`, as in `White wins with best play`.
    pub fn verdict(self, verdict: Verdict, mover: Color) -> String {
        let winner = self.side(if verdict.value > Value::Draw { mover } else { !mover });
        if !verdict.is_proven() {
            return format!("{winner} wins, unless a repetition draws first");
        }
        match (verdict.value, verdict.plies.map(|plies| plies.div_ceil(2))) {
            (Value::Draw, _) => "A draw with best play".into(),
            (Value::CursedWin | Value::BlessedLoss, _) => {
                format!("A draw: {winner} needs more moves to win than the rules allow")
            }
            (_, None) => format!("{winner} wins with best play"),
            (_, Some(0)) => format!("{winner} has won"),
            (_, Some(1)) => format!("{winner} wins, with a capture or the end one move away"),
            (_, Some(moves)) => {
                format!("{winner} wins, with a capture or the end {moves} moves away")
            }
        }
    }

    /// What a move of `mover` is worth. Moves that are alike get the same words.
    pub fn move_value(self, value: &MoveValue, mover: Color) -> String {
        let (verdict, side) = (value.verdict(), self.side(mover));
        if let Some(reply) = value.trap() {
            return format!("A draw, with a trap: the natural reply {reply} loses");
        }
        match verdict.value() {
            Value::Win if value.makes_progress() => {
                format!("Makes progress: {}", self.verdict(verdict, mover))
            }
            Value::Win if verdict.plies().is_none() => {
                format!("Still wins for {side}, but the way to the win is not known")
            }
            Value::Win => format!("Still wins for {side}, but makes no progress"),
            Value::Loss => format!("Loses for {side}"),
            _ => self.verdict(verdict, mover),
        }
    }

    /// How the game stands after one of a position's best lines.
    pub fn line(self, assessment: &Assessment, line: &BestLine) -> String {
        let outlook = assessment.outlook_after(line);
        let mover = assessment.position().side_to_move();
        let sees_end = !matches!(line.score().for_side(mover), Score::Estimate(_));
        match line.verdict() {
            Some(verdict) if !sees_end || !verdict.is_proven() => self.verdict(verdict, mover),
            _ => self.standing(mover, line.score(), outlook.result(), outlook.source().is_some()),
        }
    }

    /// `result` is that of `side`.
    pub(crate) fn standing(
        self,
        side: Color,
        score: WhiteScore,
        result: Value,
        is_certain: bool,
    ) -> String {
        if result == Value::Draw {
            let lead = score.for_side(side).as_number();
            let leader = self.side(if lead > 0 { side } else { !side });
            return if is_certain {
                self.verdict(Verdict::DRAW, side)
            } else if lead.unsigned_abs() >= BETTER {
                format!("{leader} is better")
            } else {
                "The game is even".into()
            };
        }
        let winning_side = if result == Value::Win { side } else { !side };
        let winner = self.side(winning_side);
        match score.for_side(winning_side) {
            Score::Win(0) => format!("{winner} has won"),
            Score::Win(1 | 2) => format!("{winner} wins in one move"),
            Score::Win(plies) => format!("{winner} wins in {} moves", plies.div_ceil(2)),
            _ if is_certain => format!("{winner} wins with best play"),
            _ => format!("{winner} seems to be winning"),
        }
    }

    /// What the best lines of a position rest on.
    pub fn lines_basis(self, assessment: &Assessment) -> String {
        let is_forced =
            |line: &&BestLine| line.known().is_some_and(|it| it.source() == Source::ForcedEnd);
        let (lines, basis) = (assessment.lines(), assessment.basis());
        match lines.iter().filter(is_forced).count() {
            forced if forced == 0 || basis.positions_from_search() == 0 => basis.to_string(),
            forced if forced == lines.len() => SEEN_TO_THE_END.into(),
            _ => format!("A win in a given number of moves is certain. The rest is {ESTIMATE}."),
        }
    }

    /// Why the moves of a position have no exact values.
    pub fn why_no_values(self, basis: &Basis, rules: Rules) -> String {
        let cause = basis.limitations().first().map(|why| self.limitation(why));
        let remedy = if !RulesKey::covers(&rules) {
            "A game with mill-return=off or an endgame-draw-limit cannot be solved."
        } else if basis.limitations().contains(&Limitation::ImpossibleHands) {
            ""
        } else if rules == Rules::default() {
            "The command morris solve works out every position that a game can reach."
        } else {
            "Given these rules, morris solve works out every position that a game can reach."
        };
        paragraph([
            "the exact values are not known here.".into(),
            cause.unwrap_or_default(),
            remedy.into(),
        ])
    }

    /// A sentence on why values are not exact. Having no tables is too usual to need one.
    pub(super) fn limitation(self, limitation: &Limitation) -> String {
        String::from(match limitation {
            Limitation::NoTables => "",
            Limitation::OtherRules => "The solved game on this computer has other rules.",
            Limitation::OtherDrawLimit => {
                "The solved game on this computer has another limit on turns without a capture."
            }
            Limitation::PartialTables => "Only a part of the game is solved on this computer.",
            Limitation::ImpossibleHands => {
                "No game leaves the two sides with these men in hand, so that case is not solved."
            }
            Limitation::DamagedTables => "A file of the solved game is damaged.",
            Limitation::ValuesOnly => {
                "A win shown here may take more turns than a draw rule allows, and the way to it is not \
                 known."
            }
            Limitation::UnsettledRepetition => {
                "It is not settled whether a repetition draws the game."
            }
            Limitation::UnlearnedRules => {
                "The computer has not studied these rules, so it errs more often."
            }
            Limitation::UnlearnedSetUp => {
                "The computer has not studied set-ups like this one, so it errs more often."
            }
            Limitation::Other(clause) => return format!("Note that {clause}."),
        })
    }
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let solved = self.positions_from_tables().saturating_add(self.positions_from_book());
        let judge = self.evaluation.as_ref().map(|it| format!("The search judged by {it}."));
        let summary = match (solved, self.positions_from_search()) {
            (0, 0) => "No position needed judging.".into(),
            (_, 0) if self.is_exact() => "Exact values, from the solved game.".into(),
            (_, 0) => "Values from the solved game.".into(),
            (0, _) => format!("This is {ESTIMATE}."),
            (_, estimated) => format!(
                "Values from the solved game in {solved} of {} positions. The rest is {ESTIMATE}.",
                solved.saturating_add(estimated)
            ),
        };
        if let ([Limitation::Other(clause)], 0) = (self.limitations(), self.positions_from_search())
        {
            return f.pad(&format!("Values from the solved game, but {clause}."));
        }
        let reasons = self.limitations().iter().map(|why| Words::default().limitation(why));
        f.pad(&paragraph([summary].into_iter().chain(judge).chain(reasons)))
    }
}

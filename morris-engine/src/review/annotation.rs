//! A review as notes in a record.

use morris_core::Move;
use morris_core::record::{EditError, Line, Ply, Record};

use super::game_review::Review;
use super::judgement::Severity;
use super::white_score::WhiteScore;
use crate::Verdict;

const LINE_PLIES: usize = 8;
const BASIS_TAG: &str = "AnalysisBasis";
const BETTER: &str = ", better ";
const DECIDED: &str = "this decided the game";
const NOTE_SEPARATOR: &str = "; ";

impl Review {
    /// Gives each move of `record` its score, each mistake its mark and a better line, and the
    /// record the tag `AnalysisBasis`. The notes of an earlier review go, and all others stay.
    ///
    /// It fails, and changes nothing, if the record does not hold the moves that were reviewed.
    pub fn annotate(&self, record: &mut Record) -> Result<(), EditError> {
        let game = record.to_game();
        let is_shared = |ply: &usize| {
            game.positions().get(*ply..ply + 2).is_some_and(|pair| {
                pair.iter().eq(self.positions()[*ply..ply + 2].iter().map(|known| known.position()))
            })
        };
        if let Some(ply) = (0..self.moves().len()).find(|ply| !is_shared(ply)) {
            return Err(EditError::NoSuchPly(ply));
        }
        if record.tag("Annotator").is_none() {
            record.set_tag("Annotator", concat!("Morris ", env!("CARGO_PKG_VERSION")))?;
        }
        record.set_tag(BASIS_TAG, &self.basis().to_string())?;
        let deciding_move = self.deciding_move(record.result());
        for (ply, judgement) in self.moves().iter().enumerate() {
            remove_review_notes(record, ply)?;
            let mut notes = Vec::from_iter(judgement.verdict().map(|verdict| verdict.to_string()));
            if let Some(mistake) = judgement.mistake() {
                notes.push(format!("{}{BETTER}{}", mistake.severity(), mistake.better()));
                record.add_nag(ply, mistake.severity().nag())?;
                record
                    .add_variation(ply, &mistake.line()[..mistake.line().len().min(LINE_PLIES)])?;
            }
            notes.extend((deciding_move == Some(ply)).then(|| DECIDED.into()));
            let score = self.positions()[ply + 1].score();
            record.add_comment(ply, &format!("[%eval {score}] {}", notes.join(NOTE_SEPARATOR)))?;
        }
        Ok(())
    }
}

/// A review's comment names the mark and the variation that came with it.
fn remove_review_notes(record: &mut Record, ply: usize) -> Result<(), EditError> {
    let mut mistakes = Vec::new();
    record.retain_comments(ply, |comment| {
        read_review_comment(comment).map(|mistake| mistakes.extend(mistake)).is_none()
    })?;
    for (severity, better) in mistakes {
        record.retain_nags(ply, |nag| nag != severity.nag())?;
        let variations = record.main_line().plies()[ply].variations();
        let added = variations.iter().rposition(|line| is_bare_line_of(line, better));
        let mut indices = 0..;
        record.retain_variations(ply, |_| indices.next() != added)?;
    }
    Ok(())
}

/// `None` unless the whole comment is a review's. Then it gives the mistake that it names, if any.
fn read_review_comment(comment: &str) -> Option<Option<(Severity, Move)>> {
    let (score, notes) = comment.strip_prefix("[%eval ")?.split_once(']')?;
    score.parse::<WhiteScore>().ok()?;
    let mut mistake = None;
    for note in notes.trim().split(NOTE_SEPARATOR) {
        if let Some((severity, better)) = note.split_once(BETTER) {
            mistake = Some((severity.parse().ok()?, better.parse().ok()?));
        } else if !["", DECIDED].contains(&note) {
            note.parse::<Verdict>().ok()?;
        }
    }
    Some(mistake)
}

/// A line to which somebody has added is no longer the review's.
fn is_bare_line_of(line: &Line, first: Move) -> bool {
    let is_bare = |ply: &Ply| {
        ply.nags().is_empty() && ply.comments().is_empty() && ply.variations().is_empty()
    };
    line.moves().next() == Some(first)
        && line.plies().len() <= LINE_PLIES
        && line.introduction().is_empty()
        && line.plies().iter().all(is_bare)
}

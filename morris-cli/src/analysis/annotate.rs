//! An analysis as notes in a record.

use morris_core::record::{EditError, Record};

use super::Analysis;

const LINE_PLIES: usize = 8;

/// Adds to the notes that `record` has: a score for each move, and a better line for each mistake.
pub fn annotate(record: &mut Record, analysis: &Analysis) -> Result<(), EditError> {
    if record.tag("Annotator").is_none() {
        record.set_tag("Annotator", concat!("Morris ", env!("CARGO_PKG_VERSION")))?;
    }
    for (ply, judgement) in analysis.moves.iter().enumerate() {
        let mut notes = Vec::new();
        notes.extend(judgement.exact.map(|exact| exact.to_string()));
        if let Some(fault) = &judgement.fault {
            notes.push(format!("{}, better {}", fault.severity.name(), fault.better));
            record.add_nag(ply, fault.severity.nag())?;
            record.add_variation(ply, &fault.line[..fault.line.len().min(LINE_PLIES)])?;
        }
        notes.extend(judgement.decisive.then(|| "this decided the game".into()));
        let score = analysis.positions[ply + 1].score;
        record.add_comment(ply, &format!("[%eval {score}] {}", notes.join("; ")))?;
    }
    Ok(())
}

//! The parts of a review as plain text. Each is whole lines.

use morris_core::Color;
use morris_core::record::GameResult;

use super::{Words, line_start};
use crate::Verdict;
use crate::review::{Assessment, Review, Severity, WhiteScore};

impl Words {
    /// The best lines of a position, numbered from 1.
    pub fn best_lines(self, assessment: &Assessment) -> String {
        let position = assessment.position();
        let mut text = String::new();
        for (number, line) in (1..).zip(assessment.lines()) {
            let (worth, score) = (self.line(assessment, line), self.score(line.score()));
            let moves = line_start(position, line.moves());
            text += &format!("{number:>3})  {worth} ({score})\n      {moves}\n");
        }
        text
    }

    /// A table of the marked moves and of those that the tables judged, or of `all_moves`.
    pub fn move_table(self, review: &Review, all_moves: bool) -> String {
        let moves = review.moves();
        let is_listed = |&ply: &usize| {
            let is_from_tables = review.positions()[ply].basis().positions_from_tables() > 0;
            all_moves || moves[ply].mistake().is_some() || is_from_tables
        };
        let listed: Vec<usize> = (0..moves.len()).filter(is_listed).collect();
        if listed.is_empty() {
            return String::new();
        }
        let verdicts: Vec<Verdict> =
            listed.iter().filter_map(|&ply| moves[ply].verdict()).collect();
        let mut text = String::new();
        if verdicts.iter().any(|verdict| verdict.plies().is_some()) {
            text += "The number in a value counts the turns to the next capture or the end.\n";
        }
        let exact = if verdicts.is_empty() { "" } else { "  Exact value" };
        text += &format!("{:<14}For {}{exact}\n", "Move", self.side(Color::White));
        for ply in listed {
            text += &format!("{}\n", self.move_row(review, ply).trim_end());
        }
        text + "\n"
    }

    /// Each side's marks, and what decided a game that stands at `result`.
    pub fn findings(self, review: &Review, result: GameResult) -> String {
        let mut text = String::new();
        for side in [Color::White, Color::Black] {
            text += &format!("{}: {}\n", self.side(side), count_marks(review, side));
        }
        let sentence = match review.deciding_move(result) {
            Some(ply) => {
                text += &format!("Decided by {}\n", review.marked_move(ply));
                review.explain(ply)
            }
            None => self.conclusion(review, result),
        };
        text + &sentence.unwrap_or_default() + "\n"
    }

    fn score(self, score: WhiteScore) -> String {
        format!("{score} for {}", self.side(Color::White))
    }

    fn move_row(self, review: &Review, ply: usize) -> String {
        let (judgement, before) = (&review.moves()[ply], review.positions()[ply].position());
        let for_mover = |verdict| format!("{verdict} for {}", self.side(before.side_to_move()));
        let score = review.positions()[ply + 1].score();
        let mut row = format!("{:<17}{score:>6}  ", review.marked_move(ply));
        if let Some(verdict) = judgement.verdict() {
            row += &format!("{:<17}  ", for_mover(verdict));
        }
        if let Some(mistake) = judgement.mistake() {
            let worth = mistake.verdict().map_or(self.score(mistake.score()), for_mover);
            row += &format!("{}, better {} ({worth})", mistake.severity(), mistake.better());
            let line = mistake.line();
            if line.len() > 1 {
                row += &format!(": {}", line_start(before, line));
            }
        }
        if ply < review.opening_plies() {
            row += "imposed opening";
        }
        row
    }
}

fn count_marks(review: &Review, side: Color) -> String {
    let count = |(severity, plural)| {
        let is_counted = |&ply: &usize| {
            review.mover(ply) == side
                && review.moves()[ply].mistake().is_some_and(|it| it.severity() == severity)
        };
        match (0..review.moves().len()).filter(is_counted).count() {
            1 => format!("1 {severity}"),
            count => format!("{count} {plural}"),
        }
    };
    let marks = [
        (Severity::Blunder, "blunders"),
        (Severity::Mistake, "mistakes"),
        (Severity::Inaccuracy, "inaccuracies"),
    ];
    marks.map(count).join(", ")
}

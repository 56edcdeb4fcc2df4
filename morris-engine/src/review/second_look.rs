//! The position after a move is searched one ply deeper than the move was. So where the two scores
//! disagree, the later one is believed.

use morris_core::{Game, Move};

use super::analyst::{Analyst, score_within};
use super::assessment::{Assessment, BestLine};
use super::outlook::SURPRISE;
use super::white_score::WhiteScore;
use crate::{Control, Known, Source, Value};

impl Assessment {
    /// Whether `played` turned out better than the best move, or was the best and turned out worse.
    pub(super) fn is_surprised_by(&self, played: Move, later: &Self) -> bool {
        let gain = self.score.gain(later.score, self.position.side_to_move());
        let was_best = self.lines.first().is_some_and(|best| best.first_move() == played);
        // The book may know a position and not which move keeps its value.
        let is_book = self.known.is_some_and(|known| known.source() == Source::Book);
        let is_settled = !self.ranking.is_empty() || self.is_certain() && !is_book;
        !is_settled && (gain >= SURPRISE || was_best && gain <= -SURPRISE)
    }

    /// Adds the lines of other moves, up to `count` in all. None scores more than the one before.
    pub(super) fn append_lines(&mut self, lines: Vec<BestLine>, count: usize) {
        for mut line in lines {
            let is_new = self.lines.iter().all(|other| other.first_move() != line.first_move());
            if let Some(last) = self.lines.last()
                && self.mover_score(line.score) > self.mover_score(last.score)
            {
                line.score = last.score;
            }
            if is_new && self.lines.len() < count {
                self.lines.push(line);
            }
        }
    }
}

impl Analyst<'_> {
    /// `earlier`, revised by what came of its move `played`. There is none if `control` was stopped.
    pub(super) fn second_look(
        &mut self,
        game: &Game,
        earlier: &Assessment,
        played: Move,
        later: &Assessment,
        control: &Control,
    ) -> Option<Assessment> {
        let sequel = later.lines.first().map_or(&[][..], BestLine::moves);
        let mut lines = vec![BestLine {
            score: later.score.one_ply_earlier(),
            moves: [&[played], sequel].concat(),
            verdict: None,
            known: later.known.map(|known| -known),
        }];
        let has_disappointed =
            earlier.mover_score(later.score) < earlier.mover_score(earlier.score);
        if has_disappointed {
            self.judge.forget();
            let limits = self.limits.clone().with_lines(1);
            lines.extend(self.other_lines(game, earlier, played, limits, control)?);
            let may_hold = |line: &BestLine| line.known.and_then(Known::value) != Some(Value::Loss);
            lines.sort_by_key(|line| (!may_hold(line), -earlier.mover_score(line.score)));
        }
        let bounded = score_within(earlier.mover_score(lines[0].score), earlier.known);
        lines[0].score = WhiteScore::new(bounded, earlier.position.side_to_move());
        // One winning move proves a win, but a loss takes a look at all the others.
        let proof = lines[0].known.filter(|known| match known.value() {
            Some(Value::Win) => true,
            Some(Value::Loss) => has_disappointed,
            _ => false,
        });
        let mut revised = Assessment {
            score: lines[0].score,
            lines: Vec::new(),
            known: Known::firmest([earlier.known, proof]),
            ..earlier.clone()
        };
        revised.append_lines([lines, earlier.lines.clone()].concat(), earlier.lines.len());
        Some(revised)
    }
}

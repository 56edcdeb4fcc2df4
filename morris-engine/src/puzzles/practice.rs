//! A mistake of a review as a puzzle of one move.

use morris_core::{Game, Move};

use super::answers::{Accepted, Answers, Refuted, after, best_reply};
use super::puzzle::Puzzle;
use crate::review::{Analyst, Assessment, OutlookModel, Review, Severity, game_until};
use crate::{Control, Known, Value};

/// Where no exact values rank the moves, each gets this share of a search.
const SEARCH_DIVISOR: u32 = 4;

/// What comes of one move, for its player.
struct Trial {
    result: Value,
    is_certain: bool,
    reply: Option<Move>,
}

impl Analyst<'_> {
    /// The position before a move that `review` marks `?` or `??`, with the task of doing better.
    /// Every move that keeps the result solves it.
    ///
    /// There is none if it stays in doubt whether some move keeps the result. Nor is there one
    /// for an unmarked move, if the review is of another game, or if `control` was stopped.
    pub fn practice(
        &mut self,
        review: &Review,
        game: &Game,
        ply: usize,
        control: &Control,
    ) -> Option<Puzzle> {
        let judgement = review.moves().get(ply)?;
        let mistake =
            judgement.mistake().filter(|mistake| mistake.severity() >= Severity::Mistake)?;
        let (game, reviewed) = (game_until(game, ply), &review.positions()[ply]);
        let (position, goal) = (*game.position(), mistake.missed());
        if position != *reviewed.position() {
            return None;
        }
        self.judge.forget();
        let (mut answers, mut is_proven) = (Answers::default(), true);
        for mv in position.legal_moves() {
            let Trial { result, is_certain, reply } =
                self.try_move(&game, reviewed, mv, goal, control)?;
            is_proven &= is_certain;
            if result < goal {
                answers.refuted.push(Refuted { mv, result, reply });
            } else if mv == judgement.played() || result > goal {
                // The review has misjudged the position.
                return None;
            } else {
                let place = if mv == mistake.better() { 0 } else { answers.accepted.len() };
                answers.accepted.insert(place, Accepted { mv, sequel: None });
            }
        }
        let agrees = answers.accepted.first().is_some_and(|first| first.mv == mistake.better());
        let puzzle = Puzzle { position, goal, is_proven, grade: None, themes: Vec::new(), answers };
        (agrees && !control.is_stopped()).then_some(puzzle)
    }

    /// There is no trial if it stays in doubt whether the move reaches `goal`.
    fn try_move(
        &mut self,
        game: &Game,
        reviewed: &Assessment,
        mv: Move,
        goal: Value,
        control: &Control,
    ) -> Option<Trial> {
        let next = after(game, mv);
        if let Some(verdict) = reviewed.verdict_on(mv) {
            let (result, is_certain) = (verdict.result(), reviewed.basis().is_exact());
            let reply = (result < goal).then(|| best_reply(self, &next, &[], control)).flatten();
            return verdict.is_proven().then_some(Trial { result, is_certain, reply });
        }
        if next.outcome().is_some_and(|outcome| outcome.winner().is_none()) {
            return Some(Trial { result: Value::Draw, is_certain: true, reply: None });
        }
        let limits = self.limits.divided_by(SEARCH_DIVISOR).with_lines(1);
        let (report, reading) = self.read(&next, &limits, control)?;
        let chances = OutlookModel::FITTED.chances(reading).for_opponent();
        let best_possible = reviewed.known().map_or(Value::Win, Known::at_most);
        let (result, reply) = (chances.likeliest().min(best_possible), report.best_move());
        // At its last ply the book may know that a move holds, and not whether it also wins.
        let settles = |known: Known| known.value().is_some() || (-known).at_least() >= goal;
        let is_certain = reading.known.is_some_and(settles);
        OutlookModel::FITTED.is_sure_whether(chances, goal).then_some(Trial {
            result,
            is_certain,
            reply,
        })
    }
}

impl Puzzle {
    /// As [`Analyst::practice`].
    #[deprecated(note = "use `Analyst::practice`")]
    pub fn from_mistake(
        analyst: &mut Analyst,
        review: &Review,
        game: &Game,
        ply: usize,
        control: &Control,
    ) -> Option<Self> {
        analyst.practice(review, game, ply, control)
    }
}

//! A mistake of a review as a puzzle of one move.

use morris_core::Game;

use super::answers::{Accepted, Answers, Refuted, after, best_reply};
use super::puzzle::Puzzle;
use crate::Control;
use crate::review::{Analyst, Review, Severity, game_until, result_of};

/// Without tables, a move that scores at most this much below the better move is right too.
const MARGIN: i32 = 30;

impl Puzzle {
    /// The position before a move that `review` marks `?` or `??`, with the task of doing better.
    /// Every move that keeps the result solves it.
    ///
    /// There is none for any other move, if the review is of another game, or if `control` was
    /// stopped.
    pub fn from_mistake(
        analyst: &mut Analyst,
        review: &Review,
        game: &Game,
        ply: usize,
        control: &Control,
    ) -> Option<Self> {
        let judgement = review.moves().get(ply)?;
        let mistake =
            judgement.mistake().filter(|mistake| mistake.severity() >= Severity::Mistake)?;
        let (game, reviewed) = (game_until(game, ply), &review.positions()[ply]);
        let position = *game.position();
        if position != *reviewed.position() {
            return None;
        }
        let (goal, moves) = (mistake.missed(), position.legal_moves());
        let lines = if reviewed.ranking().is_empty() { moves.len() } else { 1 };
        let assessment = analyst.assess(&game, false, lines, control);
        let line_of = |mv| assessment.lines().iter().find(|line| line.first_move() == mv);
        let score_of =
            |mv| Some(line_of(mv)?.score().for_side(position.side_to_move()).as_number());
        let better_score = score_of(mistake.better());

        let mut answers = Answers::default();
        for mv in moves {
            let is_as_good = score_of(mv).zip(better_score).is_some_and(|(a, b)| a + MARGIN >= b);
            let result = match assessment.verdict_on(mv) {
                _ if mv == mistake.better() => goal,
                _ if mv == judgement.played() => judgement.result(),
                Some(verdict) => verdict.result(),
                None if is_as_good => goal,
                None => result_of(&assessment, line_of(mv)?),
            };
            if control.is_stopped() {
                return None;
            } else if result >= goal {
                let place = if mv == mistake.better() { 0 } else { answers.accepted.len() };
                answers.accepted.insert(place, Accepted { mv, sequel: None });
            } else {
                let seen = if mv == judgement.played() {
                    review.positions()[ply + 1].lines().first().map(|line| line.first_move())
                } else {
                    line_of(mv).and_then(|line| line.moves().get(1).copied())
                };
                let reply = seen.or_else(|| best_reply(analyst, &after(&game, mv), &[], control));
                answers.refuted.push(Refuted { mv, result, reply });
            }
        }
        let is_proven = assessment.basis().is_exact();
        (!answers.accepted.is_empty() && !control.is_stopped()).then_some(Self {
            position,
            goal,
            is_proven,
            grade: None,
            themes: Vec::new(),
            answers,
        })
    }
}

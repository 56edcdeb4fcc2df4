use morris_core::record::{GameResult, Record};
use morris_core::{Game, Move};

use super::analyst::Analyst;
use super::assessment::{Assessment, is_drawn};
use super::basis::Basis;
use super::judgement::{Judgement, Mistake, Severity, judge};
use super::outlook::OutlookModel;
use super::replay::{Replay, game_until};
use super::value_losses::opening_plies;
use crate::{Control, Value};

/// How far back a new position may revise the earlier ones.
const MOST_REVISED: usize = 4;
/// Further lines than the best get this share of a search.
const OTHER_LINES_DIVISOR: u32 = 2;

/// The positions and moves of a game, as far as they have been judged.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "super::stored::StoredReview", try_from = "super::stored::StoredReview")
)]
pub struct Review {
    pub(super) positions: Vec<Assessment>,
    pub(super) moves: Vec<Judgement>,
    /// The oldest first.
    pub(super) revisions: Vec<Revision>,
    /// The positions of the game that was last followed.
    pub(super) game_length: usize,
    pub(super) opening_plies: usize,
}

/// What a later position changed. It is changed back if that position is taken back, so that a
/// review never depends on what else was played on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Revision {
    pub cause: usize,
    pub position: usize,
    pub earlier: Assessment,
}

impl Analyst<'_> {
    /// Reviews a whole game.
    pub fn review(&mut self, game: &Game) -> Review {
        let mut review = Review::default();
        self.catch_up(&mut review, game, &Control::new(), |_, _| {});
        review
    }

    /// Reviews the main line of a record, as far as it gets until `control` is stopped. The moves
    /// of an [imposed opening](super::opening_plies) get no mark.
    ///
    /// After each position, `progress` is told how many are done, and of how many. Further lines
    /// than the best take half a search more, and a surprising score up to four more.
    pub fn review_record(
        &mut self,
        record: &Record,
        control: &Control,
        progress: impl FnMut(usize, usize),
    ) -> Review {
        let mut review = Review::default();
        self.continue_review(&mut review, record, control, progress);
        review
    }

    /// As [`review_record`](Self::review_record), but keeping what an earlier `review` has of this
    /// game: one that was stopped, or made before moves were added or taken back.
    pub fn continue_review(
        &mut self,
        review: &mut Review,
        record: &Record,
        control: &Control,
        progress: impl FnMut(usize, usize),
    ) {
        review.opening_plies = opening_plies(record);
        self.catch_up(review, &record.to_game(), control, progress);
    }

    fn catch_up(
        &mut self,
        review: &mut Review,
        game: &Game,
        control: &Control,
        mut progress: impl FnMut(usize, usize),
    ) {
        review.follow(game);
        let mut replay = Replay::new(game);
        while self.add_position(review, &mut replay, control).is_some() {
            progress(review.positions.len(), review.game_length);
        }
        review.judge_moves(game.moves(), &OutlookModel::FITTED);
    }

    /// It gives `None`, and changes nothing, if no position is left or `control` was stopped.
    fn add_position(
        &mut self,
        review: &mut Review,
        replay: &mut Replay,
        control: &Control,
    ) -> Option<()> {
        if review.is_finished() || control.is_stopped() {
            return None;
        }
        let cause = review.positions.len();
        let stops_here = cause + 1 == review.game_length;
        let mut newest_first = vec![self.first_look(replay.after(cause), stops_here, control)?];
        for (ply, earlier) in review.positions.iter().enumerate().rev().take(MOST_REVISED) {
            let (played, later) = (replay.move_at(ply), &newest_first[newest_first.len() - 1]);
            if !earlier.is_surprised_by(played, later) {
                break;
            }
            let revised = self.second_look(replay.after(ply), earlier, played, later, control)?;
            newest_first.push(revised);
        }
        let kept = cause + 1 - newest_first.len();
        let replaced = (kept..).zip(review.positions.drain(kept..));
        review.revisions.extend(replaced.map(|(position, earlier)| Revision {
            cause,
            position,
            earlier,
        }));
        review.positions.extend(newest_first.into_iter().rev());
        Some(())
    }

    /// The best line has a search to itself, so that no mark depends on the number of lines.
    fn first_look(
        &mut self,
        game: &Game,
        stops_here: bool,
        control: &Control,
    ) -> Option<Assessment> {
        let mut assessment = self.look(game, stops_here, 1, control)?;
        let wanted = self.limits.lines;
        if let Some(best) = assessment.lines.first().filter(|_| wanted > 1) {
            let limits = self.limits.divided_by(OTHER_LINES_DIVISOR).with_lines(wanted - 1);
            let others = self.other_lines(game, &assessment, best.first_move(), limits, control)?;
            assessment.append_lines(others, wanted);
        }
        Some(assessment)
    }
}

impl Review {
    /// An empty review that will mark none of the first `plies` moves.
    #[deprecated(note = "`Analyst::review_record` reads the imposed opening from the record")]
    pub fn after_opening(plies: usize) -> Self {
        Self { opening_plies: plies, ..Self::default() }
    }

    /// Judges the next position of `game` and the move that led to it, which may revise earlier
    /// marks. It returns false, and adds nothing, if none is left or `control` was stopped.
    #[deprecated(note = "use `Analyst::review_record` or `Analyst::continue_review`")]
    pub fn step(&mut self, analyst: &mut Analyst, game: &Game, control: &Control) -> bool {
        self.follow(game);
        let has_grown = analyst.add_position(self, &mut Replay::new(game), control).is_some();
        self.judge_moves(game.moves(), &OutlookModel::FITTED);
        has_grown
    }

    /// Forgets whatever is not about `game`, as after an undo.
    pub fn follow(&mut self, game: &Game) {
        self.game_length = game.positions().len();
        let shared = self.shared_positions(game);
        if shared < self.positions.len() {
            while let Some(revision) = self.revisions.pop_if(|revision| revision.cause >= shared) {
                self.positions[revision.position] = revision.earlier;
            }
            self.positions.truncate(shared);
            self.judge_moves(game.moves(), &OutlookModel::FITTED);
        }
    }

    /// The number of moves at the start that get no mark, since their players did not choose them.
    pub fn opening_plies(&self) -> usize {
        self.opening_plies
    }

    /// Whether this is a review of all of `game`.
    pub fn is_complete(&self, game: &Game) -> bool {
        [self.shared_positions(game), self.positions.len()] == [game.positions().len(); 2]
    }

    /// The start, then the position after each move.
    pub fn positions(&self) -> &[Assessment] {
        &self.positions
    }

    /// The moves between those positions.
    pub fn moves(&self) -> &[Judgement] {
        &self.moves
    }

    /// White's [advantage](super::WhiteScore::advantage) in each position.
    pub fn advantage(&self) -> impl ExactSizeIterator<Item = f64> + Clone {
        self.positions.iter().map(|assessment| assessment.score.advantage())
    }

    /// What the review rests on.
    pub fn basis(&self) -> Basis {
        self.positions.iter().map(Assessment::basis).fold(Basis::default(), Basis::merged)
    }

    /// The ply of the move that decided a game which ended in `result`: the one after which the
    /// loser stayed lost, or in a draw the last one that gave up a win.
    ///
    /// There is none while the game or the review goes on, or if the board does not bear the
    /// result out, as after a loss on time in a drawn position.
    pub fn deciding_move(&self, result: GameResult) -> Option<usize> {
        let is_borne_out = |ply: usize| {
            let expected = match result {
                GameResult::Unknown => return false,
                GameResult::Draw => Value::Draw,
                GameResult::Win(winner) if winner == self.mover(ply) => Value::Win,
                GameResult::Win(_) => Value::Loss,
            };
            self.moves[ply].result() == expected
        };
        let changed_the_result = |&ply: &usize| {
            self.moves[ply].mistake().is_some_and(|mistake| mistake.severity() >= Severity::Mistake)
        };
        let mut last_stretch = (0..self.moves.len()).rev().take_while(|&ply| is_borne_out(ply));
        last_stretch.find(changed_the_result).filter(|_| self.is_finished())
    }

    /// The ply of the move to show first: the [deciding one](Self::deciding_move), or else the
    /// first of the worst. Not public API.
    #[doc(hidden)]
    pub fn key_move(&self, result: GameResult) -> Option<usize> {
        let severity = |&ply: &usize| self.moves[ply].mistake().map(Mistake::severity);
        let marked = (0..self.moves.len()).filter(|ply| severity(ply).is_some());
        self.deciding_move(result).or(marked.rev().max_by_key(severity))
    }

    /// Judges the moves again by other costs. Not public API.
    #[doc(hidden)]
    pub fn judge_moves(&mut self, played: &[Move], model: &OutlookModel) {
        let results = model.results(&self.positions, played);
        let steps = played.iter().zip(self.positions.windows(2)).zip(results.windows(2));
        self.moves = steps
            .map(|((&mv, pair), results)| judge(mv, &pair[0], &pair[1], [results[0], results[1]]))
            .collect();
        self.moves.iter_mut().take(self.opening_plies).for_each(|imposed| imposed.mistake = None);
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.positions.len() == self.game_length
    }

    pub(crate) fn mover(&self, ply: usize) -> morris_core::Color {
        self.positions[ply].position.side_to_move()
    }

    /// How many positions, from the start, hold for `game` as they are.
    fn shared_positions(&self, game: &Game) -> usize {
        let last = game.moves().len();
        let ends_drawn = is_drawn(&game_until(game, last));
        let pairs = self.positions.iter().zip(game.positions()).enumerate();
        let holds = |&(plies, (known, position)): &(usize, (&Assessment, &_))| {
            known.position == *position && known.ends_drawn == (plies == last && ends_drawn)
        };
        pairs.take_while(holds).count()
    }
}

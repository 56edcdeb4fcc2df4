use morris_core::record::GameResult;
use morris_core::{Game, Move};

use super::analyst::Analyst;
use super::assessment::{Assessment, is_drawn};
use super::basis::Basis;
use super::judgement::{Judgement, Severity, judge};
use super::outlook::OutlookModel;
use super::replay::{Replay, game_until};
use crate::{Control, Value};

/// A change of advantage across a move, beyond which the earlier position is searched again.
const SURPRISE: f64 = 0.2;
/// How many positions one step may go back to search again.
const MOST_SEARCHED_AGAIN: usize = 4;

/// The positions and moves of a game, as far as they have been judged.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "stored::StoredReview", try_from = "stored::StoredReview")
)]
pub struct Review {
    positions: Vec<Assessment>,
    moves: Vec<Judgement>,
    /// The positions of the game that was last followed.
    game_length: usize,
    pub(super) opening_plies: usize,
}

impl Analyst<'_> {
    /// Reviews a whole game. The engine first forgets its earlier searches, so that they cannot
    /// change the result.
    pub fn review(&mut self, game: &Game) -> Review {
        self.forget_searches();
        let mut review = Review::default();
        self.continue_review(&mut review, game, &Control::new(), |_, _| {});
        review
    }

    /// Brings `review` up to date with `game`, or as far as it gets until `control` is stopped.
    /// After each position, `progress` is told how many are done, and of how many.
    pub fn continue_review(
        &mut self,
        review: &mut Review,
        game: &Game,
        control: &Control,
        mut progress: impl FnMut(usize, usize),
    ) {
        review.follow(game);
        let mut replay = Replay::new(game);
        while review.add_position(self, &mut replay, control) {
            progress(review.positions.len(), review.game_length);
        }
        review.judge_moves(game.moves(), &OutlookModel::FITTED);
    }
}

impl Review {
    /// An empty review that will mark none of the first `plies` moves, since their players did not
    /// choose them. See [`opening_plies`](super::opening_plies).
    pub fn after_opening(plies: usize) -> Self {
        Self { opening_plies: plies, ..Self::default() }
    }

    /// Judges the next position of `game` and the move that led to it, which may revise earlier
    /// marks. It returns false, and adds nothing, if none is left or `control` was stopped.
    ///
    /// A step takes one search, and up to four more if the score comes as a surprise. It also goes
    /// over all earlier moves, which [`Analyst::continue_review`] does only once.
    pub fn step(&mut self, analyst: &mut Analyst, game: &Game, control: &Control) -> bool {
        self.follow(game);
        let has_grown = self.add_position(analyst, &mut Replay::new(game), control);
        self.judge_moves(game.moves(), &OutlookModel::FITTED);
        has_grown
    }

    fn add_position(
        &mut self,
        analyst: &mut Analyst,
        replay: &mut Replay,
        control: &Control,
    ) -> bool {
        if self.is_finished() || control.is_stopped() {
            return false;
        }
        let mut assess = |plies: usize| {
            let stops_here = plies + 1 == self.game_length;
            let assessment = analyst.assess(replay.after(plies), stops_here, 1, control);
            (!control.is_stopped()).then_some(assessment)
        };
        let known = self.positions.len();
        let Some(next) = assess(known) else { return false };
        // The newest first. The hash table now holds what the earlier searches did not see.
        let mut fresh = vec![next];
        for (plies, earlier) in self.positions.iter().enumerate().rev().take(MOST_SEARCHED_AGAIN) {
            let change = earlier.score.advantage() - fresh[fresh.len() - 1].score.advantage();
            if earlier.proven_verdict().is_some() || change.abs() < SURPRISE {
                break;
            }
            let Some(revised) = assess(plies) else { return false };
            fresh.push(revised);
        }
        self.positions.truncate(known + 1 - fresh.len());
        self.positions.extend(fresh.into_iter().rev());
        true
    }

    /// Forgets whatever is not about `game`, as after an undo.
    pub fn follow(&mut self, game: &Game) {
        self.game_length = game.positions().len();
        let shared = self.shared_positions(game);
        if shared < self.positions.len() {
            self.positions.truncate(shared);
            self.judge_moves(game.moves(), &OutlookModel::FITTED);
        }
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

    pub(super) fn is_finished(&self) -> bool {
        self.positions.len() == self.game_length
    }

    pub(super) fn mover(&self, ply: usize) -> morris_core::Color {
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

#[cfg(feature = "serde")]
mod stored {
    use super::{Assessment, Judgement, Review};

    const VERSION: u32 = 1;

    #[derive(serde::Serialize, serde::Deserialize)]
    pub struct StoredReview {
        version: u32,
        game_length: usize,
        opening_plies: usize,
        positions: Vec<Assessment>,
        moves: Vec<Judgement>,
    }

    impl From<Review> for StoredReview {
        fn from(Review { positions, moves, game_length, opening_plies }: Review) -> Self {
            Self { version: VERSION, game_length, opening_plies, positions, moves }
        }
    }

    impl TryFrom<StoredReview> for Review {
        type Error = &'static str;

        fn try_from(stored: StoredReview) -> Result<Self, Self::Error> {
            let StoredReview { version, game_length, opening_plies, positions, moves } = stored;
            if version != VERSION {
                return Err("the review is of a version that this release does not know");
            }
            let leads_on = |(judgement, pair): (&Judgement, &[Assessment])| {
                pair[0].position.after(judgement.played()) == Ok(pair[1].position)
            };
            let is_one_game = moves.len() == positions.len().saturating_sub(1)
                && moves.iter().zip(positions.windows(2)).all(leads_on);
            is_one_game
                .then_some(Self { positions, moves, game_length, opening_plies })
                .ok_or("the moves of the review do not lead from one position to the next")
        }
    }
}

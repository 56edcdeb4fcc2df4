//! The reviews made lately, so that a game, its variations and its next move share their searches.

use std::collections::VecDeque;

use morris_core::Game;
use morris_engine::review::Review;

const REVIEWS_KEPT: usize = 16;

/// The latest comes first.
#[derive(Default)]
pub struct RecentReviews(VecDeque<(Game, Review)>);

impl RecentReviews {
    /// As much of a review of `game` as is known.
    pub fn of(&self, game: &Game) -> Review {
        let usefulness = |(known, review): &&(Game, Review)| {
            let pairs = known.positions().iter().zip(game.positions());
            let shared = pairs.take_while(|(one, other)| one == other).count();
            (shared.min(review.positions().len()), known == game)
        };
        let nearest = self.0.iter().max_by_key(usefulness);
        let mut review = nearest.map(|(_, review)| review.clone()).unwrap_or_default();
        review.follow(game);
        review
    }

    pub fn remember(&mut self, game: Game, review: Review) {
        self.0.retain(|(known, _)| *known != game);
        self.0.push_front((game, review));
        self.0.truncate(REVIEWS_KEPT);
    }
}

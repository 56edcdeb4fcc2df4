//! What the benchmarks share.

use fastrand::Rng;
use morris_core::{Color, Position, Rules, Setup};

/// A moving-phase position with White to move and these numbers of men, all equally likely.
pub fn random_position(random: &mut Rng, white: usize, black: usize) -> Position {
    let mut points: Vec<_> = Rules::default().board().points().iter().collect();
    random.shuffle(&mut points);
    let mut setup =
        Setup::new(Rules::default()).with_hand(Color::White, 0).with_hand(Color::Black, 0);
    for (nth, &point) in points[..white + black].iter().enumerate() {
        setup = setup.with_man(point, Some(if nth < white { Color::White } else { Color::Black }));
    }
    setup.build().expect("each side has three to nine men")
}

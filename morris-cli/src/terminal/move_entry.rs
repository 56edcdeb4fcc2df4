//! A typed move, which may come in parts: the step, and then each man to take.

use anyhow::anyhow;
use morris_core::{Game, Move, Point, Turn};

#[derive(Default)]
pub struct MoveEntry {
    /// A move that has closed a mill, and waits for a man to take.
    half_made: Option<(Move, Turn)>,
}

impl MoveEntry {
    /// Takes a move, or the man to take. It gives the whole move, which is legal in `game`, once
    /// nothing is missing.
    pub fn enter(&mut self, text: &str, game: &Game) -> anyhow::Result<Option<Move>> {
        let mv = parse(text, self.half_made.as_ref().map(|(so_far, _)| *so_far))?;
        let mut turn = game.turn()?;
        mv.actions().try_for_each(|action| turn.apply(action))?;
        let whole = turn.finished();
        self.half_made = whole.is_none().then_some((mv, turn));
        Ok(whole)
    }

    pub fn half_made(&self) -> Option<&Turn> {
        self.half_made.as_ref().map(|(_, turn)| turn)
    }

    /// Forgets a half-made move, and tells whether there was one.
    pub fn cancel(&mut self) -> bool {
        self.half_made.take().is_some()
    }
}

/// After `so_far`, a bare point is the man to take.
fn parse(line: &str, so_far: Option<Move>) -> anyhow::Result<Move> {
    const QUOTED_CHARS: usize = 40;
    const POINT_BYTES: usize = "a1".len();
    let text: String = line.to_lowercase().split_whitespace().collect();
    let is_point = |text: &str| text.get(..POINT_BYTES).is_some_and(|t| t.parse::<Point>().is_ok());
    let two_points =
        text.split_at_checked(POINT_BYTES).filter(|(from, to)| is_point(from) && is_point(to));
    let text = match (so_far, two_points) {
        (Some(so_far), _) => format!("{so_far}x{}", text.trim_start_matches('x')),
        (None, Some((from, rest))) => format!("{from}-{rest}"),
        (None, None) => text,
    };
    text.parse().map_err(|error| match line.contains(char::is_whitespace) {
        // The reader would quote the words run together.
        true => anyhow!("\"{line:.QUOTED_CHARS$}\" is not a move (help lists the commands)"),
        false => anyhow!("{error} (help lists the commands)"),
    })
}

//! The opening explorer's moves, and where its knowledge ends.

use std::fmt;

use morris_core::Position;

use super::values::ESTIMATE;
use super::{Words, numbered, paragraph};
use crate::Value;
use crate::review::{Exploration, ExploredMove, Reach};

impl Words {
    /// What a move is worth to its player, in a word or three, such as `draws` or `does not lose`.
    /// A move `draws by rule` if only the draw limit keeps it from winning or losing.
    pub fn explored_value(self, explored: &ExploredMove) -> &'static str {
        if is_drawn_by_rule(explored) {
            return "draws by rule";
        }
        match explored.known().map(|known| (known.at_least(), known.at_most())) {
            Some((Value::Win, _)) => "wins",
            Some((_, Value::Loss)) => "loses",
            Some((Value::Draw, Value::Draw)) => "draws",
            Some((Value::Draw, _)) => "does not lose",
            Some((_, Value::Draw)) => "does not win",
            _ => "not known",
        }
    }

    /// As in `3 of 19 replies lose`. There are no words if that is not known, or there is no reply.
    pub fn losing_replies(self, explored: &ExploredMove) -> Option<String> {
        let count = match (explored.losing_replies()?, explored.replies()) {
            (_, 0) => return None,
            (0, _) => return Some("no reply loses".into()),
            (losing, all) if losing == all => "every reply loses".into(),
            (1, all) => format!("1 of {all} replies loses"),
            (losing, all) => format!("{losing} of {all} replies lose"),
        };
        let all_lose = explored.losing_replies() == Some(explored.replies());
        let may_be_saved =
            explored.punishment().is_empty() || all_lose && explored.value() != Some(Value::Win);
        Some(if may_be_saved { count + " if there is no draw limit" } else { count })
    }

    /// The punishment after a move of `position`, as in `3... a7? 4. d7`, if it has one.
    pub fn punishment(self, position: &Position, explored: &ExploredMove) -> Option<String> {
        let (next, line) = (position.after(explored.mv()).ok()?, explored.punishment());
        let (reply, mut text) = (numbered(&next, line.get(..1)?), numbered(&next, line));
        // Where every reply loses, none is a mistake.
        if explored.value() != Some(Value::Win) {
            text.insert(reply.len(), '?');
        }
        Some(text)
    }

    /// What the explorer's values rest on, and where the book ends.
    pub fn reach(self, exploration: &Exploration) -> String {
        let extent = exploration.book_placements();
        let extent =
            extent.map(|men| format!("The book covers every move with up to {men} men placed."));
        let counts_replies = exploration.moves().iter().all(|it| it.losing_replies().is_some());
        let summary = match exploration.reach() {
            Reach::GameOver => return "The game is over.".into(),
            Reach::Tables if exploration.limitation().is_some() => "Values from the solved game.",
            Reach::Tables => "Exact values, from the solved game.",
            Reach::Book => "Exact values, from the opening book.",
            Reach::BookEdge if counts_replies => {
                "The opening book ignores this game's draw limit, so only its draws are certain."
            }
            Reach::BookEdge => "The opening book ends here, and knows only a part of the answer.",
            Reach::Beyond if extent.is_some() => "This position is outside the opening book.",
            Reach::Beyond => "No opening book covers this game.",
        };
        let extent = extent.filter(|_| exploration.reach() != Reach::Tables);
        let is_open = exploration.moves().iter().any(|explored| explored.value().is_none());
        let order =
            is_open.then(|| format!("Where a result is not known, the order is {ESTIMATE}."));
        let cause = exploration.limitation().map(|why| self.limitation(why));
        paragraph([Some(summary.into()), extent, order, cause].into_iter().flatten())
    }
}

fn is_drawn_by_rule(explored: &ExploredMove) -> bool {
    matches!(explored.value(), Some(Value::CursedWin | Value::BlessedLoss))
}

impl fmt::Display for Exploration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = Words::default();
        for explored in self.moves() {
            let plies = explored.plies().filter(|_| !is_drawn_by_rule(explored));
            let distance = plies.map(|plies| format!(" ({plies})"));
            let value =
                format!("{}{}", words.explored_value(explored), distance.unwrap_or_default());
            let replies = words.losing_replies(explored).unwrap_or_default();
            let label = if explored.is_trap() { "trap: " } else { "" };
            let line = words.punishment(self.position(), explored).unwrap_or_default();
            let row = format!("{:8}  {value:13}  {replies:21}  {label}{line}", explored.mv());
            writeln!(f, "{}", row.trim_end())?;
            if !explored.same().is_empty() {
                let same: Vec<String> = explored.same().iter().map(ToString::to_string).collect();
                writeln!(f, "  same: {}", same.join(" "))?;
            }
        }
        f.write_str(&words.reach(self))
    }
}

//! The opening explorer's moves.

use morris_engine::review::Exploration;
use serde_json::{Value, json};

use super::wording::WORDS;

pub fn exploration(exploration: &Exploration) -> Value {
    let moves = exploration.moves().iter().map(|explored| {
        json!({
            "move": explored.mv(),
            "same": explored.same(),
            "value": explored.value().map_or("unproven".into(), |value| value.to_string()),
            "words": WORDS.explored_value(explored),
            "standsOut": explored.is_trap(),
            "replies": WORDS.losing_replies(explored),
            "losingShare": explored.losing_replies().map(|losing| {
                losing as f64 / explored.replies().max(1) as f64
            }),
            "punishment": WORDS.punishment(exploration.position(), explored),
        })
    });
    json!({ "moves": moves.collect::<Value>(), "reach": WORDS.reach(exploration) })
}

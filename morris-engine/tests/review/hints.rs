use morris_core::Game;
use morris_engine::review::{Hint, HintReason};
use morris_engine::{Control, Engine};

use crate::{THROWN, analyst, game, record};

fn hint(game: &Game) -> Option<Hint> {
    analyst(&mut Engine::new()).hint(game, &Control::new())
}

#[test]
fn a_hint_gives_its_reason() {
    let winning = hint(&game("WW..W.../BB...B../........ w 0 0 0 30", "")).unwrap();
    assert_eq!((winning.reason(), winning.is_lost()), (Some(HintReason::WinsTheGame), false));
    let blocking = hint(&game("WW..W.../B......./..B..B.. b 0 0 0 30", "")).unwrap();
    assert_eq!(blocking.best_move().destination().to_string(), "g7");
    assert_eq!(blocking.reason(), Some(HintReason::BlocksMill));
    let closing = hint(&game("WW..W.../BB.B.B.B/........ w 0 0 0 30", "")).unwrap();
    assert!(closing.to_string().contains("g1-g7xb6 closes a mill"), "{closing}");
}

#[test]
fn a_hint_says_when_the_game_is_lost_and_there_is_none_after_it() {
    let lost = hint(&game("WW.W..../WW.W..../B..B.B.. b 0 0 0 30", "")).unwrap();
    assert!(lost.is_lost() && lost.to_string().starts_with("The game is already lost"), "{lost}");
    assert_eq!(hint(&record(THROWN).to_game()), None);
}

//! Sessions, their saves and the page's requests, with no disk and no browser.

mod page;
mod records;
mod saves;
mod session;
mod variations;

use morris_board::{PlaySession, Settings};
use morris_core::Move;

const MILL_NEXT: &str = "a7 b6 d7 d6";

fn moves(text: &str) -> Vec<Move> {
    Move::parse_list(text).unwrap()
}

fn play(session: &mut PlaySession, text: &str) {
    moves(text).into_iter().for_each(|mv| session.play(mv).unwrap());
}

fn played(settings: Settings, id: u64, text: &str) -> PlaySession {
    let mut session = PlaySession::new(settings, id, 1);
    play(&mut session, text);
    session
}

fn against_normal(text: &str) -> PlaySession {
    played(Settings::default(), 1, text)
}

fn two_people() -> Settings {
    Settings { opponent: None, ..Settings::default() }
}

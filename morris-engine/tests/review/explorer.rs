use morris_core::{Game, Position};
use morris_engine::review::{Exploration, Limitation, Reach};
use morris_engine::{Control, Engine, Value};

use crate::{analyst, game};

fn explore(engine: &mut Engine, game: &Game) -> Exploration {
    analyst(engine).explore(game, &Control::new()).unwrap()
}

fn after(moves: &str) -> Exploration {
    explore(&mut Engine::new(), &game(&Position::default().to_string(), moves))
}

#[test]
fn each_legal_move_stands_once_beside_its_mirror_images() {
    let exploration = after("d6 f4 d2 b4");
    let (position, mut listed) = (exploration.position(), Vec::new());
    for explored in exploration.moves() {
        let image = |mv| position.after(mv).unwrap().canonical();
        assert!(explored.same().iter().all(|&mv| image(mv) == image(explored.mv())));
        listed.extend(explored.same().iter().copied().chain([explored.mv()]));
    }
    assert_eq!((exploration.moves().len(), listed.len()), (4, 20));
    assert!(position.legal_moves().iter().all(|mv| listed.contains(mv)));
}

#[cfg(feature = "network-nine")]
#[test]
fn the_book_gives_values_and_punishes_a_losing_reply() {
    let exploration = after("d6 f4 d2 b4");
    assert_eq!((exploration.reach(), exploration.limitation()), (Reach::Book, None));
    let moves = exploration.moves();
    assert!(moves.is_sorted_by(|first, next| first.value() >= next.value()));
    let draws = moves.iter().filter(|explored| explored.value() == Some(Value::Draw));
    assert_eq!(draws.map(|explored| 1 + explored.same().len()).sum::<usize>(), 16);
    assert_eq!((moves[0].mv().to_string(), moves[0].losing_replies()), ("b6".into(), Some(2)));
    for explored in moves {
        assert_eq!(explored.punishment().is_empty(), explored.losing_replies() == Some(0));
    }
    assert!(exploration.to_string().contains("2 of 19 replies lose   3... "), "{exploration}");
    let explored = moves.iter().find(|explored| explored.punishment().len() > 1).unwrap();
    let sprung = after(&format!("d6 f4 d2 b4 {} {}", explored.mv(), explored.punishment()[0]));
    assert_eq!(sprung.moves()[0].value(), Some(Value::Win));
}

#[test]
fn beyond_the_book_nothing_is_guessed() {
    let middle_game = game("W..B...W/.WB..B.W/..W..B.. w 0 0 0 25", "");
    let exploration = explore(&mut Engine::new(), &middle_game);
    assert_eq!(exploration.reach(), Reach::Beyond);
    assert_eq!(exploration.limitation(), Some(&Limitation::NoTables));
    for explored in exploration.moves() {
        assert_eq!((explored.losing_replies(), explored.punishment()), (None, &[][..]));
        assert_ne!(explored.value(), Some(Value::Draw));
    }
    assert!(exploration.to_string().contains("the computer's estimate"), "{exploration}");
}

#[cfg(feature = "network-nine")]
#[test]
fn the_book_says_where_it_ends() {
    let points = "d6 f4 d2 b4 a7 g1 g7 d7 a1 a4 c3 e5 c5 e3 d3 d5".split(' ').collect::<Vec<_>>();
    let last = after("").book_placements().unwrap() as usize;
    let reach = |placed: usize| after(&points[..placed].join(" ")).reach();
    let reaches = [last, last + 1, last + 2].map(reach);
    assert_eq!(reaches, [Reach::Book, Reach::BookEdge, Reach::Beyond]);
}

#[cfg(feature = "network-twelve")]
#[test]
fn a_book_for_no_draw_limit_claims_no_win_under_one() {
    let start = |rules: &str| explore(&mut Engine::new(), &Game::new(rules.parse().unwrap()));
    assert_eq!(start("twelve draw-limit=none").moves()[0].value(), Some(Value::Win));
    let limited = start("twelve");
    assert_eq!((limited.moves()[0].value(), limited.reach()), (None, Reach::BookEdge));
    assert!(limited.to_string().contains("ignores this game's draw limit"), "{limited}");
}

#[test]
fn a_finished_game_has_no_moves_and_a_stop_gives_no_answer() {
    let finished = game("WW....../BBB...../........ w 0 0 0 30", "");
    let exploration = explore(&mut Engine::new(), &finished);
    assert_eq!((exploration.reach(), exploration.moves()), (Reach::GameOver, &[][..]));
    let control = Control::new();
    control.stop();
    assert_eq!(analyst(&mut Engine::new()).explore(&Game::default(), &control), None);
}

#[cfg(feature = "tables")]
#[test]
fn losing_replies_ignore_the_draw_limit_but_values_and_punishments_do_not() {
    use crate::solved::{engine, four_men};

    let explore = |clock: u32| {
        explore(&mut engine(), &game(&format!("BW.....W/BW....../.B...... w 0 0 {clock} 90"), ""))
    };
    let (fresh, late) = (explore(0), explore(98));
    assert_eq!((fresh.reach(), fresh.limitation()), (Reach::Tables, None));
    assert!(fresh.moves().iter().any(|explored| explored.is_trap()));
    for explored in fresh.moves() {
        let next = fresh.position().after(explored.mv()).unwrap();
        let replies = four_men().rank_moves(&next).unwrap().unwrap();
        let losing = replies.iter().filter(|(_, verdict)| verdict.value() == Value::Loss).count();
        assert_eq!((explored.replies(), explored.losing_replies()), (replies.len(), Some(losing)));
        assert_eq!(explored.value(), Some(-replies[0].1.value()));

        let too_late = late.moves().iter().find(|other| other.mv() == explored.mv()).unwrap();
        assert_eq!(too_late.losing_replies(), Some(losing));
        assert!(too_late.punishment().is_empty() && !too_late.is_trap());
    }
}

#[cfg(feature = "tables")]
#[test]
fn a_win_that_comes_too_late_is_not_worded_as_one() {
    let late = game("WBWWBB../......../........ w 0 0 80 90", "");
    let exploration = explore(&mut crate::solved::engine(), &late);
    assert_eq!(exploration.moves()[0].value(), Some(Value::CursedWin));
    let text = exploration.to_string();
    let row = text.lines().next().unwrap();
    assert!(row.contains("draws by rule  every reply loses if there is no draw limit"), "{row}");
}

#[cfg(feature = "tables")]
#[test]
fn losing_replies_order_neither_wins_nor_open_values() {
    // These tables count the losing replies, but give no value under this draw limit.
    let explore = |text: &str| {
        let position = Position::parse(text, "nine draw-limit=20".parse().unwrap()).unwrap();
        explore(&mut crate::solved::engine(), &Game::from(position))
    };
    assert_eq!(explore("WW.W..../BB....../...B.... w 0 0 0 30").moves()[0].replies(), 0);

    let open = "WWWB..../BB....../........ w 0 0 0 30";
    let position = Position::parse(open, "nine draw-limit=20".parse().unwrap()).unwrap();
    let order = |exploration: Exploration| -> Vec<_> {
        let open = exploration.moves().iter().filter(|explored| explored.known().is_none());
        open.map(|explored| explored.mv()).collect()
    };
    let by_search = order(self::explore(&mut Engine::new(), &Game::from(position)));
    assert_eq!(order(explore(open)), by_search);
}

#[cfg(feature = "serde")]
#[test]
fn version_1_is_read_and_a_later_one_is_refused() {
    let stored = include_str!("exploration-v1.json").trim_end();
    let exploration: Exploration = serde_json::from_str(stored).unwrap();
    assert_eq!(serde_json::to_string(&exploration).unwrap(), stored);
    let later = stored.replace("\"version\":1", "\"version\":2");
    assert!(serde_json::from_str::<Exploration>(&later).is_err());
}

//! Nothing is destroyed: the list of games, and what may replace a game.

use std::sync::atomic::Ordering::Relaxed;

use morris_board::Storage;
use serde_json::{Value, json};

use super::{FillableStorage, LOST_GAME, Page, loading, plies, text};

fn losses(game: &Value) -> u64 {
    game["tally"].as_array().unwrap().iter().map(|row| row["losses"].as_u64().unwrap()).sum()
}

impl Page {
    fn others(&mut self) -> Vec<Value> {
        serde_json::from_value(self.ask("games", json!({}))["others"].take()).unwrap()
    }

    fn start(&mut self, level: &str, rules: &str) -> Value {
        let settings = json!({
            "rules": rules, "level": level, "side": "white", "first": "white", "tint": "classic",
        });
        self.ask("act", json!({ "action": "new", "settings": settings }))
    }

    fn on_game(&mut self, action: &str, game: &Value) -> Value {
        self.ask("act", json!({ "action": action, "name": game["name"] }))
    }
}

#[test]
fn a_finished_game_is_put_away_with_its_variations_and_comes_back() {
    let storage = FillableStorage::default();
    let (mut page, _) = Page::open(&storage, 1);
    page.step("d6");
    page.act("resign");
    page.ask("act", json!({ "action": "step", "move": "a1", "ply": 0 }));
    page.start("Easy", "nine");
    page.start("Easy", "nine");

    let (mut page, game) = Page::open(&storage, 2);
    let [listed] = &page.others()[..] else { panic!("blank games are not listed") };
    assert_eq!(plies(&game), 0);
    assert_eq!(listed["players"], "You against Normal");
    assert_eq!(listed["standing"], "You lost after 1. d6, with 1 variation");
    let record = page.ask("listed-record", json!({ "name": listed["name"] }));
    assert!(text(&record).contains("1. d6 (1. a1) 0-1"), "{record}");
    let game = page.on_game("reopen", listed);
    assert_eq!((&game["variations"][0]["text"], losses(&game)), (&json!("1. a1"), 1));
    assert_eq!(game["end"]["reason"], "You resigned.", "the game is shown, and not the variation");
    assert_eq!((&game["choices"]["level"], page.others().len()), (&json!("Easy"), 0));
}

#[test]
fn a_game_that_is_left_counts_once_and_is_deleted_only_when_asked() {
    let (mut page, _) = Page::open(&FillableStorage::default(), 1);
    page.step("d6");
    assert_eq!(losses(&page.ask("act", loading(LOST_GAME))), 1);
    let left = page.others().remove(0);
    assert_eq!(page.on_game("reopen", &left)["warning"], Value::Null);
    let loaded = page.others().remove(0);
    assert_eq!(loaded["standing"], "Dark won after 30... f2-e3xa7");
    assert_eq!(plies(&page.on_game("delete-game", &loaded)), 1);
    let current = page.ask("games", json!({}))["current"].take();
    let game = page.on_game("delete-game", &current);
    assert_eq!((plies(&game), losses(&game), page.others().len()), (0, 1, 0));
    assert!(
        page.refusal("act", json!({ "action": "reopen", "name": left["name"] }))
            .contains("no longer")
    );
}

#[test]
fn a_row_of_the_list_never_means_the_next_game_of_another_tab() {
    let storage = FillableStorage::default();
    let (mut page, _) = Page::open(&storage, 1);
    let (mut other, _) = Page::open(&storage, 2);
    other.step("d6");
    let seen = page.others().remove(0);
    other.start("Easy", "nine");
    other.step("a1");
    for action in ["delete-game", "reopen"] {
        let refusal = page.refusal("act", json!({ "action": action, "name": seen["name"] }));
        assert!(refusal.contains("no longer"), "{refusal}");
    }
    assert_eq!(page.others().len(), 2);
}

#[test]
fn a_line_of_a_loaded_game_is_listed_once_the_player_leaves_it() {
    let (mut page, _) = Page::open(&FillableStorage::default(), 1);
    page.ask("act", loading("1. d6 f4"));
    page.act("undo");
    assert_eq!(page.step("a1")["variations"][0]["text"], "1... f4");
    let exported = page.ask("export", json!({ "ply": 0 }));
    assert!(text(&exported["record"]).contains("1. d6 a1 (1... f4) *"), "{exported}");
}

#[test]
fn a_name_neither_fills_the_screen_nor_turns_the_words_after_it_round() {
    let (mut page, _) = Page::open(&FillableStorage::default(), 1);
    let long = "n".repeat(200);
    page.ask("act", loading(&format!("[White \"\u{202e}One\"]\n[Black \"{long}\"]\n\n1. d6 *")));
    let players = page.ask("games", json!({}))["current"]["players"].take();
    assert_eq!(players, format!("One against {long:.40}"));
    assert!(text(&page.ask("export", json!({ "ply": 0 }))["record"]).contains(&long));
}

#[test]
fn a_link_is_read_with_the_punctuation_that_follows_it() {
    let (mut page, _) = Page::open(&FillableStorage::default(), 1);
    for end in ["!", "?", "]", "\u{201d}.", ";"] {
        let link = format!("#morris=1&rules=nine&moves=d6,f4&plies=2{end}");
        assert_eq!(plies(&page.ask("act", loading(&link))), 2);
    }
}

#[test]
fn a_game_that_cannot_be_put_away_stays_on_the_board_and_is_not_counted() {
    let storage = FillableStorage::default();
    let (mut page, _) = Page::open(&storage, 1);
    page.step("d6");
    storage.is_full.store(true, Relaxed);
    assert!(page.refusal("act", loading(LOST_GAME)).contains("cannot be put away"));
    storage.is_full.store(false, Relaxed);
    let game = page.ask("reply", json!({}));
    assert_eq!((plies(&game), losses(&game)), (2, 0));
}

#[test]
fn games_of_the_terminal_and_damaged_ones_are_listed_but_no_other_folder() {
    let storage = FillableStorage::default();
    storage.write("terminal/0000000000000001.json", include_str!("../data/game-v2.json")).unwrap();
    storage.write("games/0000000000000002.json", "{").unwrap();
    storage.write("other/0000000000000003.json", "{").unwrap();
    let (mut page, _) = Page::open(&storage, 1);
    let [damaged, old] = &page.others()[..] else { panic!() };
    assert!(text(&damaged["standing"]).contains("damaged at line 1"));
    page.on_game("delete-game", damaged);
    assert_eq!(page.on_game("reopen", old)["comments"][1], "usual");
    assert_eq!(page.others().len(), 0);
    let name = json!({ "folder": "other", "id": "0000000000000003" });
    page.refusal("act", json!({ "action": "delete-game", "name": name }));
    assert_eq!(storage.list("other").len(), 1);
}

#[test]
fn a_record_that_is_cut_off_is_shown_with_its_warning_and_changes_nothing() {
    let (mut page, _) = Page::open(&FillableStorage::default(), 1);
    page.step("d6");
    let preview = page.ask("preview", loading("[White \"One\"]\n[Result \"*\"]\n\n1. a7 f4 2. d2"));
    assert_eq!(preview["read"], "One against Dark. Unfinished after 2. d2.");
    assert!(text(&preview["warnings"][0]).contains("may be cut off"));
    let game = page.ask("reply", json!({}));
    assert_eq!((plies(&game), losses(&game)), (2, 0));
}

#[test]
fn leaving_is_no_loss_for_as_long_as_the_computer_cannot_move() {
    let (mut page, _) = Page::open(&FillableStorage::default(), 1);
    page.step("d6");
    assert_eq!(page.act("stall")["warning"], Value::Null);
    assert!(page.ask("reply", json!({}))["warning"].is_string());
    assert!(page.act("stall")["warning"].is_string(), "it is the player's turn");
    page.act("undo");
    page.step("d2");
    page.act("stall");
    page.act("undo");
    assert_eq!(losses(&page.start("Easy", "nine")), 0);
}

#[test]
fn a_paste_or_a_set_up_leaves_the_choices_for_a_new_game_alone() {
    let (mut page, first) = Page::open(&FillableStorage::default(), 1);
    let pasted = page.ask("act", loading("1. d6"));
    assert_eq!((&pasted["opponent"], &pasted["choices"]), (&Value::Null, &first["choices"]));
    let draft = page.ask("draft", json!({ "ply": 1 }))["draft"].take();
    let game = page.ask("act", json!({ "action": "set-up", "draft": draft, "opponent": "Hard" }));
    assert_eq!((&game["computer"], &game["choices"]), (&json!("white"), &first["choices"]));
}

#[test]
fn a_set_up_keeps_its_hands_and_refuses_a_side_with_two_men() {
    let (mut page, _) = Page::open(&FillableStorage::default(), 1);
    let mut view = page.ask("draft", json!({ "ply": 0 }));
    let mut edit = |edits: Value| {
        for edit in edits.as_array().unwrap() {
            view = page.ask("edit-draft", json!({ "draft": view["draft"], "edit": edit }));
        }
        view.clone()
    };
    let taps = |points: &str| points.split(' ').map(|point| json!({ "cycle": point })).collect();
    let two_men = edit(taps("a7 d7 g4 a1 a1 d2 d2"));
    assert_eq!(two_men["problem"], "Dark needs at least three men, on the board or in hand");
    let full = edit(json!([{ "add-to-hand": ["white", 20] }, { "add-to-hand": ["black", 3] }]));
    assert_eq!(full["doubt"], "No game leaves Light to move with 6 in hand against 3.");
    // On its way to dark, the man is light for a moment.
    let hands = |view: Value| ["white", "black"].map(|side| view["frame"][side]["hand"].clone());
    assert_eq!(hands(edit(taps("c3 c3"))), [6, 3]);
    let setting_up = json!({ "action": "set-up", "draft": two_men["draft"] });
    assert!(page.refusal("act", setting_up).contains("at least three men"));
}

#[test]
fn a_damaged_tally_or_progress_is_named_and_can_be_cleared() {
    let storage = FillableStorage::default();
    ["tally.json", "puzzles.json"].iter().for_each(|name| storage.write(name, "{\"ver").unwrap());
    let (mut page, game) = Page::open(&storage, 1);
    assert!(text(&game["tallyDamage"]).contains("Clear the tally"));
    page.act("resign");
    let game = page.act("clear-tally");
    assert_eq!((&game["tallyDamage"], losses(&game)), (&Value::Null, 1));
    assert_eq!(storage.read("tally.json.damaged").unwrap().unwrap(), "{\"ver");

    let damage = |page: &mut Page| {
        page.ask("begin-exercise", json!({ "topic": { "puzzles": null } }))["progress"]["damage"]
            .take()
    };
    assert!(text(&damage(&mut page)).contains("puzzles.json"));
    page.ask("clear-progress", json!({}));
    assert_eq!(damage(&mut page), Value::Null);
}

#[test]
fn a_move_of_the_explorer_is_a_variation_that_the_computer_does_not_answer() {
    let (mut page, _) = Page::open(&FillableStorage::default(), 1);
    let explored = page.ask("explore", json!({ "ply": 0 }));
    let moves = explored["moves"].as_array().unwrap();
    let with_images: usize = moves.iter().map(|it| 1 + it["same"].as_array().unwrap().len()).sum();
    assert_eq!((moves.len(), with_images), (4, 24));
    assert!(
        moves.iter().all(|it| it["value"] == "draw") && text(&explored["reach"]).contains("book")
    );
    let step = json!({ "action": "step", "move": moves[0]["move"], "ply": 0, "bothSides": true });
    let game = page.ask("act", step);
    assert_eq!((&game["variationStart"], &game["computerToMove"]), (&json!(0), &json!(false)));
    assert_eq!((plies(&page.act("close-variation")), &game["warning"]), (0, &Value::Null));
}

//! The dispatcher as the page uses it. Every job travels as JSON, as it does to a web worker.

mod exercises;
mod games;

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use morris_board::{Computer, Dispatcher, Job, MemoryStorage, Reply, Saves, Storage};
use morris_engine::{Control, Engine};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const LOST_GAME: &str = "[FEN \"WW....../....B.../W....BB. w 0 0 0 30\"]\n\n30. c5-a1 f2-e3xa7 0-1";

#[derive(Clone, Default)]
struct FillableStorage {
    texts: MemoryStorage,
    is_full: Arc<AtomicBool>,
}

impl Storage for FillableStorage {
    fn read(&self, name: &str) -> io::Result<Option<String>> {
        self.texts.read(name)
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        if self.is_full.load(Relaxed) {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.texts.write(name, text)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.texts.remove(name)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.texts.list(folder)
    }
}

struct Page {
    dispatcher: Dispatcher<FillableStorage>,
    tab: Value,
}

impl Page {
    fn open(storage: &FillableStorage, entropy: u64) -> (Self, Value) {
        let dispatcher = Dispatcher::new(Saves::new(storage.clone()), entropy);
        let mut page = Self { dispatcher, tab: Value::Null };
        let mut opened = page.ask("open", json!({}));
        page.tab = opened["tab"].take();
        (page, opened["game"].take())
    }

    fn send(&mut self, request: &str, mut fields: Value) -> Reply {
        (fields["request"], fields["tab"]) = (json!(request), self.tab.clone());
        self.dispatcher.handle(&fields.to_string())
    }

    fn finish(&mut self, reply: Reply) -> Value {
        let text = match reply {
            Reply::Ready(text) => text,
            Reply::NeedsJob(job) => {
                let computer = Computer::new(Duration::from_millis(10), Engine::new);
                let output = through_json::<Job>(&job).run(&computer, &Control::new());
                self.dispatcher.finish(through_json(&output))
            }
        };
        serde_json::from_str(&text).unwrap()
    }

    fn ask(&mut self, request: &str, fields: Value) -> Value {
        let reply = self.send(request, fields);
        let mut reply = self.finish(reply);
        assert_eq!(reply["error"], Value::Null);
        reply["ok"].take()
    }

    fn refusal(&mut self, request: &str, fields: Value) -> String {
        let reply = self.send(request, fields);
        text(&self.finish(reply)["error"]).into()
    }

    fn act(&mut self, action: &str) -> Value {
        self.ask("act", json!({ "action": action }))
    }

    fn step(&mut self, mv: &str) -> Value {
        self.ask("act", json!({ "action": "step", "move": mv }))
    }
}

fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

fn loading(text: &str) -> Value {
    json!({ "action": "load", "text": { "bytes": text.as_bytes(), "game": 1 } })
}

#[track_caller]
fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn plies(game: &Value) -> usize {
    game["line"]["frames"].as_array().unwrap().len() - 1
}

#[test]
fn bad_requests_are_refused_in_plain_words_and_change_nothing() {
    let (mut page, _) = Page::open(&FillableStorage::default(), 1);
    page.step("d6");
    let crowded = json!({
        "action": "set-up",
        "draft": { "rules": "nine men=3", "hands": [0, 3], "mover": "white",
            "men": { "a1": "white", "a4": "white", "d1": "white", "g7": "white" } },
    });
    for (request, fields, cause) in [
        ("act", loading("1. d6 d6"), "d6 is occupied"),
        ("act", loading("\"White\" wins"), "no game"),
        ("act", loading("[Event \"Club\"]\n"), "cut off"),
        ("act", json!({ "action": "step", "move": "z9" }), "reload the page"),
        ("act", json!({ "action": "new", "settings": { "level": "null" } }), "reload the page"),
        ("act", json!({ "action": "step", "move": "a1", "ply": 9 }), "that many moves"),
        ("act", json!({ "action": "open-variation", "index": 0 }), "no such variation"),
        ("act", crowded, "Light has 4 men"),
        ("values", json!({ "ply": 9 }), "that many moves"),
        ("hint", json!({}), "the computer's turn"),
    ] {
        let refusal = page.refusal(request, fields);
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert!(text(&page.ask("export", json!({ "ply": 0 }))["record"]).contains("1. d6 *"));
}

#[test]
fn a_reply_to_a_position_that_is_gone_is_dropped() {
    let (mut page, _) = Page::open(&FillableStorage::default(), 1);
    page.step("d6");
    let thinking = page.send("reply", json!({}));
    page.act("undo");
    page.step("d2");
    assert_eq!(plies(&page.finish(thinking)["ok"]), 1);
    assert_eq!(plies(&page.ask("reply", json!({}))), 2);
}

#[test]
fn play_goes_on_while_nothing_can_be_saved_and_nothing_is_lost() {
    let storage = FillableStorage::default();
    let (mut page, _) = Page::open(&storage, 1);
    storage.is_full.store(true, Relaxed);
    assert!(page.step("d6")["notice"].as_str().unwrap().contains("is not saved"));
    assert_eq!(plies(&page.ask("reply", json!({}))), 2);
    assert!(page.act("resign")["notice"].as_str().unwrap().contains("not counted yet"));
    storage.is_full.store(false, Relaxed);
    // The result is counted before anything takes it back.
    assert_eq!(page.act("undo")["notice"], Value::Null);
    let (_, restarted) = Page::open(&storage, 2);
    assert_eq!((plies(&restarted), &restarted["tally"][1]["losses"]), (2, &json!(1)));
}

#[test]
fn a_game_that_was_handed_on_still_plays_in_its_first_tab() {
    let storage = FillableStorage::default();
    let (mut first, _) = Page::open(&storage, 1);
    first.step("d6");
    let (mut second, copy) = Page::open(&storage, 2);
    assert_eq!((plies(&copy), plies(&second.act("undo"))), (1, 0));
    second.tab = first.tab;
    assert_eq!(plies(&second.ask("reply", json!({}))), 2);
}

#[test]
fn a_review_grows_by_steps() {
    let (mut page, _) = Page::open(&FillableStorage::default(), 1);
    page.ask("act", loading(LOST_GAME));
    let steps: Vec<_> = (0..3).map(|_| page.ask("review", json!({}))).collect();
    assert_eq!(steps.iter().position(|review| review["complete"] == true), Some(2));
    assert_eq!((&steps[1]["deciding"], &steps[2]["deciding"]), (&Value::Null, &json!(0)));
    assert!(matches!(page.send("review", json!({})), Reply::Ready(_)));
}

#[test]
fn an_imposed_opening_is_not_marked_though_the_same_game_was_before() {
    let (mut page, _) = Page::open(&FillableStorage::default(), 1);
    let mut first_mark = |record: &str| {
        page.ask("act", loading(record));
        let mut reviews = std::iter::repeat_with(|| page.ask("review", json!({})));
        reviews.find(|review| review["complete"] == true).unwrap()["moves"][0]["mistake"].take()
    };
    assert_eq!(first_mark(LOST_GAME)["mark"], "??");
    assert_eq!(first_mark(&format!("[OpeningPlies \"1\"]\n{LOST_GAME}")), Value::Null);
}

#[test]
fn one_engine_serves_every_job() {
    let made = Arc::new(AtomicUsize::new(0));
    let counter = made.clone();
    let computer = Computer::new(Duration::from_millis(10), move || {
        counter.fetch_add(1, Relaxed);
        Engine::new()
    });
    let (mut page, _) = Page::open(&FillableStorage::default(), 1);
    page.step("d6");
    for request in ["reply", "hint", "review", "review"] {
        let Reply::NeedsJob(job) = page.send(request, json!({})) else { panic!("{request}") };
        assert!(page.dispatcher.finish(job.run(&computer, &Control::new())).starts_with("{\"ok"));
    }
    assert_eq!(made.load(Relaxed), 1);
}

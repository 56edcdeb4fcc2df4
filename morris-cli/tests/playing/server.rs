use std::net::TcpStream;
use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use serde_json::json;
use tempfile::tempdir;

use crate::http::{Server, receive};

#[test]
fn every_file_of_the_page_is_served_under_a_strict_policy() {
    let saves = tempdir().unwrap();
    let server = Server::start(saves.path(), &[]);
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web/page");
    for entry in fs::read_dir(page).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        let response = server.request(&format!("GET /{name}"), "");
        if name.ends_with(".ts") || name.ends_with(".json") {
            assert_eq!(response.status, 404);
        } else {
            assert_eq!(response.body, fs::read_to_string(entry.path()).unwrap(), "{name}");
        }
        assert!(response.head.contains("content-security-policy: default-src 'none';"));
    }
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let saves = tempdir().unwrap();
    let server = Server::start(saves.path(), &[]);
    let (own, port) = (server.own_host(), server.address.rsplit(':').next().unwrap());
    for (headers, status) in [
        (format!("{own}\r\nOrigin: http://{}", server.address), 200),
        (format!("Host: localhost:{port}"), 200),
        (format!("Host: other.example:{port}"), 403),
        (format!("Host: localhost.other.example:{port}"), 403),
        ("Host: other.example\r\nOrigin: http://other.example".into(), 403),
        (format!("{own}\r\nOrigin: http://other.example"), 403),
        (format!("{own}\r\nOrigin: http://127.0.0.1:1"), 403),
        (format!("{own}\r\nOrigin: null"), 403),
        ("Accept: */*".into(), 403),
    ] {
        for (request, body) in [("GET /", ""), ("POST /api/open", "{}")] {
            assert_eq!(receive(server.send(request, &headers, body)).status, status, "{headers}");
        }
    }
}

#[test]
fn bad_requests_are_refused_with_their_cause_and_change_nothing() {
    let saves = tempdir().unwrap();
    let server = Server::start(saves.path(), &[]);
    let tab = server.open_tab();
    server.post(&format!("{tab}/act"), json!({ "action": "step", "move": "d6" }));
    let too_large = " ".repeat((1 << 20) + 1);
    for (route, body, status, cause) in [
        ("load?game=1", too_large.as_str(), 413, "limit"),
        ("act", too_large.as_str(), 413, "limit"),
        ("load?game=1", "1. d6 d6", 400, "d6 is occupied"),
        ("load?game=2", "1. d6 d2", 400, "no game 2"),
        ("load?game=1", "", 400, "no game"),
        ("act", r#"{"action":"step","move":"z9"}"#, 400, "z9"),
        ("act", "{", 400, "EOF"),
        ("values", r#"{"ply":9}"#, 400, "no ply 9"),
        ("hint", "", 400, "the computer's turn"),
    ] {
        let response = server.request(&format!("POST {tab}/{route}"), body);
        assert_eq!(response.status, status, "{route}");
        assert!(response.body.contains(cause), "{}", response.body);
    }
    assert_eq!(server.request("GET /api/tabs/..%2Ftally/record", "").status, 400);
    assert!(server.request(&format!("GET {tab}/record"), "").body.contains("1. d6 *"));
}

#[test]
fn search_time_is_capped() {
    let saves = tempdir().unwrap();
    let output = crate::morris("serve", saves.path()).args(["--movetime", "60001"]).output();
    assert!(String::from_utf8(output.unwrap().stderr).unwrap().contains("1..=60000"));

    // A request has no say in it: this one would outlast the read timeout.
    let server = Server::start(saves.path(), &["--movetime", "10"]);
    let hint = server.post(&format!("{}/hint", server.open_tab()), json!({ "movetime": 600_000 }));
    assert!(hint["to"].is_string());
}

#[test]
fn searches_are_few_and_stop_when_nobody_waits() {
    let saves = tempdir().unwrap();
    let server = Server::start(saves.path(), &["--movetime", "60000"]);
    let tab = server.open_tab();
    let ask = |_| server.send(&format!("POST {tab}/hint"), &server.own_host(), "");
    let mut waiting: Vec<TcpStream> = (0..5).map(ask).collect();
    let is_answered = |stream: &TcpStream| {
        stream.set_read_timeout(Some(Duration::from_millis(10))).unwrap();
        stream.peek(&mut [0]).is_ok()
    };
    let first = (0..5).cycle().find(|&index| is_answered(&waiting[index])).unwrap();
    assert_eq!(receive(waiting.remove(first)).status, 503);

    // Left running, the four would keep all others out for a minute.
    drop(waiting);
    let has_room = |_| {
        thread::sleep(Duration::from_millis(100));
        server.request(&format!("POST {tab}/analysis"), "").status == 200
    };
    assert!((0..300).any(has_room));
}

#[test]
fn a_game_that_was_handed_on_still_plays_in_its_first_tab() {
    let saves = tempdir().unwrap();
    let server = Server::start(saves.path(), &[]);
    let first = server.open_tab();
    server.post(&format!("{first}/act"), json!({ "action": "step", "move": "d6" }));
    let second = server.open_tab();
    server.post(&format!("{second}/act"), json!({ "action": "undo" }));
    let table = server.post(&format!("{first}/reply"), json!({}));
    assert_eq!(table["frames"][1]["move"]["text"], "d6");
    assert_eq!(table["frames"][2]["mover"], "white");
}

#[test]
fn a_port_in_use_is_named() {
    let saves = tempdir().unwrap();
    let server = Server::start(saves.path(), &[]);
    let port = server.address.rsplit(':').next().unwrap();
    let output = crate::morris("serve", saves.path()).args(["--no-open", "--port", port]).output();
    let errors = String::from_utf8(output.unwrap().stderr).unwrap();
    assert!(errors.contains(&format!("cannot listen on port {port}")), "{errors}");
}

use std::net::TcpStream;
use std::time::Duration;
use std::{fs, thread};

use morris_board::{MAX_REQUEST_BYTES, assets};
use serde_json::json;
use tempfile::tempdir;

use crate::http::{Server, receive};

#[test]
fn every_file_of_the_page_is_served_under_a_strict_policy() {
    let saves = tempdir().unwrap();
    let server = Server::start(saves.path(), &[]);
    assert!(assets().any(|asset| asset.name == "index.html"));
    for asset in assets() {
        let response = server.request(&format!("GET /{}", asset.name), "");
        assert_eq!(response.body.as_bytes(), asset.content, "{}", asset.name);
        assert!(response.head.contains("content-security-policy: default-src 'none';"));
    }
    assert_eq!(server.request("GET /types.d.ts", "").status, 404);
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
        for (request, body) in [("GET /", ""), ("POST /api", "{}")] {
            assert_eq!(receive(server.send(request, &headers, body)).status, status, "{headers}");
        }
    }
}

#[test]
fn a_request_that_is_too_large_or_names_no_saved_game_is_refused() {
    let saves = tempdir().unwrap();
    let server = Server::start(saves.path(), &[]);
    assert_eq!(server.request("POST /api", &" ".repeat(MAX_REQUEST_BYTES + 1)).status, 413);
    let stray = server.request("POST /api", r#"{"request":"games","tab":"../tally"}"#);
    assert!(stray.body.starts_with(r#"{"error":"#), "{}", stray.body);
}

#[test]
fn a_failed_save_is_named_leaves_no_file_and_stops_nothing() {
    let saves = tempdir().unwrap();
    let server = Server::start(saves.path(), &[]);
    let (tab, folder) = (server.open_tab(), saves.path().join("browser"));
    let file = folder.join(tab.as_str().unwrap()).with_extension("json");
    fs::remove_file(&file).and_then(|()| fs::create_dir(&file)).unwrap();
    server.ask(&json!({ "request": "act", "tab": tab, "action": "step", "move": "d6" }));
    let game = server.ask(&json!({ "request": "reply", "tab": tab }));
    assert_eq!(game["computerToMove"], false);
    assert!(game["notice"].as_str().unwrap().contains(file.to_str().unwrap()));
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_hang_up_does_not_end_the_server_under_nohup() {
    use std::process::Command;

    let saves = tempdir().unwrap();
    let mut command = Command::new("nohup");
    command.args([env!("CARGO_BIN_EXE_morris"), "serve", "--saves"]).arg(saves.path());
    let mut server = Server::run(command.env("MORRIS_TABLES", ""));
    let pid = server.child.id().to_string();
    let signal =
        |name| assert!(Command::new("kill").args([name, &*pid]).status().unwrap().success());
    signal("-HUP");
    assert!(server.open_tab().is_string() && server.open_tab().is_string());
    signal("-TERM");
    assert!(server.child.wait().unwrap().success());
}

#[test]
fn search_time_is_capped() {
    let saves = tempdir().unwrap();
    let output = crate::morris("serve", saves.path()).args(["--movetime", "60001"]).output();
    assert!(String::from_utf8(output.unwrap().stderr).unwrap().contains("1..=60000"));

    // A request has no say in it: this one would outlast the read timeout.
    let server = Server::start(saves.path(), &["--movetime", "10"]);
    let hint = json!({ "request": "hint", "tab": server.open_tab(), "movetime": 600_000 });
    assert!(server.ask(&hint)["move"]["to"].is_string());
}

#[test]
fn searches_are_few_and_stop_when_nobody_waits() {
    let saves = tempdir().unwrap();
    let server = Server::start(saves.path(), &["--movetime", "60000"]);
    let tab = server.open_tab();
    let request = |name| json!({ "request": name, "tab": tab }).to_string();
    let ask = |_| server.send("POST /api", &server.own_host(), &request("hint"));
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
        server.request("POST /api", &request("review")).status == 200
    };
    assert!((0..300).any(has_room));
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

//! A running `morris serve`, and just enough HTTP to send it any header and to hang up.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

pub struct Server {
    child: Child,
    pub address: String,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Server {
    pub fn start(saves: &Path, flags: &[&str]) -> Self {
        let mut command = crate::morris("serve", saves);
        command.args(["--port", "0", "--no-open"]).args(flags);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let address = url.trim_start_matches("http://").trim_end_matches(['/', '\n']).to_owned();
        assert!(address.starts_with("127.0.0.1:"), "{url}");
        Self { child, address }
    }

    /// Sends a request and leaves the answer unread.
    pub fn send(&self, request: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        let length = body.len();
        let text = format!(
            "{request} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\
             Content-Type: application/json\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        // A server that refuses the body need not read all of it.
        stream.write_all(text.as_bytes()).ok();
        stream
    }

    pub fn own_host(&self) -> String {
        format!("Host: {}", self.address)
    }

    pub fn request(&self, request: &str, body: &str) -> Response {
        receive(self.send(request, &self.own_host(), body))
    }

    pub fn post(&self, path: &str, body: Value) -> Value {
        let response = self.request(&format!("POST {path}"), &body.to_string());
        assert_eq!(response.status, 200, "{}", response.body);
        serde_json::from_str(&response.body).unwrap()
    }

    /// Opens a tab, and gives the start of its routes.
    pub fn open_tab(&self) -> String {
        format!("/api/tabs/{}", self.post("/api/open", json!({}))["tab"].as_str().unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

pub fn receive(mut stream: TcpStream) -> Response {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).ok();
    let text = String::from_utf8(bytes).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").expect("an answer");
    Response { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
}

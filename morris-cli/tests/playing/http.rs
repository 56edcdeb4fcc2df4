//! A running `morris serve`, and just enough HTTP to send it any header and to hang up.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

pub struct Server {
    pub child: Child,
    pub address: String,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Server {
    pub fn start(saves: &Path, flags: &[&str]) -> Self {
        Self::run(crate::morris("serve", saves).args(flags))
    }

    pub fn run(command: &mut Command) -> Self {
        command.args(["--port", "0", "--no-open"]);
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

    /// The dispatcher's answer to a request.
    pub fn ask(&self, request: &Value) -> Value {
        let response = self.request("POST /api", &request.to_string());
        assert_eq!(response.status, 200, "{}", response.body);
        let mut reply: Value = serde_json::from_str(&response.body).unwrap();
        assert_eq!(reply["error"], Value::Null);
        reply["ok"].take()
    }

    /// Opens a tab, and gives its name.
    pub fn open_tab(&self) -> Value {
        self.ask(&json!({ "request": "open" }))["tab"].take()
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

//! A real server on loopback, and plain HTTP to speak to it.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::harness::{Folder, Run};

pub struct Server<'a> {
    folder: &'a Folder,
    process: Child,
    pub address: String,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    /// In lower case.
    pub head: String,
    /// Each as `NAME=VALUE`.
    set_cookies: Vec<String>,
    pub body: Vec<u8>,
}

impl Answer {
    /// The header by which a browser would send back the cookies that this sets.
    pub fn cookies(&self) -> String {
        format!("Cookie: {}", self.set_cookies.join("; "))
    }

    #[track_caller]
    pub fn text(&self, status: u16) -> String {
        let text = String::from_utf8_lossy(&self.body).into_owned();
        assert_eq!(self.status, status, "{text}");
        text
    }

    #[track_caller]
    pub fn json(&self, status: u16) -> Value {
        serde_json::from_str(&self.text(status)).unwrap()
    }
}

impl<'a> Server<'a> {
    /// Serves the hill `h`, and logs to the file `log`.
    pub fn start(folder: &'a Folder, flags: &str) -> Self {
        Self::of(folder, "h", flags)
    }

    pub fn of(folder: &'a Folder, hill: &str, flags: &str) -> Self {
        let mut command = folder.command(&format!("hill serve {hill} --listen 127.0.0.1:0 --jobs 1 {flags}"));
        let mut process = command.stderr(File::create(folder.path("log")).unwrap()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let (_, address) = line.split_once("http://").unwrap_or_else(|| panic!("{}", folder.read("log")));
        Self { folder, process, address: address.trim_end().trim_end_matches('/').into() }
    }

    /// A command in which `URL` stands for this server.
    pub fn command(&self, arguments: &str) -> Command {
        client(self.folder, &self.address, arguments)
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.command(arguments).output().unwrap().into()
    }

    /// `rest` is all that follows the usual headers: any others, an empty line, and the body.
    pub fn exchange(&self, request: &str, rest: &[u8]) -> Answer {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let start = format!("{request} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n", self.address);
        stream.write_all(&[start.as_bytes(), rest].concat()).unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let end = bytes.windows(4).position(|four| four == b"\r\n\r\n").unwrap();
        let head = str::from_utf8(&bytes[..end]).unwrap();
        let cookies = head.lines().filter_map(|line| line.strip_prefix("set-cookie: ")?.split(';').next());
        let set_cookies = cookies.map(String::from).collect();
        Answer {
            status: head[9..12].parse().unwrap(),
            head: head.to_lowercase(),
            set_cookies,
            body: bytes[end + 4..].into(),
        }
    }

    pub fn send(&self, request: &str, headers: &[&str], body: &[u8]) -> Answer {
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        self.exchange(request, &[format!("{headers}Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat())
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path}"), &[], b"")
    }

    pub fn challenge(&self, source: &str, author: &str, headers: &[&str]) -> Answer {
        self.send(
            "POST /api/v1/challenges",
            headers,
            json!({ "source": source, "author": author }).to_string().as_bytes(),
        )
    }

    /// Each field is what follows `name=` in its header, and its value.
    pub fn form(&self, path: &str, fields: &[(&str, &[u8])]) -> Answer {
        self.form_with(path, &[], fields)
    }

    pub fn form_with(&self, path: &str, headers: &[&str], fields: &[(&str, &[u8])]) -> Answer {
        let part = |&(name, value): &(&str, &[u8])| {
            [format!("--edge\r\nContent-Disposition: form-data; name={name}\r\n\r\n").as_bytes(), value, b"\r\n"]
                .concat()
        };
        let body: Vec<u8> = fields.iter().flat_map(part).chain(*b"--edge--\r\n").collect();
        self.send(
            &format!("POST {path}"),
            &[headers, &["Content-Type: multipart/form-data; boundary=edge"]].concat(),
            &body,
        )
    }

    /// What the API says of a challenge once it is in this state.
    pub fn once(&self, id: u32, state: &str) -> Value {
        eventually(|| {
            Some(self.get(&format!("/api/v1/challenges/{id}")).json(200)).filter(|found| found["state"] == state)
        })
    }
}

/// As `kill -9`.
impl Drop for Server<'_> {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

/// A command in which `URL` stands for this address. It keeps keys in `keys/`, and knows of no proxy.
pub fn client(folder: &Folder, address: &str, arguments: &str) -> Command {
    let mut command = folder.command(&arguments.replace("URL", &format!("http://{address}")));
    for variable in ["CORELIFE_KEY", "CORELIFE_HILL", "http_proxy", "all_proxy", "ALL_PROXY", "no_proxy", "NO_PROXY"] {
        command.env_remove(variable);
    }
    command.env("CORELIFE_KEYS", "keys");
    command
}

pub fn bearer(key: &str) -> String {
    format!("Authorization: Bearer {}", key.trim())
}

#[track_caller]
pub fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

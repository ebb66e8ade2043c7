//! A proxy on loopback that a test puts before its servers. It keeps one address while they change, notes each
//! request, and can let some of them down.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::thread;

use super::server::{Server, client};
use crate::harness::{Folder, Run};

/// What happens to a request in place of the usual.
#[derive(Clone, Debug)]
pub enum Mishap {
    /// The server gets it, but the client gets no answer.
    LostAnswer,
    /// The server does not get it, and the client gets this status and body.
    Answer(u16, String),
    /// The client gets a 502, and from then on requests go to this address.
    Swap(String),
}

#[derive(Default)]
struct State {
    server: String,
    requests: String,
    /// Each befalls the next request whose first line has this text.
    mishaps: VecDeque<(&'static str, Mishap)>,
    /// Whether to answer as release 0.2.0 did, which had no proofs of keys.
    hides_proofs: bool,
}

pub struct Relay<'a> {
    folder: &'a Folder,
    pub address: String,
    state: Arc<Mutex<State>>,
}

impl<'a> Relay<'a> {
    pub fn before(folder: &'a Folder, server: &Server) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Self { folder, address: listener.local_addr().unwrap().to_string(), state: Arc::default() };
        relay.lead_to(server);
        let state = Arc::downgrade(&relay.state);
        thread::spawn(move || {
            for stream in listener.incoming() {
                let Some(state) = state.upgrade() else { break };
                // A client may be killed, and a server stopped, at any moment.
                let _ = stream.and_then(|stream| pass_on(&stream, &state));
            }
        });
        relay
    }

    pub fn lead_to(&self, server: &Server) {
        self.state.lock().unwrap().server.clone_from(&server.address);
    }

    pub fn plan(&self, request: &'static str, mishap: Mishap) {
        self.state.lock().unwrap().mishaps.push_back((request, mishap));
    }

    pub fn is_past_its_mishaps(&self) -> bool {
        self.state.lock().unwrap().mishaps.is_empty()
    }

    pub fn hide_proofs(&self) {
        self.state.lock().unwrap().hides_proofs = true;
    }

    /// All that clients have sent since this was last asked.
    pub fn take_requests(&self) -> String {
        std::mem::take(&mut self.state.lock().unwrap().requests)
    }

    /// A command in which `URL` stands for this relay.
    pub fn command(&self, arguments: &str) -> Command {
        client(self.folder, &self.address, arguments)
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.command(arguments).output().unwrap().into()
    }
}

/// Wakes the thread, which then ends.
impl Drop for Relay<'_> {
    fn drop(&mut self) {
        self.state = Arc::default();
        let _ = TcpStream::connect(&self.address);
    }
}

fn pass_on(mut client: &TcpStream, state: &Mutex<State>) -> std::io::Result<()> {
    let request = read_request(client)?;
    let Some((first_line, rest)) = request.split_once("\r\n") else { return Ok(()) };
    let mut state = state.lock().unwrap();
    state.requests += &request;
    let mut mishap = state.mishaps.pop_front_if(|(text, _)| first_line.contains(*text)).map(|(_, mishap)| mishap);
    if state.hides_proofs && first_line.contains("key-proof") {
        mishap = Some(Mishap::Answer(404, String::new()));
    }
    let answer = |status, body: &str| {
        format!("HTTP/1.1 {status} Mishap\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len())
    };
    match mishap {
        Some(Mishap::Answer(status, body)) => client.write_all(answer(status, &body).as_bytes()),
        Some(Mishap::Swap(server)) => {
            state.server = server;
            client.write_all(answer(502, "").as_bytes())
        }
        Some(Mishap::LostAnswer) | None => {
            let mut server = TcpStream::connect(&state.server)?;
            write!(server, "{first_line}\r\nConnection: close\r\n{rest}")?;
            let mut answer = Vec::new();
            server.read_to_end(&mut answer)?;
            if mishap.is_some() { Ok(()) } else { client.write_all(&answer) }
        }
    }
}

fn read_request(client: &TcpStream) -> std::io::Result<String> {
    let mut reader = BufReader::new(client);
    let mut request = String::new();
    while reader.read_line(&mut request)? > "\r\n".len() {}
    let length = request.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    reader.take(length.unwrap_or(0)).read_to_string(&mut request)?;
    Ok(request)
}

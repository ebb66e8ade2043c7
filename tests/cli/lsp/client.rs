//! An editor's side of the protocol, written apart from the server's own code.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout};

use serde_json::{Value, json};

use crate::harness::Folder;

pub const URI: &str = "file:///warrior.cl";

pub struct Client {
    server: Child,
    output: BufReader<ChildStdout>,
    /// The open file, as the editor has it.
    pub text: String,
    pub capabilities: Value,
    _folder: Folder,
}

impl Client {
    pub fn start(command: &str) -> Self {
        let folder = Folder::with(&[]);
        let mut server = folder.command(command).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        Self { server, output, text: String::new(), capabilities: Value::Null, _folder: folder }
    }

    pub fn initialized(command: &str) -> Self {
        let mut client = Self::start(command);
        client.capabilities =
            client.request("initialize", json!({ "capabilities": {} }))["result"]["capabilities"].take();
        client.notify("initialized", json!({}));
        client
    }

    pub fn editing(text: &str) -> Self {
        let mut client = Self::initialized("lsp --stdio");
        client.open(text);
        client
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: &[u8]) {
        self.send_bytes(&[format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat());
    }

    pub fn receive(&mut self) -> Value {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            assert_ne!(self.output.read_line(&mut header).unwrap(), 0, "the server has ended");
        }
        let mut body = vec![0; header.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap()];
        self.output.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string().as_bytes());
    }

    /// The whole response.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({ "jsonrpc": "2.0", "id": method, "method": method, "params": params }).to_string().as_bytes());
        let response = self.receive();
        assert_eq!(response["id"], method, "{response}");
        response
    }

    /// The result of a request about the open file.
    pub fn ask(&mut self, method: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": URI });
        let mut response = self.request(&format!("textDocument/{method}"), params);
        assert!(response["error"].is_null(), "{response}");
        response["result"].take()
    }

    /// Gives the diagnostics.
    pub fn open(&mut self, text: &str) -> Value {
        self.text = text.into();
        let file = json!({ "uri": URI, "languageId": "corelife", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": file }));
        self.receive()["params"]["diagnostics"].take()
    }

    /// Makes the server's edits as an editor would, tells it of each, and gives the new diagnostics.
    pub fn apply(&mut self, edits: &Value) -> Value {
        let mut changes = Vec::new();
        for edit in edits.as_array().unwrap().iter().rev() {
            self.text.replace_range(self.bytes(&edit["range"]), edit["newText"].as_str().unwrap());
            changes.push(json!({ "range": edit["range"], "text": edit["newText"] }));
        }
        let params = json!({ "textDocument": { "uri": URI, "version": 2 }, "contentChanges": changes });
        self.notify("textDocument/didChange", params);
        let mut published = self.receive();
        assert_eq!(published["params"]["version"], 2);
        published["params"]["diagnostics"].take()
    }

    fn position_of(&self, offset: usize) -> Value {
        let before = &self.text[..offset];
        let line = before.rsplit('\n').next().unwrap();
        json!({ "line": before.matches('\n').count(), "character": line.encode_utf16().count() })
    }

    /// Where these characters first stand.
    pub fn position(&self, text: &str) -> Value {
        self.position_of(self.text.find(text).unwrap())
    }

    fn bytes(&self, range: &Value) -> std::ops::Range<usize> {
        let offset = |position: &Value| {
            let mut offsets = (0..=self.text.len()).filter(|&at| self.text.is_char_boundary(at));
            offsets.find(|&at| self.position_of(at) == *position).unwrap_or_else(|| panic!("{position} is nowhere"))
        };
        offset(&range["start"])..offset(&range["end"])
    }

    pub fn text_in(&self, range: &Value) -> &str {
        &self.text[self.bytes(range)]
    }

    pub fn exit_code(mut self) -> Option<i32> {
        drop(self.server.stdin.take());
        self.server.wait().unwrap().code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        let _ = self.server.wait();
    }
}

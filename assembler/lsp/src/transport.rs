//! Reads messages, and finds its footing again after one that is malformed.

use std::io::{self, BufRead, ErrorKind, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde_json::json;

const LENGTH_HEADER: &[u8] = b"content-length:";
/// Room for the longest source with every byte escaped, several times over.
const MAX_MESSAGE_BYTES: usize = 32 << 20;

pub(crate) enum Incoming {
    Message(Message),
    Malformed(String),
    End,
}

/// lsp-server would allocate whatever length is claimed, and could not find the start of the next message after a wrong
/// one. So the length is found and checked here, and the rest is left to it.
pub(crate) fn read(input: &mut dyn BufRead) -> io::Result<Incoming> {
    let mut matched = 0;
    let mut bytes = (&mut *input).bytes();
    while matched < LENGTH_HEADER.len() {
        let Some(byte) = bytes.next().transpose()?.map(|byte| byte.to_ascii_lowercase()) else {
            return Ok(Incoming::End);
        };
        matched = if byte == LENGTH_HEADER[matched] { matched + 1 } else { usize::from(byte == LENGTH_HEADER[0]) };
    }
    let mut digits = Vec::new();
    input.take(32).read_until(b'\n', &mut digits)?;
    let Ok(length @ ..=MAX_MESSAGE_BYTES) = String::from_utf8_lossy(&digits).trim().parse() else {
        return Ok(Incoming::Malformed(format!("Content-Length must be a number up to {MAX_MESSAGE_BYTES}")));
    };
    match Message::read(&mut format!("Content-Length: {length}\r\n").as_bytes().chain(input)) {
        Ok(message) => Ok(message.map_or(Incoming::End, Incoming::Message)),
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(Incoming::End),
        // The error quotes the whole message.
        Err(error) if error.kind() == ErrorKind::InvalidData => {
            Ok(Incoming::Malformed(error.to_string().chars().take(200).collect()))
        }
        Err(error) => Err(error),
    }
}

/// Answers a message whose id could not be read. lsp-server has no way to write the null id that this needs.
pub(crate) fn refuse(output: &mut dyn Write, why: &str) -> io::Result<()> {
    let error = json!({ "code": ErrorCode::ParseError as i32, "message": why });
    let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

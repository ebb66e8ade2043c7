//! The answers to challenges, kept so that a sender who missed one can ask again.
//!
//! A sender names a request by a secret token. The file has only the token's hash, and a new author's key sealed with
//! the token, so neither the file nor another visitor can get at the key.

use rusqlite::{Connection, OptionalExtension};

use super::Hill;
use super::queue::Request;
use crate::author::Author;
use crate::error::{Refusal, Result, require};
use crate::messages::Accepted;
use crate::secret::{hash_of, seal, unseal};

const KEPT_SECONDS: u32 = 7 * 24 * 60 * 60;

impl Request {
    /// Two authors may happen on one token.
    fn own_token(&self) -> Option<String> {
        self.token.as_ref().map(|token| format!("receipt\n{}\n{token}", self.author.account))
    }

    fn digest(&self) -> String {
        hash_of(&format!("{}\n{}\n.", self.entrant.name(), self.entrant.source))
    }
}

impl Hill {
    /// The answer that this request has had before, if it has.
    pub(crate) fn first_answer(&self, request: &Request) -> Result<Option<Accepted>> {
        let Some(token) = request.own_token() else { return Ok(None) };
        let query = "SELECT submission, request_hash, sealed_key FROM receipts
                     WHERE token_hash = ? AND expires > unixepoch()";
        let found: Option<(u32, String, Option<String>)> =
            self.read(|database| Ok(database.query_row(query, [hash_of(&token)], |row| row.try_into()).optional()?))?;
        let Some((id, digest, sealed_key)) = found else { return Ok(None) };
        require(digest == request.digest(), || Refusal::TokenReused)?;
        Ok(Some(Accepted { id, key: sealed_key.and_then(|sealed| unseal(&token, &sealed)) }))
    }

    /// Makes sure that no repeated request gives out this author's key.
    pub(crate) fn discard_receipts(&self, author: &Author) -> Result<()> {
        self.write(|database| discard(database, &author.account))
    }
}

pub(super) fn keep(database: &Connection, request: &Request, account: &str, answer: &Accepted) -> Result<()> {
    let Some(token) = request.own_token() else { return Ok(()) };
    let sealed_key = answer.key.as_ref().map(|key| seal(&token, key)).transpose()?;
    database.execute("DELETE FROM receipts WHERE expires <= unixepoch()", [])?;
    database.execute(
        "INSERT OR IGNORE INTO receipts (token_hash, request_hash, account, submission, sealed_key, expires)
         VALUES (?, ?, ?, ?, ?, unixepoch() + ?)",
        (hash_of(&token), request.digest(), account, answer.id, sealed_key, KEPT_SECONDS),
    )?;
    Ok(())
}

pub(super) fn discard(database: &Connection, account: &str) -> Result<()> {
    database.execute("DELETE FROM receipts WHERE account = ?", [account])?;
    Ok(())
}

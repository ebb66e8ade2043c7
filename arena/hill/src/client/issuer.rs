//! Finding out which key a hill has issued, before any is sent to it.

use ureq::http::StatusCode;

use super::{Client, content};
use crate::error::Result;
use crate::messages::KeyProof;
use crate::secret::{hash_of, is_secret, new_secret, proof};

/// What a hill has shown of one author's key.
#[derive(Debug)]
pub struct KeyIssuer {
    hill: String,
    nonce: String,
    proof: Option<String>,
    /// The server of release 0.2.0 does not.
    gives_proofs: bool,
}

impl KeyIssuer {
    /// The hill's id, which is safe in a file's name. It is no secret, so it proves nothing.
    pub fn hill(&self) -> &str {
        &self.hill
    }

    /// Whether the server can show that it issued a key.
    pub fn gives_proofs(&self) -> bool {
        self.gives_proofs
    }

    /// Whether it has shown that this is the author's key.
    pub fn has_issued(&self, key: &str) -> bool {
        self.proof == Some(proof(&hash_of(key), &self.nonce))
    }

    /// What to file a key of this hill under. No key of another hill gets the same.
    pub fn label(&self, key: &str) -> String {
        if self.gives_proofs() { hash_of(key)[..16].into() } else { self.hill.clone() }
    }
}

impl Client {
    /// Asks about the key of `author`, which is a name or an account. It makes one attempt.
    pub fn issuer(&self, author: &str) -> Result<KeyIssuer> {
        let nonce = new_secret()?;
        let query = form_urlencoded::Serializer::new(String::new())
            .extend_pairs([("author", author), ("nonce", &nonce)])
            .finish();
        let answer = self.fetch(&format!("api/v1/key-proof?{query}"))?;
        let gives_proofs = answer.status() != StatusCode::NOT_FOUND;
        let KeyProof { hill, proof } =
            if gives_proofs { content(&answer)? } else { KeyProof { hill: self.id_in_feed()?, proof: None } };
        let hill = if is_secret(&hill) { hill } else { "unknown".into() };
        Ok(KeyIssuer { hill, nonce, proof, gives_proofs })
    }

    fn id_in_feed(&self) -> Result<String> {
        let feed = self.fetch("feed.atom")?.into_body();
        let feed = String::from_utf8_lossy(&feed);
        let id = feed.split_once("<id>urn:corelife:hill:").and_then(|(_, rest)| rest.split('<').next());
        Ok(id.unwrap_or_default().into())
    }
}

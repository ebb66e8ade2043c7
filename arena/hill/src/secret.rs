//! Keys, and what is done with them: hashing, proving that one is known, and sealing one for its holder alone.

use std::io;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use ring::hmac;
use sha2::{Digest, Sha256};

const SECRET_BYTES: usize = 16;

/// 128 random bits in hexadecimal, for a key or a token.
pub fn new_secret() -> io::Result<String> {
    Ok(hex(&random::<SECRET_BYTES>()?))
}

/// Whether a text has the form that [`new_secret`] gives.
pub(crate) fn is_secret(text: &str) -> bool {
    text.len() == 2 * SECRET_BYTES && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

fn random<const N: usize>() -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(io::Error::other)?;
    Ok(bytes)
}

/// A key is 128 random bits, so it needs neither a salt nor a slow hash.
pub(crate) fn hash_of(key: &str) -> String {
    hex(&Sha256::digest(key.trim()))
}

/// What only the holder of a key, and the hill that has its hash, can answer to a nonce.
pub(crate) fn proof(key_hash: &str, nonce: &str) -> String {
    let key = hmac::Key::new(hmac::HMAC_SHA256, key_hash.as_bytes());
    hex(hmac::sign(&key, nonce.as_bytes()).as_ref())
}

/// Encrypts a text, so that it can be neither read nor changed without `secret`.
pub(crate) fn seal(secret: &str, text: &str) -> io::Result<String> {
    let nonce = random::<NONCE_LEN>()?;
    let mut sealed = text.as_bytes().to_vec();
    cipher(secret)
        .seal_in_place_append_tag(Nonce::assume_unique_for_key(nonce), Aad::empty(), &mut sealed)
        .expect("the text is short");
    Ok(URL_SAFE_NO_PAD.encode([&nonce[..], &sealed].concat()))
}

/// The text, if it was sealed with this secret.
pub(crate) fn unseal(secret: &str, sealed: &str) -> Option<String> {
    let mut bytes = URL_SAFE_NO_PAD.decode(sealed).ok()?;
    let (nonce, rest) = bytes.split_first_chunk_mut()?;
    let text = cipher(secret).open_in_place(Nonce::assume_unique_for_key(*nonce), Aad::empty(), rest).ok()?;
    String::from_utf8(text.into()).ok()
}

/// The prefix keeps the cipher's key apart from the secret's hash, which may be stored beside what it seals.
fn cipher(secret: &str) -> LessSafeKey {
    let key = Sha256::new_with_prefix("seal\n").chain_update(secret).finalize();
    LessSafeKey::new(UnboundKey::new(&CHACHA20_POLY1305, &key).expect("SHA-256 gives 32 bytes"))
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_its_secret_opens_a_seal() {
        let sealed = seal("one", "text").unwrap();
        assert_eq!(unseal("one", &sealed).as_deref(), Some("text"));
        assert_eq!(unseal("other", &sealed), None);
        for damaged in ["", "?", "AAAA", &sealed[4..]] {
            assert_eq!(unseal("one", damaged), None);
        }
    }
}

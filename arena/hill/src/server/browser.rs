//! The author whom a browser remembers.
//!
//! A browser sends a cookie to every port of a host. So the hill seals each key that it puts in one, and names the
//! cookie after the key, so that not even a copy of the hill replaces it. A newcomer's browser is given a spare key
//! with the form, which becomes its author's, so that losing the answer to the form cannot lose the key.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, header};
use axum::response::AppendHeaders;

use super::app::App;
use super::failure::Failure;
use crate::author::Author;
use crate::error::Result;
use crate::secret::{hash_of, new_secret, seal, unseal};
use crate::store::{Hill, Identity};

/// Browsers allow no more than 400 days.
const KEPT_SECONDS: u32 = 400 * 24 * 60 * 60;
const PREFIX: &str = "corelife-";
/// How the name of the spare key's cookie ends.
const SPARE: &str = "new";

pub(super) type SetCookies = AppendHeaders<Vec<(HeaderName, String)>>;

pub(super) struct Browser {
    identity: Identity,
    is_secure: bool,
    /// With their key.
    author: Option<(Author, String)>,
    spare_key: Option<String>,
    /// The name and the key of each cookie that it has sent.
    cookies: Vec<(String, String)>,
}

impl FromRequestParts<Arc<App>> for Browser {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Failure> {
        let identity = app.identity.clone();
        let keys = keys_in(&parts.headers, &identity);
        let spare_key = keys.iter().find(|(name, _)| *name == name_of(&identity, SPARE)).map(|(_, key)| key.clone());
        let cookies = keys.clone();
        let author = if keys.is_empty() { None } else { app.hill.take(|hill| first_author(hill, keys)).await? };
        let says_https = |name| parts.headers.get(name).is_some_and(|value| value.as_bytes().starts_with(b"https"));
        Ok(Self {
            identity,
            is_secure: says_https("origin") || says_https("x-forwarded-proto"),
            author,
            spare_key,
            cookies,
        })
    }
}

impl Browser {
    pub fn author(&self) -> Option<&Author> {
        self.author.as_ref().map(|(author, _)| author)
    }

    pub fn authors_key(&self) -> Option<&str> {
        self.author.as_ref().map(|(_, key)| key.as_str())
    }

    /// The key that its first author is to have.
    pub fn spare_key(&self) -> Option<&str> {
        self.spare_key.as_deref().filter(|_| self.author.is_none())
    }

    /// Renews its author's cookie, or gives it a spare key.
    pub fn renew(&self) -> Result<SetCookies> {
        match self.authors_key() {
            Some(key) => self.remember(key),
            None => Ok(AppendHeaders(vec![self.set(SPARE, &new_secret()?)?])),
        }
    }

    pub fn remember(&self, key: &str) -> Result<SetCookies> {
        Ok(AppendHeaders(vec![
            self.set(&label_of(key), key.trim())?,
            self.cookie(&name_of(&self.identity, SPARE), "", 0),
        ]))
    }

    pub fn forget(&self) -> SetCookies {
        let own = self.cookies.iter().filter(|(_, key)| self.authors_key() == Some(key)).map(|(name, _)| name.clone());
        let expired = own.chain([name_of(&self.identity, SPARE)]).map(|name| self.cookie(&name, "", 0));
        // A hill that is now in a folder may have set the cookie while it was served alone.
        let also_at_root = |(header, cookie): (HeaderName, String)| {
            [(header.clone(), cookie.clone()), (header, format!("{cookie}; Path=/"))]
        };
        AppendHeaders(expired.flat_map(also_at_root).collect())
    }

    fn set(&self, label: &str, key: &str) -> Result<(HeaderName, String)> {
        Ok(self.cookie(&name_of(&self.identity, label), &seal(&self.identity.secret, key)?, KEPT_SECONDS))
    }

    /// With no `Path` it is for the folder of the page that sets it, which must be the hill's own, under any prefix.
    fn cookie(&self, name: &str, value: &str, seconds: u32) -> (HeaderName, String) {
        let secure = if self.is_secure { "; Secure" } else { "" };
        (header::SET_COOKIE, format!("{name}={value}; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}"))
    }
}

fn name_of(identity: &Identity, label: &str) -> String {
    format!("{PREFIX}{}-{label}", identity.id)
}

fn label_of(key: &str) -> String {
    hash_of(key)[..8].into()
}

/// The name and the key of each cookie that this hill, or an earlier season's, has sealed.
fn keys_in(headers: &HeaderMap, identity: &Identity) -> Vec<(String, String)> {
    let open = |cookie: &[u8]| {
        let (name, sealed) =
            str::from_utf8(cookie).ok()?.trim().split_once('=').filter(|(name, _)| name.starts_with(PREFIX))?;
        Some((name.to_owned(), unseal(&identity.secret, sealed)?))
    };
    let lists = headers.get_all(header::COOKIE).iter();
    lists.flat_map(|list| list.as_bytes().split(|&byte| byte == b';')).filter_map(open).collect()
}

fn first_author(hill: &Hill, keys: Vec<(String, String)>) -> Result<Option<(Author, String)>> {
    for (_, key) in keys {
        if let Some(author) = hill.holder_of(&key)? {
            return Ok(Some((author, key)));
        }
    }
    Ok(None)
}

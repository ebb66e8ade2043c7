//! A hill on a server, through its API.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use corelife_league::hill::Number;
use corelife_text::{printable, shortened};
use corelife_warriors::Entrant;
use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::http::{Method, Request, Response, StatusCode, header};
use ureq::tls::{RootCerts, TlsConfig};

use crate::author::Author;
use crate::error::{Error, Result, require};
use crate::history::{ChallengeRecord, Warrior};
use crate::messages::{Accepted, History, NewChallenge, ON_HILL, Progress};
use crate::reader::Reader;
use crate::standings::{Overview, Verdict};

const TIMEOUT: Duration = Duration::from_secs(60);
/// A hill of 1,000 places has half a million pairs.
const LARGEST_ANSWER: u64 = 256 << 20;
const LONGEST_MESSAGE: usize = 400;
const SHORTEST_PAUSE: Duration = Duration::from_millis(20);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);
/// A server that restarts keeps its queue, so it is worth waiting for.
const LONGEST_OUTAGE: Duration = Duration::from_secs(60);

/// A hill's server.
#[derive(Debug)]
pub struct Client {
    agent: ureq::Agent,
    url: String,
}

/// A server's answer to a challenge.
#[derive(Debug)]
pub enum Answer {
    /// It will be fought.
    Accepted(Accepted),
    /// Its program is on the hill already.
    OnHill,
    /// It must be sent again later.
    TryAgain {
        /// When.
        after: Duration,
        /// Why, in the server's words.
        reason: String,
    },
}

/// What is read of a refusal. A source has been assembled before it is sent, so its diagnostics are not needed.
#[derive(serde::Deserialize)]
struct Problem {
    code: String,
    error: String,
}

impl Client {
    /// `url` is the address of the hill's first page.
    pub fn new(url: &str) -> Self {
        #[allow(
            deprecated,
            reason = "ring has no post-quantum key exchange, but the other provider is slow to compile"
        )]
        let crypto = Arc::new(rustls::crypto::ring::default_provider());
        let tls =
            TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).unversioned_rustls_crypto_provider(crypto);
        let config = ureq::Agent::config_builder().tls_config(tls.build()).timeout_global(Some(TIMEOUT));
        // A redirection would turn a challenge into a GET, and could lead a key elsewhere.
        let config = config.max_redirects(0).http_status_as_error(false);
        // The server closes an idle connection, and one that is reused just then would fail.
        let config = config.max_idle_age(LONGEST_PAUSE * 2).user_agent(concat!("corelife/", env!("CARGO_PKG_VERSION")));
        Self { agent: config.build().new_agent(), url: url.trim_end_matches('/').into() }
    }

    /// The address, with no slash at its end.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Sends a challenge.
    pub fn submit(&self, entrant: &Entrant, author: &Author, key: Option<&str>) -> Result<Answer> {
        let source = entrant.standalone_source();
        let author = Some(author.name.clone());
        let name = Some(entrant.name().into());
        let body = serde_json::to_string(&NewChallenge { source, author, name }).expect("it is plain data");
        let answer = self.send(Method::POST, "challenges", key, body)?;
        let seconds = answer.headers().get(header::RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
        match (parse::<Problem>(answer.body()), seconds) {
            (Ok(problem), _) if problem.code == ON_HILL => Ok(Answer::OnHill),
            (Ok(problem), Some(seconds)) => {
                let after = Duration::from_secs(seconds).clamp(LONGEST_PAUSE, TIMEOUT);
                Ok(Answer::TryAgain { after, reason: shortened(&problem.error, LONGEST_MESSAGE) })
            }
            _ => content(&answer).map(Answer::Accepted),
        }
    }

    /// Waits until a challenge has been fought, and tells `on_progress` how it goes.
    pub fn wait_for(&self, id: u32, on_progress: &dyn Fn(&Progress)) -> Result<Verdict> {
        let mut pause = SHORTEST_PAUSE;
        let mut last_heard = Instant::now();
        loop {
            match self.get(&format!("challenges/{id}")) {
                Ok(Progress::Done(verdict)) => return Ok(verdict),
                Ok(Progress::Refused { error }) => return Err(Error::Remote(error)),
                Ok(progress) => {
                    on_progress(&progress);
                    last_heard = Instant::now();
                }
                Err(error) if last_heard.elapsed() > LONGEST_OUTAGE => {
                    let address = printable(&self.url);
                    return Err(Error::Remote(format!(
                        "{error}; it was accepted, so look later at {address}/challenges/{id}"
                    )));
                }
                Err(_) => {}
            }
            thread::sleep(pause);
            pause = (pause + pause / 4).min(LONGEST_PAUSE);
        }
    }

    /// Takes a warrior off the hill, with its author's key.
    pub fn retire(&self, number: Number, key: Option<&str>) -> Result<ChallengeRecord> {
        content(&self.send(Method::DELETE, &format!("warriors/{number}"), key, String::new())?)
    }

    fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        content(&self.send(Method::GET, path, None, String::new())?)
    }

    fn send(&self, method: Method, path: &str, key: Option<&str>, body: String) -> Result<Response<Vec<u8>>> {
        let send = || -> Result<_, ureq::Error> {
            let mut request = Request::builder().method(method).uri(format!("{}/api/v1/{path}", self.url));
            if let Some(key) = key {
                request = request.header(header::AUTHORIZATION, format!("Bearer {}", key.trim()));
            }
            let answer = match body.is_empty() {
                true => self.agent.run(request.body(())?),
                false => self.agent.run(request.header(header::CONTENT_TYPE, "application/json").body(body)?),
            };
            let (head, mut body) = answer?.into_parts();
            Ok(Response::from_parts(head, body.with_config().limit(LARGEST_ANSWER).read_to_vec()?))
        };
        send().map_err(|error| match error {
            ureq::Error::Io(error) => Error::Remote(printable(&error.to_string())),
            _ => Error::Remote(printable(&error.to_string())),
        })
    }
}

impl Reader for Client {
    fn overview(&self, latest: u32) -> Result<Overview> {
        let mut hill: Overview = self.get("hill")?;
        let wanted = latest.min(hill.challenges) as usize;
        // The server gives the history in parts, newest first.
        while hill.history.len() < wanted {
            let History { history } = self.get(&format!("history/{}", hill.challenges - hill.history.len() as u32))?;
            require(!history.is_empty(), || Error::Remote("a part of its history is missing".into()))?;
            hill.history.splice(..0, history);
        }
        hill.history.drain(..hill.history.len() - wanted);
        Ok(hill)
    }

    fn warrior(&self, number: Number) -> Result<Warrior> {
        self.get(&format!("warriors/{number}"))
    }

    fn takes_each_program_once(&self) -> bool {
        true
    }
}

/// What a successful answer holds, or else the server's reason.
fn content<T: DeserializeOwned>(answer: &Response<Vec<u8>>) -> Result<T> {
    let status = answer.status();
    let moved_to = answer.headers().get(header::LOCATION).and_then(|value| value.to_str().ok());
    let reason = match (parse::<Problem>(answer.body()), moved_to) {
        _ if status.is_success() => return parse(answer.body()),
        (_, Some(address)) => format!("it has moved to {}", address.split("/api/v1/").next().unwrap_or(address)),
        (Ok(problem), _) => problem.error,
        _ if status == StatusCode::NOT_FOUND => "there is no hill at this address".into(),
        _ => format!("the server answered {status}"),
    };
    Err(Error::Remote(shortened(&printable(&reason), LONGEST_MESSAGE)))
}

fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T> {
    let parsed = serde_json::from_slice(json).and_then(|mut value| {
        make_printable(&mut value);
        serde_json::from_value(value)
    });
    parsed.map_err(|_| Error::Remote("the server's answer is not that of a CoreLife hill".into()))
}

/// A stranger's server must not steer the terminal. Sources are left whole, since they are assembled and never shown.
fn make_printable(value: &mut Value) {
    match value {
        Value::String(text) => *text = printable(text),
        Value::Array(items) => items.iter_mut().for_each(make_printable),
        Value::Object(fields) => {
            fields.iter_mut().filter(|(name, _)| *name != "source").for_each(|(_, inner)| make_printable(inner));
        }
        _ => {}
    }
}

//! A hill on a server, through its API.

mod issuer;
mod proxy;

use std::cell::Cell;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, thread};

use corelife_league::StoredSettings;
use corelife_text::{printable, shortened};
use corelife_warriors::Entrant;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::http::{Request, Response, StatusCode, Uri, header, request};
use ureq::tls::{RootCerts, TlsConfig};

pub use self::issuer::KeyIssuer;
use crate::author::Author;
use crate::error::{Error, Outage, Result, require};
use crate::history::{ChallengeRecord, Warrior};
use crate::ladder::Number;
use crate::messages::{Accepted, History, NewChallenge, ON_HILL, Progress, WRONG_KEY};
use crate::notice::Notice;
use crate::reader::Reader;
use crate::standings::{Overview, Verdict};

const USER_AGENT: &str = concat!("corelife/", env!("CARGO_PKG_VERSION"));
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
    /// The variable that names its proxy, if it is reached through one.
    proxy_variable: Option<&'static str>,
    has_answered: Cell<bool>,
    notify: fn(Notice),
}

/// What a challenge is sent with.
#[derive(Clone, Copy, Debug)]
pub struct Credentials<'a> {
    /// A known author's key.
    pub key: Option<&'a str>,
    /// The key that the author is to have, if they are new.
    pub new_key: Option<&'a str>,
    /// A secret that is the same for each attempt at one challenge, so that it is taken only once.
    pub token: &'a str,
}

/// A server's answer to a challenge.
#[derive(Debug)]
pub enum Answer {
    /// It will be fought.
    Accepted(Accepted),
    /// Its program is on the hill already.
    OnHill,
    /// It was not taken.
    Refused {
        /// Why, in the server's words.
        reason: String,
        /// Whether the author's key would have helped.
        needs_key: bool,
    },
}

/// What is read of a refusal. A source has been assembled before it is sent, so its diagnostics are not needed.
#[derive(Deserialize)]
struct Problem {
    code: String,
    error: String,
}

impl Client {
    /// `url` is the address of the hill's first page. `notify` hears of each wait for the server.
    pub fn new(url: &str, notify: fn(Notice)) -> Result<Self> {
        let address: Uri = url.parse().map_err(|error| Error::Remote(format!("it is no address: {error}")))?;
        let (proxy, proxy_variable) = proxy::for_address(&address, |name| env::var(name).ok())?.unzip();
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
        let config = config.max_idle_age(LONGEST_PAUSE * 2).user_agent(USER_AGENT);
        let agent = config.proxy(proxy).build().new_agent();
        Ok(Self {
            agent,
            url: url.trim_end_matches('/').into(),
            proxy_variable,
            has_answered: Cell::new(false),
            notify,
        })
    }

    /// The address, with no slash at its end.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Repeats `attempt` while the server is unavailable: for a minute, or for as long as it says that it is full.
    pub fn patiently<T>(&self, mut attempt: impl FnMut() -> Result<T>) -> Result<T> {
        let mut out_since = None;
        loop {
            let result = attempt();
            let Err(Error::Unavailable { reason, outage }) = &result else { return result };
            match *outage {
                // The address is more likely wrong than the server restarting.
                Outage::Silent if !self.has_answered.get() => return result,
                Outage::Full(after) => {
                    out_since = None;
                    (self.notify)(Notice::Full { after, reason });
                    thread::sleep(after);
                }
                Outage::Silent | Outage::Down => {
                    let since = out_since.get_or_insert_with(|| {
                        (self.notify)(Notice::Down { patience: LONGEST_OUTAGE, reason });
                        Instant::now()
                    });
                    if since.elapsed() > LONGEST_OUTAGE {
                        return result;
                    }
                    thread::sleep(LONGEST_PAUSE);
                }
            }
        }
    }

    /// Makes one attempt to send a challenge.
    pub fn submit(&self, entrant: &Entrant, author: &Author, credentials: Credentials) -> Result<Answer> {
        let challenge = NewChallenge {
            source: entrant.standalone_source(),
            author: Some(author.name.clone()),
            name: Some(entrant.name().into()),
            new_key: credentials.new_key.map(String::from),
        };
        let body = serde_json::to_string(&challenge).expect("it is plain data");
        let request = Request::post(format!("{}/api/v1/challenges", self.url))
            .header(header::CONTENT_TYPE, "application/json")
            .header("Idempotency-Key", credentials.token);
        let answer = self.send(with_key(request, credentials.key), body)?;
        match parse::<Problem>(answer.body()) {
            Ok(problem) if problem.code == ON_HILL => Ok(Answer::OnHill),
            Ok(problem) if answer.status().is_client_error() => {
                Ok(Answer::Refused { reason: reason_in(&answer), needs_key: problem.code == WRONG_KEY })
            }
            _ => content(&answer).map(Answer::Accepted),
        }
    }

    /// Waits until a challenge has been fought, and tells `on_progress` how it goes.
    pub fn wait_for(&self, id: u32, on_progress: &dyn Fn(&Progress)) -> Result<Verdict> {
        let mut pause = SHORTEST_PAUSE;
        loop {
            match self.get(&format!("challenges/{id}")) {
                Ok(Progress::Done(verdict)) => return Ok(verdict),
                Ok(Progress::Refused { error }) => return Err(Error::Remote(error)),
                Ok(progress) => on_progress(&progress),
                Err(error) => {
                    let address = printable(&self.url);
                    return Err(Error::Remote(format!(
                        "{error}; it was accepted, so look later at {address}/challenges/{id}"
                    )));
                }
            }
            thread::sleep(pause);
            pause = (pause + pause / 4).min(LONGEST_PAUSE);
        }
    }

    /// Makes one attempt to take a warrior off the hill, with its author's key.
    pub fn retire(&self, number: Number, key: Option<&str>) -> Result<ChallengeRecord> {
        let request = Request::delete(format!("{}/api/v1/warriors/{number}", self.url));
        content(&self.send(with_key(request, key), ())?)
    }

    fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        self.patiently(|| content(&self.fetch(&format!("api/v1/{path}"))?))
    }

    fn fetch(&self, path: &str) -> Result<Response<Vec<u8>>> {
        self.send(Request::get(format!("{}/{path}", self.url)), ())
    }

    fn send(&self, request: request::Builder, body: impl ureq::AsSendBody) -> Result<Response<Vec<u8>>> {
        let request = request.body(body).map_err(|error| Error::Remote(format!("it cannot be asked so: {error}")))?;
        let exchange = || {
            let (head, mut body) = self.agent.run(request)?.into_parts();
            Ok(Response::from_parts(head, body.with_config().limit(LARGEST_ANSWER).read_to_vec()?))
        };
        let answer = exchange().map_err(|error| self.explain(error))?;
        self.has_answered.set(true);
        let seconds = answer.headers().get(header::RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
        let outage = match (answer.status(), seconds) {
            (StatusCode::BAD_GATEWAY | StatusCode::SERVICE_UNAVAILABLE | StatusCode::GATEWAY_TIMEOUT, _) => {
                Outage::Down
            }
            (StatusCode::TOO_MANY_REQUESTS, Some(seconds)) => {
                Outage::Full(Duration::from_secs(seconds).clamp(LONGEST_PAUSE, TIMEOUT))
            }
            _ => return Ok(answer),
        };
        Err(Error::Unavailable { reason: reason_in(&answer), outage })
    }

    fn explain(&self, error: ureq::Error) -> Error {
        let reason = match error {
            ureq::Error::BodyExceedsLimit(_) => return Error::Remote(error.to_string()),
            ureq::Error::Io(error) => error.to_string(),
            _ => error.to_string(),
        };
        let route = self.proxy_variable.map(|name| format!(", through the proxy in ${name}")).unwrap_or_default();
        Error::Unavailable { reason: printable(&reason) + &route, outage: Outage::Silent }
    }
}

fn with_key(request: request::Builder, key: Option<&str>) -> request::Builder {
    match key {
        Some(key) => request.header(header::AUTHORIZATION, format!("Bearer {}", key.trim())),
        None => request,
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

    fn is_remote(&self) -> bool {
        true
    }
}

/// What a successful answer holds, or else the server's reason.
fn content<T: DeserializeOwned>(answer: &Response<Vec<u8>>) -> Result<T> {
    if answer.status().is_success() { parse(answer.body()) } else { Err(Error::Remote(reason_in(answer))) }
}

fn reason_in(answer: &Response<Vec<u8>>) -> String {
    let status = answer.status();
    let moved_to = answer.headers().get(header::LOCATION).and_then(|value| value.to_str().ok());
    let reason = match (parse::<Problem>(answer.body()), moved_to) {
        (_, Some(address)) => format!("it has moved to {}", address.split("/api/v1/").next().unwrap_or(address)),
        (Ok(problem), _) => problem.error,
        _ if status == StatusCode::NOT_FOUND => "there is no hill at this address".into(),
        _ => format!("the server answered {status}"),
    };
    shortened(&printable(&reason), LONGEST_MESSAGE)
}

fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T> {
    let strange = || Error::Remote("the server's answer is not that of a CoreLife hill".into());
    let mut value: Value = serde_json::from_slice(json).map_err(|_| strange())?;
    make_printable(&mut value);
    // A hill of a newer release is still a hill, and its visitor should hear what is missing.
    if let Some(Err(error)) = value.get("settings").map(StoredSettings::deserialize) {
        return Err(Error::Settings(shortened(&printable(&error.to_string()), LONGEST_MESSAGE)));
    }
    serde_json::from_value(value).map_err(|_| strange())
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

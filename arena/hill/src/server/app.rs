//! What the handlers and the fighter share.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, mpsc};

use axum::http::header;
use axum::response::{IntoResponse, Response};
use corelife_assembler::LocatedDiagnostic;
use corelife_text::printable;
use tokio::time::timeout;

use super::failure::Failure;
use super::limits::{REPLAYS_PER_MINUTE, RateLimit, TURN_TIME, Visitor};
use super::options::Options;
use super::snapshot::{Latest, Snapshot, Stamp};
use crate::error::Error;
use crate::messages::Progress;
use crate::pages::Site;
use crate::pages::pair::Rounds;
use crate::store::{Hill, Identity};
use crate::terms::HillTerms;

pub(super) struct App {
    pub options: Options,
    pub site: Site,
    pub terms: HillTerms,
    pub identity: Identity,
    pub hill: Turns<Hill>,
    pub assembler: Turns<Warnings>,
    pub replays: Turns<Replays>,
    pub challenge_rate: RateLimit,
    pub replay_rate: RateLimit,
    /// Who sent each challenge that waits. Addresses are not kept in the file.
    pub senders: Mutex<HashMap<u32, Visitor>>,
    /// Tells the fighter that a challenge has been accepted.
    pub wake: mpsc::SyncSender<()>,
    pub fighting: Fighting,
    path: PathBuf,
    latest: Mutex<Latest>,
}

/// The challenge whose battles are running. No challenge has the id 0.
#[derive(Default)]
pub(super) struct Fighting {
    pub id: AtomicU32,
    pub fought: AtomicU64,
    pub battles: AtomicU64,
}

/// The warnings of warriors whose pages were shown lately, by number. Readers must not keep the assembler busy.
pub(super) type Warnings = HashMap<u32, Vec<LocatedDiagnostic>>;

/// Rounds that were fought again lately, by challenger, defender and first round.
pub(super) type Replays = HashMap<[u32; 3], Arc<Rounds>>;

/// Something that one request at a time may use, on a thread that may block. So it takes one core at most.
pub(super) struct Turns<T>(Arc<tokio::sync::Mutex<T>>);

impl<T: Send + 'static> Turns<T> {
    fn new(value: T) -> Self {
        Self(Arc::new(value.into()))
    }

    /// The turn lasts until `work` ends, even if the visitor has gone.
    pub async fn take<R: Send + 'static, E: Into<Failure>>(
        &self,
        work: impl FnOnce(&mut T) -> Result<R, E> + Send + 'static,
    ) -> Result<R, Failure> {
        let mut turn = timeout(TURN_TIME, self.0.clone().lock_owned()).await.map_err(|_| Failure::busy())?;
        tokio::task::spawn_blocking(move || work(&mut turn).map_err(Into::into)).await.map_err(Failure::internal)?
    }
}

impl App {
    pub fn new(
        path: &Path,
        hill: Hill,
        options: Options,
        has_front_page: bool,
        wake: mpsc::SyncSender<()>,
    ) -> Result<Self, Error> {
        let site = Site {
            title: printable(&options.title),
            command: options.command,
            arena: options.arena.is_some().then_some("arena/"),
            has_front_page,
            is_melee: hill.terms()?.is_melee(),
        };
        let latest = Latest::new(Stamp::of(path), Arc::new(Snapshot::read(&hill, &site)?));
        Ok(Self {
            site,
            terms: hill.terms()?,
            identity: hill.identity()?,
            hill: Turns::new(hill),
            assembler: Turns::new(Warnings::new()),
            replays: Turns::new(Replays::new()),
            challenge_rate: RateLimit::per_minute(options.rate),
            replay_rate: RateLimit::per_minute(REPLAYS_PER_MINUTE),
            senders: Mutex::default(),
            wake,
            fighting: Fighting::default(),
            path: path.to_owned(),
            latest: Mutex::new(latest),
            options,
        })
    }

    pub fn log(&self, line: impl Display) {
        let line = if self.site.has_front_page { format!("{}: {line}", self.site.title) } else { line.to_string() };
        (self.options.log)(&printable(&line));
    }

    /// The hill as it is now. While the file stays the same, this costs one look at its size and date.
    pub async fn snapshot(self: &Arc<Self>) -> Result<Arc<Snapshot>, Failure> {
        let known = self.latest().clone();
        if known.is_current(Stamp::of(&self.path)) {
            return Ok(known.snapshot);
        }
        let app = self.clone();
        let refresh = move |hill: &mut Hill| -> Result<_, Error> {
            // Another request may have done the work while this one waited.
            let known = app.latest().clone();
            let stamp = Stamp::of(&app.path);
            if known.is_current(stamp) {
                return Ok(known.snapshot);
            }
            let snapshot = match Snapshot::refreshed(&known.snapshot, hill, &app.site) {
                Err(Error::Locked) => known.snapshot,
                refreshed => refreshed?,
            };
            *app.latest() = Latest::new(stamp, snapshot.clone());
            Ok(snapshot)
        };
        self.hill.take(refresh).await
    }

    /// The hill as it was last read. This cannot fail, so a refused form never loses its source.
    pub fn known_snapshot(&self) -> Arc<Snapshot> {
        self.latest().snapshot.clone()
    }

    fn latest(&self) -> MutexGuard<'_, Latest> {
        self.latest.lock().expect("nothing panics with this lock")
    }

    /// An accepted challenge's name, and how it stands.
    pub async fn progress(&self, id: u32) -> Result<(String, Progress), Failure> {
        let (name, progress) = self.hill.take(move |hill| hill.progress(id)).await?.ok_or_else(Failure::not_found)?;
        let Fighting { id: current, fought, battles } = &self.fighting;
        Ok(match progress {
            Progress::Queued { .. } if current.load(Relaxed) == id => {
                (name, Progress::Fighting { fought: fought.load(Relaxed), battles: battles.load(Relaxed) })
            }
            _ => (name, progress),
        })
    }
}

pub(super) fn with_type(content_type: &'static str, body: impl IntoResponse) -> Response {
    ([(header::CONTENT_TYPE, content_type)], body).into_response()
}

pub(super) fn json(value: &impl serde::Serialize) -> Response {
    with_type("application/json", serde_json::to_vec(value).expect("it is plain data"))
}

//! Hills on the web. One thread answers requests, and hands whatever may block to others. The calling thread fights
//! the queues, a challenge from each in turn, on connections to the files that are its own.

mod api;
mod app;
mod arena;
mod battles;
mod browser;
mod connections;
mod failure;
mod fighter;
mod forms;
mod front;
mod guard;
mod intake;
mod limits;
mod melees;
#[cfg(test)]
mod openapi;
mod options;
mod site;
mod snapshot;

use std::net::TcpListener;
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{io, thread};

use axum::routing::{get, post};
use axum::{Router, middleware};

use self::app::App;
use self::failure::Failure;
use self::fighter::Fighter;
pub use self::front::folder_of;
pub use self::options::Options;
use crate::error::Result;
use crate::notice::Notice;
use crate::store::{Hill, Waiting};

/// A request gives up on a locked file after this long.
const LOCK_TIMEOUT: Duration = Duration::from_secs(2);

/// Hills that are ready to be served.
pub struct Server {
    options: Options,
    fighters: Vec<Fighter>,
    /// Each hill's folder and app, if there is a front page.
    listed: Vec<(String, Arc<App>)>,
    wake: mpsc::SyncSender<()>,
    accepted: mpsc::Receiver<()>,
}

impl Server {
    /// A server with no hill yet.
    pub fn new(options: Options) -> Self {
        let (wake, accepted) = mpsc::sync_channel(1);
        Self { options, fighters: Vec::new(), listed: Vec::new(), wake, accepted }
    }

    /// Opens a hill, and brings an older format up to date. `notify` is as for [`Hill::open`].
    ///
    /// One of several needs a `name` for which [`folder_of`] gives a folder of its own. With none, it is served alone.
    pub fn add(&mut self, path: &Path, name: Option<&str>, notify: fn(Notice)) -> Result<()> {
        let hill = Hill::open(path, notify)?;
        hill.check_writable()?;
        hill.upgrade()?;
        let options = Options { title: name.unwrap_or(&self.options.title).into(), ..self.options.clone() };
        let for_requests = Hill::open_waiting(path, Waiting::AtMost(LOCK_TIMEOUT))?;
        let fighter = Fighter::new(App::new(path, for_requests, options, name.is_some(), self.wake.clone())?, hill);
        self.listed.extend(name.and_then(folder_of).map(|folder| (folder, fighter.app.clone())));
        self.fighters.push(fighter);
        Ok(())
    }

    /// Serves until the process ends, which is safe at any moment. It returns only if it cannot go on.
    pub fn run(self, listener: TcpListener) -> io::Error {
        let Self { options, mut fighters, listed, accepted, .. } = self;
        let routes = match &fighters[..] {
            [alone] if listed.is_empty() => routes(&alone.app),
            _ => front::routes(&options.title, listed),
        };
        let requests = thread::spawn(move || connections::serve(listener, routes, &options));
        while !requests.is_finished() {
            let busy = fighters.iter_mut().map(Fighter::take_turn).filter(|&may_have_more| may_have_more).count();
            if busy == 0 {
                // Now and then it looks unasked, in case another server left challenges in a file.
                let _ = accepted.recv_timeout(Duration::from_secs(1));
            }
        }
        match requests.join() {
            Ok(Err(error)) => error,
            Err(panic) => std::panic::resume_unwind(panic),
        }
    }
}

impl std::fmt::Debug for Server {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Server").field("options", &self.options).finish_non_exhaustive()
    }
}

fn routes(app: &Arc<App>) -> Router {
    Router::new()
        .route("/", get(site::standings))
        .route("/pairs", get(site::pairs))
        .route("/pairs/{one}/{other}/{round}", get(battles::page))
        .route("/pictures/{one}/{other}/{round}", get(battles::picture))
        .route("/melees/{challenge}/{round}/{table}", get(melees::page))
        .route("/melees/{challenge}/pairs/{own}/{other}/{round}", get(melees::pair))
        .route("/melees/{challenge}/{round}/{table}/picture", get(melees::picture))
        .route("/history", get(site::latest_history))
        .route("/history/{last}", get(site::history))
        .route("/warriors/{number}", get(site::warrior).post(forms::retire))
        .route("/warriors/{number}/author", get(site::author))
        .route("/sources/{file}", get(site::source))
        .route("/challenge", get(forms::challenge_form).post(forms::challenge))
        .route("/me", get(forms::own_page).post(forms::remember))
        .route("/forget", post(forms::forget))
        .route("/challenges/{id}", get(site::progress))
        .route("/feed.atom", get(site::feed))
        .route("/style.css", get(site::style))
        .route("/robots.txt", get(site::robots))
        .route("/arena", get(arena::without_slash))
        .route("/arena/", get(arena::index))
        .route("/arena/{*path}", get(arena::file))
        .route("/api/v1/hill", get(api::hill))
        .route("/api/v1/history/{last}", get(api::history))
        .route("/api/v1/warriors/{number}", get(api::warrior).delete(api::retire))
        .route("/api/v1/challenges", post(api::challenge))
        .route("/api/v1/challenges/{id}", get(api::progress))
        .route("/api/v1/key-proof", get(api::key_proof))
        .route("/api/v1/openapi.json", get(api::description))
        .fallback(async || Failure::not_found())
        .method_not_allowed_fallback(async || Failure::wrong_method())
        .layer(middleware::from_fn_with_state(app.clone(), guard::guard))
        .with_state(app.clone())
}

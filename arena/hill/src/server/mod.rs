//! A hill on the web. One thread answers requests, and hands whatever may block to others. The calling thread fights
//! the queue, on a connection to the file that is its own.

mod api;
mod app;
mod arena;
mod battles;
mod browser;
mod connections;
mod failure;
mod fighter;
mod forms;
mod guard;
mod intake;
mod limits;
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
pub use self::options::Options;
use crate::error::Result;
use crate::notice::Notice;
use crate::store::{Hill, Waiting};

/// A request gives up on a locked file after this long.
const LOCK_TIMEOUT: Duration = Duration::from_secs(2);

/// A hill that is ready to be served.
pub struct Server {
    app: Arc<App>,
    /// The fighter's own connection.
    hill: Hill,
    accepted: mpsc::Receiver<()>,
}

impl Server {
    /// Opens a hill, and brings an older format up to date. `notify` is as for [`Hill::open`].
    pub fn open(path: &Path, options: Options, notify: fn(Notice)) -> Result<Self> {
        let hill = Hill::open(path, notify)?;
        hill.check_writable()?;
        hill.upgrade()?;
        let (wake, accepted) = mpsc::sync_channel(1);
        let app = App::new(path, Hill::open_waiting(path, Waiting::AtMost(LOCK_TIMEOUT))?, options, wake)?;
        Ok(Self { app: Arc::new(app), hill, accepted })
    }

    /// Serves until the process ends, which is safe at any moment. It returns only if it cannot go on.
    pub fn run(self, listener: TcpListener) -> io::Error {
        let Self { app, mut hill, accepted } = self;
        let requests = thread::spawn({
            let app = app.clone();
            move || connections::serve(listener, routes(&app), &app.options)
        });
        while !requests.is_finished() {
            fighter::work_off_queue(&app, &mut hill);
            // Now and then it looks unasked, in case another server left challenges in the file.
            let _ = accepted.recv_timeout(Duration::from_secs(1));
        }
        match requests.join() {
            Ok(Err(error)) => error,
            Err(panic) => std::panic::resume_unwind(panic),
        }
    }
}

impl std::fmt::Debug for Server {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Server").field("options", &self.app.options).finish_non_exhaustive()
    }
}

fn routes(app: &Arc<App>) -> Router {
    Router::new()
        .route("/", get(site::standings))
        .route("/pairs", get(site::pairs))
        .route("/pairs/{one}/{other}/{round}", get(battles::page))
        .route("/pictures/{one}/{other}/{round}", get(battles::picture))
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

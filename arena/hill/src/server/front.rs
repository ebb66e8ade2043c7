//! The routes of a server with several hills: each in its own folder, under one front page.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{StatusCode, Uri};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Router, middleware};
use corelife_text::printable;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::app::{App, json};
use super::{guard, site};
use crate::pages::front::{self, ListedHill};

const UNSAFE_IN_A_FOLDER: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// The folder of the hill with this name, as an address has it. A few names mean something else there.
pub fn folder_of(name: &str) -> Option<String> {
    let is_free = !["", ".", "..", "style.css", "robots.txt"].contains(&name);
    is_free.then(|| utf8_percent_encode(name, UNSAFE_IN_A_FOLDER).to_string())
}

struct Front {
    title: String,
    /// Each with its folder.
    hills: Vec<(String, Arc<App>)>,
}

pub(super) fn routes(title: &str, hills: Vec<(String, Arc<App>)>) -> Router {
    let robots = site::robots_in(hills.iter().map(|(folder, _)| format!("/{folder}")));
    let mut routes = Router::new()
        .route("/", get(index))
        .route("/style.css", get(site::style))
        .route("/robots.txt", get(async || robots))
        .fallback(not_found);
    for (folder, app) in &hills {
        // A hill's links are relative, so they need the slash.
        let with_slash = Redirect::temporary(&format!("{folder}/"));
        routes = routes.route(&format!("/{folder}"), get(async || with_slash));
        routes = routes.nest_service(&format!("/{folder}/"), super::routes(app));
    }
    let front = Front { title: printable(title), hills };
    routes.layer(middleware::map_response(async |response| guard::with_headers(response))).with_state(Arc::new(front))
}

impl Front {
    async fn page(&self, missed: Option<usize>) -> Html<String> {
        let mut snapshots = Vec::new();
        for (_, app) in &self.hills {
            // One hill's fault must not hide the others. Its own pages tell of it.
            snapshots.push(app.snapshot().await.unwrap_or_else(|_| app.known_snapshot()));
        }
        let listed = self.hills.iter().zip(&snapshots).map(|((folder, app), snapshot)| ListedHill {
            title: &app.site.title,
            folder,
            overview: &snapshot.overview,
        });
        Html(front::page(&self.title, &Vec::from_iter(listed), missed))
    }
}

async fn index(State(front): State<Arc<Front>>) -> Html<String> {
    front.page(None).await
}

async fn not_found(State(front): State<Arc<Front>>, uri: Uri) -> (StatusCode, Response) {
    let answer = if uri.path().contains("/api/") {
        let folders = Vec::from_iter(front.hills.iter().map(|(folder, _)| format!("/{folder}")));
        let error = format!("there is no hill at this address; this server has {}", folders.join(", "));
        json(&serde_json::json!({ "code": "not-found", "error": error }))
    } else {
        front.page(Some(uri.path().matches('/').count().saturating_sub(1))).await.into_response()
    };
    (StatusCode::NOT_FOUND, answer)
}

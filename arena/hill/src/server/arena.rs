//! The routes of the browser arena.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};

use super::app::{App, json, with_type};
use super::failure::{Failure, Segments};

const ARENA_POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; \
    style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; form-action 'self'; base-uri 'none'; \
    frame-ancestors 'none'";
/// The manual has scripts in its pages, and nothing from visitors.
const MANUAL_POLICY: &str =
    "default-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'self'; frame-ancestors 'self'";

/// Its own links are relative, so they need the slash.
pub(super) async fn without_slash() -> Redirect {
    Redirect::temporary("arena/")
}

pub(super) async fn index(app: State<Arc<App>>, headers: HeaderMap) -> Result<Response, Failure> {
    file(app, Segments("index.html".into()), headers).await
}

pub(super) async fn file(
    State(app): State<Arc<App>>,
    Segments(mut path): Segments<String>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let arena = app.options.arena.as_ref().ok_or_else(Failure::not_found)?;
    // This is how the page learns that a hill serves it. As it is built, the file holds `null`.
    if path == "hill.json" {
        let title = &app.site.title;
        let settings = &app.terms.settings;
        let hill =
            serde_json::json!({ "title": title, "settings": settings, "form": "../challenge", "api": "../api/v1/" });
        return Ok(json(&hill));
    }
    if path.ends_with('/') {
        path += "index.html";
    }
    let file = arena.files.get(&path).ok_or_else(Failure::not_found)?;
    let policy = if path.starts_with("manual/") { MANUAL_POLICY } else { ARENA_POLICY };
    let is_gzipped = accepts_gzip(&headers);
    // A weak tag says that the content is the same, but not its bytes.
    let tag = if is_gzipped { format!("W/{}", file.tag) } else { file.tag.clone() };
    let about = [(header::ETAG, &*tag), (header::CONTENT_SECURITY_POLICY, policy), (header::VARY, "Accept-Encoding")];
    if headers.get(header::IF_NONE_MATCH).is_some_and(|known| known.as_bytes().ends_with(file.tag.as_bytes())) {
        return Ok((StatusCode::NOT_MODIFIED, about).into_response());
    }
    if !is_gzipped {
        return Ok((about, with_type(file.content_type, file.bytes.clone())).into_response());
    }
    let shared = file.clone();
    let gzipped = tokio::task::spawn_blocking(move || shared.gzipped()).await.map_err(Failure::internal)?;
    Ok((about, [(header::CONTENT_ENCODING, "gzip")], with_type(file.content_type, gzipped)).into_response())
}

/// tower-http's layer would do this too, but compresses megabytes for each request, on the thread that answers all.
fn accepts_gzip(headers: &HeaderMap) -> bool {
    let codings = headers.get(header::ACCEPT_ENCODING).and_then(|list| list.to_str().ok()).unwrap_or_default();
    codings.split(',').any(|coding| {
        let (name, weight) = coding.split_once(';').unwrap_or((coding, ""));
        name.trim().eq_ignore_ascii_case("gzip") && weight.trim().trim_start_matches("q=").parse() != Ok(0.0)
    })
}

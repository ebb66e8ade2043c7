//! What is done for every request: its limits, the check on other sites, and the headers and refusals of the answer.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::body::{Body, HttpBody};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Response};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use tokio::time::timeout;

use super::app::{App, json};
use super::connections::Peer;
use super::failure::Failure;
use super::limits::{BODY_BYTES, SENDING_TIME, Visitor};
use crate::error::require;
use crate::pages::served;

/// A handler that sets one of these keeps its own.
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; style-src 'self'; img-src 'self' data:; form-action 'self'; base-uri 'none'; \
         frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-cache"),
];

pub(super) async fn guard(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let is_safe = request.method().is_safe();
    let path = request.uri().path();
    let is_api = path.starts_with("/api/");
    let depth = path.matches('/').count().saturating_sub(1);
    let mut response = match admit(&app, request).await {
        Ok(request) => next.run(request).await,
        Err(failure) => ([(header::CONNECTION, "close")], failure).into_response(),
    };
    if let Some(Failure(failure)) = response.extensions_mut().remove() {
        failure.fault.iter().for_each(|fault| app.log(format_args!("error: {fault}")));
        let heading = failure.status.canonical_reason().unwrap_or_default();
        let (content, body) = match is_api {
            true => json(&failure.problem).into_parts(),
            false => {
                Html(served::problem(&app.site, heading, &failure.problem.error, depth)).into_response().into_parts()
            }
        };
        response.headers_mut().remove(header::CONTENT_LENGTH);
        response.headers_mut().extend(content.headers);
        *response.body_mut() = body;
    }
    if !is_safe {
        // The answer may hold a key.
        response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    }
    with_headers(response)
}

pub(super) fn with_headers(mut response: Response) -> Response {
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Says who the visitor is, and reads the whole body, so that no handler waits for a slow one.
async fn admit(app: &App, mut request: Request) -> Result<Request, Failure> {
    let &Peer(peer) = request.extensions().get().expect("every connection adds its peer");
    let forwarded = app.options.trusts(peer).then(|| forwarded_for(request.headers())).flatten();
    request.extensions_mut().insert(Visitor::from(forwarded.unwrap_or(peer)));
    if request.method().is_safe() {
        return Ok(request);
    }
    require(is_from_this_site(request.headers()), || {
        Failure::new(
            StatusCode::FORBIDDEN,
            "other-site",
            "a form or a script on another site cannot change this hill; use the hill's own form",
        )
    })?;
    let (head, body) = request.into_parts();
    require(body.size_hint().lower() <= BODY_BYTES as u64, || Failure::too_large("request", BODY_BYTES))?;
    match timeout(SENDING_TIME, Limited::new(body, BODY_BYTES).collect()).await {
        Ok(Ok(body)) => Ok(Request::from_parts(head, Body::from(body.to_bytes()))),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(Failure::too_large("request", BODY_BYTES)),
        Ok(Err(_)) => Err(Failure::malformed("the request was cut short; send it again")),
        Err(_) => {
            let error =
                format!("the request took more than {} seconds to arrive; send it again", SENDING_TIME.as_secs());
            Err(Failure::new(StatusCode::REQUEST_TIMEOUT, "too-slow", error))
        }
    }
}

/// The last address is the one that our proxy added. The client may have made up the others.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let list = headers.get_all("x-forwarded-for").iter().next_back()?.as_bytes();
    let last = str::from_utf8(list.rsplit(|&byte| byte == b',').next()?).ok()?.trim();
    last.parse().or_else(|_| last.parse().map(|with_port: SocketAddr| with_port.ip())).ok()
}

/// Browsers say where a request comes from, in one header or the other. Other programs send neither.
fn is_from_this_site(headers: &HeaderMap) -> bool {
    match (headers.get("sec-fetch-site"), headers.get(header::ORIGIN)) {
        (Some(site), _) => site == "same-origin" || site == "none",
        (None, Some(origin)) => {
            let host = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
            host.zip(headers.get(header::HOST)).is_some_and(|((_, theirs), ours)| ours == theirs)
        }
        (None, None) => true,
    }
}

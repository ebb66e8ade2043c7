//! The routes of the pages and their forms.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use axum::Extension;
use axum::body::Bytes;
use axum::extract::multipart::MultipartRejection;
use axum::extract::{Multipart, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use corelife_assembler::decode;

use super::app::{App, with_type};
use super::failure::{Failure, Segments};
use super::intake::{self, filled};
use super::limits::Visitor;
use crate::error::{Error, require};
use crate::messages::{Accepted, NewChallenge, Progress};
use crate::pages::form::{self, Entered};
use crate::pages::{STYLE, served};
use crate::program;
use crate::reader::Reader;

type Shared = State<Arc<App>>;

const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

pub(super) async fn standings(State(app): Shared) -> Result<Html<Bytes>, Failure> {
    Ok(Html(app.snapshot().await?.standings.clone()))
}

pub(super) async fn pairs(State(app): Shared) -> Result<Html<Bytes>, Failure> {
    Ok(Html(app.snapshot().await?.pairs.clone()))
}

pub(super) async fn latest_history(State(app): Shared) -> Result<Html<Bytes>, Failure> {
    Ok(Html(app.snapshot().await?.history.clone()))
}

pub(super) async fn feed(State(app): Shared) -> Result<Response, Failure> {
    Ok(with_type("application/atom+xml; charset=utf-8", app.snapshot().await?.feed.clone()))
}

pub(super) async fn style() -> impl IntoResponse {
    ([(header::CACHE_CONTROL, "max-age=600")], with_type("text/css; charset=utf-8", STYLE))
}

/// There is a page and a picture for every battle that was ever fought, and each costs battles to make.
pub(super) async fn robots() -> Response {
    with_type(PLAIN_TEXT, "User-agent: *\nDisallow: /pairs/\nDisallow: /pictures/\n")
}

pub(super) async fn history(State(app): Shared, Segments(last): Segments<u32>) -> Result<Html<String>, Failure> {
    let total = app.snapshot().await?.overview.challenges;
    let site = app.site.clone();
    require((1..=total).contains(&last), Failure::not_found)?;
    let page = app.hill.take(move |hill| {
        let entries = hill.history(last, served::HISTORY_LENGTH)?;
        let ranks = hill.ranks(last, None)?;
        Ok::<_, Error>(served::history(&site, &entries, &ranks, total, 1))
    });
    page.await.map(Html)
}

pub(super) async fn warrior(State(app): Shared, Segments(number): Segments<u32>) -> Result<Html<String>, Failure> {
    warrior_page(&app, number, None).await
}

async fn warrior_page(app: &Arc<App>, number: u32, refusal: Option<String>) -> Result<Html<String>, Failure> {
    let snapshot = app.snapshot().await?;
    let site = app.site.clone();
    let page = app.hill.take(move |hill| {
        let warrior = hill.warrior(number)?;
        let ranks = hill.ranks(snapshot.overview.challenges, Some(number))?;
        Ok::<_, Error>(served::warrior(&site, &snapshot.overview, &warrior, &ranks, refusal.as_deref()))
    });
    page.await.map(Html)
}

pub(super) async fn source(State(app): Shared, Segments(file): Segments<String>) -> Result<impl IntoResponse, Failure> {
    let number = file.split(['-', '.']).next().and_then(|number| number.parse().ok()).ok_or_else(Failure::not_found)?;
    let warrior = app.hill.take(move |hill| hill.warrior(number)).await?;
    let saved_as = format!("attachment; filename=\"{}\"", warrior.entry.file_name());
    let text = program::with_name(&warrior.given_name, &warrior.source);
    Ok(([(header::CONTENT_DISPOSITION, saved_as)], with_type(PLAIN_TEXT, text)))
}

pub(super) async fn progress(State(app): Shared, Segments(id): Segments<u32>) -> Result<Html<String>, Failure> {
    let (name, progress) = app.progress(id).await?;
    let warrior = match &progress {
        Progress::Done(verdict) => {
            let number = verdict.number;
            Some(app.hill.take(move |hill| hill.warrior(number)).await?)
        }
        _ => None,
    };
    Ok(Html(form::progress(&app.site, &name, &progress, warrior.as_ref())))
}

pub(super) async fn form(State(app): Shared) -> Result<Html<String>, Failure> {
    Ok(Html(form::page(&app.site, &app.snapshot().await?.overview, &Entered::default(), None)))
}

pub(super) async fn challenge(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    fields: Result<Multipart, MultipartRejection>,
) -> Result<Response, Failure> {
    let entered = read_form(fields).await?;
    if entered.for_review {
        return Ok(Html(form::page(&app.site, &app.known_snapshot().overview, &entered, None)).into_response());
    }
    let Entered { source, name, author, key, .. } = entered.clone();
    let sent = NewChallenge { source, author: Some(author), name: Some(name) };
    match intake::challenge(&app, visitor, sent, filled(Some(&key)).map(String::from)).await {
        Ok((Accepted { id, key: Some(key) }, author)) => {
            Ok((StatusCode::ACCEPTED, Html(form::new_key(&app.site, id, author.name(), &key))).into_response())
        }
        Ok((Accepted { id, key: None }, _)) => Ok(Redirect::to(&format!("challenges/{id}")).into_response()),
        Err(failure) => {
            failure.0.fault.iter().for_each(|fault| app.log(format_args!("error: {fault}")));
            let refusal = Some((failure.0.field, &failure.0.problem));
            Ok(failure.with_body(Html(form::page(&app.site, &app.known_snapshot().overview, &entered, refusal))))
        }
    }
}

pub(super) async fn retire(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Segments(number): Segments<u32>,
    fields: Result<Multipart, MultipartRejection>,
) -> Result<Response, Failure> {
    match intake::retire(&app, visitor, number, read_form(fields).await?.key).await {
        Ok(_) => Ok(Redirect::to(&number.to_string()).into_response()),
        Err(failure) if failure.0.status.is_server_error() => Err(failure),
        Err(failure) => {
            let refusal = format!("Not retired: {}.", failure.0.problem.error);
            Ok(failure.with_body(warrior_page(&app, number, Some(refusal)).await?))
        }
    }
}

/// An uploaded file takes the place of the pasted source, and is decoded as the command line would decode it.
async fn read_form(fields: Result<Multipart, MultipartRejection>) -> Result<Entered, Failure> {
    let malformed = || Failure::malformed("the form is not valid multipart/form-data");
    let mut fields = fields.map_err(|_| malformed())?;
    let mut texts = HashMap::new();
    let mut upload = None;
    while let Some(field) = fields.next_field().await.map_err(|_| malformed())? {
        let name = field.name().unwrap_or_default().to_owned();
        let file = filled(field.file_name()).map(String::from);
        let text = decode(&field.bytes().await.map_err(|_| malformed())?);
        match file {
            Some(file) => {
                upload = Some((text, Path::new(&file).file_stem().unwrap_or_default().to_string_lossy().into()))
            }
            None => _ = texts.insert(name, text),
        }
    }
    let mut text = |name: &str| texts.remove(name).unwrap_or_default();
    let (source, name) = upload.unwrap_or_else(|| (text("source"), text("name")));
    Ok(Entered { source, name, author: text("author"), key: text("key"), for_review: !text("review").is_empty() })
}

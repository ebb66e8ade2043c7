//! The routes of the pages on which a hill is read.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{RawQuery, State};
use axum::http::header;
use axum::response::{Html, IntoResponse, Response};

use super::app::{App, Warnings, with_type};
use super::browser::Browser;
use super::failure::{Failure, Segments};
use super::forms::PERSONAL;
use crate::error::{Error, require};
use crate::messages::Progress;
use crate::pages::author::{self, AuthorsChallenges};
use crate::pages::warrior::{self, Retirement, ShownWarrior};
use crate::pages::{STYLE, progress, served};
use crate::program;
use crate::reader::Reader;
use crate::store::Hill;

type Shared = State<Arc<App>>;

const MOST_WARNINGS_KEPT: usize = 2000;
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
pub(super) fn robots_in(folders: impl IntoIterator<Item = String>) -> String {
    let rules = folders
        .into_iter()
        .map(|folder| format!("Disallow: {folder}/pairs/\nDisallow: {folder}/pictures/\nDisallow: {folder}/melees/\n"));
    format!("User-agent: *\n{}", String::from_iter(rules))
}

pub(super) async fn robots() -> String {
    robots_in([String::new()])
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

pub(super) async fn warrior(
    State(app): Shared,
    Segments(number): Segments<u32>,
    browser: Browser,
) -> Result<impl IntoResponse, Failure> {
    Ok((PERSONAL, warrior_page(&app, number, browser, None).await?))
}

/// `refusal` says why an attempt to retire it failed.
pub(super) async fn warrior_page(
    app: &Arc<App>,
    number: u32,
    browser: Browser,
    refusal: Option<String>,
) -> Result<Html<String>, Failure> {
    let hill = app.snapshot().await?;
    let shown = shown_warrior(app, number).await?;
    let latest = hill.overview.challenges;
    let ranks = app.hill.take(move |hill| hill.ranks(latest, Some(number))).await?;
    let is_own = browser.author().is_some_and(|author| Some(&author.account) == shown.warrior.account.as_ref());
    Ok(Html(warrior::page(&app.site, &hill.overview, &shown, &ranks, &Retirement { is_own, refusal })))
}

async fn shown_warrior(app: &App, number: u32) -> Result<ShownWarrior, Failure> {
    let warrior = app.hill.take(move |hill| hill.warrior(number)).await?;
    let terms = app.terms.clone();
    let show = move |kept: &mut Warnings| {
        if kept.len() >= MOST_WARNINGS_KEPT {
            kept.clear();
        }
        let warnings_of =
            |source: &str| kept.entry(number).or_insert_with(|| program::warnings(source, &terms)).clone();
        Ok::<_, Failure>(ShownWarrior::new(warrior, warnings_of))
    };
    app.assembler.take(show).await
}

/// An author's address is that of any of their warriors, so that it needs no name in it.
pub(super) async fn author(State(app): Shared, Segments(number): Segments<u32>) -> Result<Html<String>, Failure> {
    let warrior = app.hill.take(move |hill| hill.warrior(number)).await?;
    let name = warrior.entry.author.ok_or_else(Failure::not_found)?;
    let challenges = challenges_of(&app, warrior.account, name.clone()).await?;
    Ok(Html(author::public(&app.site, &app.snapshot().await?.overview, &name, &challenges)))
}

/// The built-ins have an author's `name`, but no account.
pub(super) async fn challenges_of(
    app: &App,
    account: Option<String>,
    name: String,
) -> Result<AuthorsChallenges, Failure> {
    let read = move |hill: &mut Hill| -> Result<_, Error> {
        let mut waiting = hill.waiting()?;
        waiting.retain(|challenge| Some(&challenge.account) == account.as_ref());
        Ok(AuthorsChallenges { waiting, fought: hill.warriors_of(account.as_deref(), &name)? })
    };
    app.hill.take(read).await
}

pub(super) async fn source(State(app): Shared, Segments(file): Segments<String>) -> Result<impl IntoResponse, Failure> {
    let number = file.split(['-', '.']).next().and_then(|number| number.parse().ok()).ok_or_else(Failure::not_found)?;
    let warrior = app.hill.take(move |hill| hill.warrior(number)).await?;
    warrior.check_visible()?;
    let saved_as = format!("attachment; filename=\"{}\"", warrior.entry.file_name());
    let text = warrior.named_source();
    Ok(([(header::CONTENT_DISPOSITION, saved_as)], with_type(PLAIN_TEXT, text)))
}

/// It is loaded again every few seconds until there is a verdict, unless the visitor has asked it to keep still.
pub(super) async fn progress(
    State(app): Shared,
    Segments(id): Segments<u32>,
    RawQuery(query): RawQuery,
) -> Result<impl IntoResponse, Failure> {
    let (name, progress) = app.progress(id).await?;
    let warrior = match &progress {
        Progress::Done(verdict) => Some(shown_warrior(&app, verdict.number).await?),
        _ => None,
    };
    let is_waiting = matches!(progress, Progress::Queued { .. } | Progress::Fighting { .. });
    let refreshes = is_waiting && query.as_deref() != Some(progress::STILL);
    let page = progress::page(&app.site, &name, &progress, warrior.as_ref(), refreshes);
    Ok((refreshes.then_some([(header::REFRESH, "2")]), Html(page)))
}

//! The routes of the forms, and of the pages that differ from one visitor to the next.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use axum::Extension;
use axum::extract::{FromRequest, Multipart, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use corelife_assembler::decode;

use super::app::App;
use super::browser::Browser;
use super::failure::{Failure, Segments};
use super::intake::{self, Sender, filled};
use super::limits::Visitor;
use super::site;
use crate::author::Author;
use crate::error::{Error, Refusal};
use crate::messages::NewChallenge;
use crate::pages::author;
use crate::pages::form::{self, Entered};
use crate::secret::{hash_of, new_secret};

type Shared = State<Arc<App>>;

/// No proxy may keep such a page, but the Back button may, so that it brings back what was typed.
pub(super) const PERSONAL: [(header::HeaderName, &str); 1] = [(header::CACHE_CONTROL, "private, no-cache")];

pub(super) async fn challenge_form(State(app): Shared, browser: Browser) -> Result<Response, Failure> {
    app.snapshot().await?;
    fresh_form(&app, &browser, Entered::default())
}

fn fresh_form(app: &App, browser: &Browser, mut entered: Entered) -> Result<Response, Failure> {
    entered.token = new_secret().map_err(Error::from)?;
    if let Some(author) = browser.author() {
        entered.author = author.name().into();
    }
    let page = form::page(&app.site, &app.known_snapshot().overview, &entered, browser.author(), None);
    Ok((PERSONAL, browser.renew()?, Html(page)).into_response())
}

pub(super) async fn challenge(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    browser: Result<Browser, Failure>,
    mut fields: Fields,
) -> Result<Response, Failure> {
    let (source, name) = fields.upload.take().unwrap_or_else(|| (fields.take("source"), fields.take("name")));
    let entered =
        Entered { source, name, author: fields.take("author"), key: fields.take("key"), token: fields.take("token") };
    let browser = match browser {
        Ok(browser) => browser,
        Err(failure) => return Ok(refused_form(&app, &entered, None, &failure)),
    };
    // The arena's editor sends a draft to be looked over first.
    if !fields.take("review").is_empty() {
        return fresh_form(&app, &browser, entered);
    }
    let typed_key = filled(Some(&entered.key));
    let sender = Sender {
        visitor,
        key: typed_key.or(browser.authors_key()).map(String::from),
        // A form may be sent again with other text, after a refusal or the Back button.
        token: intake::token(&entered.token, visitor)?
            .map(|token| format!("{token} {}", hash_of(&format!("{}\n{}.", entered.name, entered.source)))),
    };
    let sent = NewChallenge {
        source: entered.source.clone(),
        author: Some(entered.author.clone()),
        name: Some(entered.name.clone()),
        new_key: browser.spare_key().map(String::from),
    };
    let (accepted, author) = match intake::challenge(&app, sender, sent).await {
        Ok(taken) => taken,
        Err(failure) => return Ok(refused_form(&app, &entered, browser.author(), &failure)),
    };
    // A browser remembers one author, until it is told to forget them.
    let key = browser.authors_key().or(accepted.key.as_deref()).or(typed_key);
    let cookie = key.map(|key| browser.remember(key)).transpose()?;
    Ok(match &accepted.key {
        Some(key) => {
            let page = author::new_key(&app.site, accepted.id, author.name(), key);
            (StatusCode::ACCEPTED, cookie, Html(page)).into_response()
        }
        None => (cookie, Redirect::to(&format!("challenges/{}", accepted.id))).into_response(),
    })
}

/// The form again, with all that was entered.
fn refused_form(app: &App, entered: &Entered, remembered: Option<&Author>, failure: &Failure) -> Response {
    failure.0.fault.iter().for_each(|fault| app.log(format_args!("error: {fault}")));
    let refusal = Some((failure.0.field, &failure.0.problem));
    failure.with_body(Html(form::page(&app.site, &app.known_snapshot().overview, entered, remembered, refusal)))
}

pub(super) async fn retire(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Segments(number): Segments<u32>,
    browser: Browser,
    mut fields: Fields,
) -> Result<Response, Failure> {
    let typed_key = fields.take("key");
    let key = filled(Some(&typed_key)).or(browser.authors_key()).unwrap_or_default().to_owned();
    match intake::retire(&app, visitor, number, key).await {
        Ok(_) => Ok(Redirect::to(&number.to_string()).into_response()),
        Err(failure) if failure.0.status.is_server_error() => Err(failure),
        Err(failure) => {
            let refusal = format!("Not retired: {}.", failure.0.problem.error);
            Ok(failure.with_body(site::warrior_page(&app, number, browser, Some(refusal)).await?))
        }
    }
}

/// The page of the author whom the browser remembers, or else the form to give it a key.
pub(super) async fn own_page(State(app): Shared, browser: Browser) -> Result<Response, Failure> {
    let Some((author, key)) = browser.author().cloned().zip(browser.authors_key()) else {
        return Ok((PERSONAL, Html(author::unknown(&app.site, None))).into_response());
    };
    let challenges = site::challenges_of(&app, Some(author.account.clone()), author.name.clone()).await?;
    let page = author::own(&app.site, &app.snapshot().await?.overview, author.name(), &challenges, key);
    Ok(([(header::CACHE_CONTROL, "no-store")], browser.renew()?, Html(page)).into_response())
}

pub(super) async fn remember(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    browser: Browser,
    mut fields: Fields,
) -> Result<Response, Failure> {
    if browser.author().is_some() {
        return Ok(Redirect::to("me").into_response());
    }
    intake::count(&app, visitor)?;
    let key = fields.upload.take().map_or_else(|| fields.take("key"), |(text, _)| text);
    let asked = key.clone();
    if app.hill.take(move |hill| hill.holder_of(&asked)).await?.is_none() {
        let refusal = "That is no key of this hill. Check it, or ask the hill's owner for a new one.";
        let page = author::unknown(&app.site, Some(refusal));
        return Ok(Failure::from(Refusal::UnknownKey).with_body(Html(page)));
    }
    Ok((browser.remember(&key)?, Redirect::to("me")).into_response())
}

pub(super) async fn forget(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    browser: Browser,
) -> Result<Response, Failure> {
    if let Some(author) = browser.author().cloned() {
        intake::count(&app, visitor)?;
        // Or the next user of the computer could go back, send the first form again, and be shown the key.
        app.hill.take(move |hill| hill.discard_receipts(&author)).await?;
    }
    Ok((browser.forget(), Redirect::to("me")).into_response())
}

/// A form that has been sent. Its texts are decoded as the command line would decode a file.
pub(super) struct Fields {
    texts: HashMap<String, String>,
    /// A file's text, and its name without the ending.
    upload: Option<(String, String)>,
}

impl Fields {
    fn take(&mut self, name: &str) -> String {
        self.texts.remove(name).unwrap_or_default()
    }
}

impl<S: Send + Sync> FromRequest<S> for Fields {
    type Rejection = Failure;

    async fn from_request(request: Request, state: &S) -> Result<Self, Failure> {
        let malformed = || Failure::malformed("the form is not valid multipart/form-data");
        let mut parts = Multipart::from_request(request, state).await.map_err(|_| malformed())?;
        let mut fields = Self { texts: HashMap::new(), upload: None };
        while let Some(part) = parts.next_field().await.map_err(|_| malformed())? {
            let name = part.name().unwrap_or_default().to_owned();
            let file = filled(part.file_name()).map(|file| Path::new(file).file_stem().unwrap_or_default());
            let file = file.map(|stem| stem.to_string_lossy().into_owned());
            let text = decode(&part.bytes().await.map_err(|_| malformed())?);
            match file {
                Some(file) => fields.upload = Some((text, file)),
                None => _ = fields.texts.insert(name, text),
            }
        }
        Ok(fields)
    }
}

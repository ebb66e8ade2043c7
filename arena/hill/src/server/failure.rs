//! A request that is refused, with its status and its reason.

use std::time::Duration;

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use corelife_text::shortened;
use serde::de::DeserializeOwned;

use crate::error::{Error, Refusal};
use crate::messages::{ON_HILL, Problem, WRONG_KEY};
use crate::pages::form::Field;

/// A parser's message may quote what was sent.
const LONGEST_MESSAGE: usize = 200;

/// As a response it has no body. The guard gives it one, in JSON or HTML.
#[derive(Clone, Debug)]
pub(super) struct Failure(pub Box<Details>);

#[derive(Clone, Debug)]
pub(super) struct Details {
    pub status: StatusCode,
    pub problem: Problem,
    pub field: Field,
    pub retry_after: Option<Duration>,
    /// For the log. It may name files, so visitors do not see it.
    pub fault: Option<String>,
}

impl Failure {
    pub fn new(status: StatusCode, code: &str, error: impl ToString) -> Self {
        let problem = Problem { code: code.into(), error: error.to_string(), diagnostics: Vec::new() };
        Self(Box::new(Details { status, problem, field: Field::Whole, retry_after: None, fault: None }))
    }

    pub fn at(mut self, field: Field) -> Self {
        self.0.field = field;
        self
    }

    fn passing_in(mut self, wait: Duration) -> Self {
        self.0.retry_after = Some(wait);
        self
    }

    pub fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "not-found", "there is nothing at this address")
    }

    pub fn wrong_method() -> Self {
        Self::new(StatusCode::METHOD_NOT_ALLOWED, "wrong-method", "this address does not take that method")
    }

    pub fn malformed(error: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "malformed", shortened(&error.to_string(), LONGEST_MESSAGE))
    }

    pub fn too_large(what: &str, limit: usize) -> Self {
        let error = format!("the {what} is larger than the limit of {} KiB; make it shorter", limit >> 10);
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, "too-large", error)
    }

    pub fn too_many(error: impl ToString, wait: Duration) -> Self {
        Self::new(StatusCode::TOO_MANY_REQUESTS, "too-many", error).passing_in(wait)
    }

    pub fn busy() -> Self {
        let error = "the hill is busy; try again in a moment";
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "busy", error).passing_in(Duration::from_secs(2))
    }

    pub fn internal(fault: impl ToString) -> Self {
        let error = "the hill has a fault, which its log names; try again later, or tell its owner";
        let mut failure = Self::new(StatusCode::INTERNAL_SERVER_ERROR, "fault", error);
        failure.0.fault = Some(fault.to_string());
        failure
    }

    /// The status and the headers, with this body.
    pub fn with_body(&self, body: impl IntoResponse) -> Response {
        let retry_after = self.0.retry_after.map(|wait| [(header::RETRY_AFTER, wait.as_secs() + 1)]);
        (self.0.status, retry_after, body).into_response()
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let (status, code, field) = match refusal {
            Refusal::BadAuthor => (StatusCode::UNPROCESSABLE_ENTITY, "bad-author", Field::Author),
            Refusal::KeyNeeded(_) | Refusal::WrongKey(_) | Refusal::UnknownKey => {
                (StatusCode::FORBIDDEN, WRONG_KEY, Field::Key)
            }
            Refusal::KeyOfAnother(_) => (StatusCode::FORBIDDEN, WRONG_KEY, Field::Author),
            Refusal::LooksLike(_) => (StatusCode::FORBIDDEN, "reserved", Field::Author),
            Refusal::Closed => (StatusCode::FORBIDDEN, "closed", Field::Whole),
            Refusal::TokenReused => (StatusCode::UNPROCESSABLE_ENTITY, "idempotency-key-reused", Field::Whole),
            Refusal::Hidden(_) => (StatusCode::GONE, "hidden", Field::Whole),
            Refusal::NotInvited => (StatusCode::FORBIDDEN, "not-invited", Field::Author),
            Refusal::Reserved(_) | Refusal::NoAuthor(_) => (StatusCode::FORBIDDEN, "reserved", Field::Author),
            Refusal::Banned(_) => (StatusCode::FORBIDDEN, "banned", Field::Author),
            Refusal::OnHill(_) => (StatusCode::CONFLICT, ON_HILL, Field::Source),
            Refusal::Queued(_) => (StatusCode::CONFLICT, "queued", Field::Source),
            Refusal::NotOnHill(_) => (StatusCode::CONFLICT, "not-on-hill", Field::Whole),
            Refusal::NoSuchWarrior(_) => (StatusCode::NOT_FOUND, "not-found", Field::Whole),
            Refusal::QueueFull(_) => return Self::too_many(refusal, Duration::from_secs(10)),
            Refusal::UnknownAuthor(_) | Refusal::HasKey(_) | Refusal::StillOnHill(_) | Refusal::AboveTerms(_) => {
                return Self::internal(refusal);
            }
        };
        Self::new(status, code, refusal).at(field)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused(refusal) => refusal.into(),
            Error::Locked => Self::busy(),
            _ => Self::internal(error),
        }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let mut response = self.with_body(());
        response.extensions_mut().insert(self);
        response
    }
}

/// The variable parts of a request's path. If they do not fit `T`, there is nothing at that address.
pub(super) struct Segments<T>(pub T);

impl<T: DeserializeOwned + Send, S: Sync + Send> FromRequestParts<S> for Segments<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Failure> {
        Path::from_request_parts(parts, state).await.map(|Path(values)| Self(values)).map_err(|_| Failure::not_found())
    }
}

//! The form on which a warrior is sent.

use maud::{Markup, html};

use super::layout::{Links, Page, Site};
use super::{diagnostics, tables};
use crate::author::{Author, LONGEST_NAME};
use crate::messages::Problem;
use crate::standings::Overview;

/// What has been entered in the form.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entered {
    pub source: String,
    /// From the name of an uploaded file.
    pub name: String,
    pub author: String,
    pub key: String,
    /// Tells this form from any other, so that sending it twice enters once.
    pub token: String,
}

/// The part of the form that a refusal is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Source,
    Author,
    Key,
    /// No field is at fault, as when the queue is full.
    Whole,
}

/// `remembered` is the author whose key the browser has.
pub(crate) fn page(
    site: &Site,
    hill: &Overview,
    entered: &Entered,
    remembered: Option<&Author>,
    refusal: Option<(Field, &Problem)>,
) -> String {
    let links = Links::Served(0);
    if hill.admission.closed && entered.source.is_empty() {
        return Page::new("Challenge", links, tables::terms(hill)).render(site);
    }
    let problem_at = |field| refusal.filter(|(at, _)| *at == field).map(|(_, problem)| problem);
    let is_wrong = |field| problem_at(field).is_some();
    let invalid = |field| is_wrong(field).then_some("true");
    let said_at = |field| html! { @if let Some(problem) = problem_at(field) { (refused(problem, &entered.source)) } };
    let key_note = match remembered {
        Some(author) => format!("Leave it empty: this browser has the key of {}.", author.name()),
        None if hill.admission.invitation_only => {
            "This hill is by invitation. Give the key that its owner sent you.".into()
        }
        None => "Leave it empty the first time. You will get one, and this browser will remember it.".into(),
    };
    let content = html! {
        (tables::terms(hill))
        (said_at(Field::Whole))
        form method="post" action=(links.to("challenge")) enctype="multipart/form-data" {
            label for="source" { "Source" small { "Paste your warrior. Everyone will be able to read it." } }
            (said_at(Field::Source))
            // A browser drops the first line end in a text area.
            textarea #source name="source" rows="12" spellcheck="false" autocapitalize="off"
                aria-invalid=[invalid(Field::Source)] { "\n" (entered.source) }
            input type="hidden" name="name" value=(entered.name);
            input type="hidden" name="token" value=(entered.token);
            label for="file" { "Or a file" small { "It takes the place of the text above." } }
            input #file name="file" type="file";
            label for="author" {
                "Your name"
                @if remembered.is_none() { small { "Leave it empty to use the " code { ".author" } " line of the source." } }
            }
            @if let Some(author) = remembered {
                p.note {
                    "Not " (author.name()) "? To take another name, first "
                    a href=(links.to("me")) target="_blank" { "have this browser forget that one" } "."
                }
            }
            (said_at(Field::Author))
            input #author name="author" type="text" value=(entered.author) maxlength=(LONGEST_NAME)
                autocomplete="username" aria-invalid=[invalid(Field::Author)] autofocus[is_wrong(Field::Author)];
            label for="key" { "Your key" small { (key_note) } }
            (said_at(Field::Key))
            input #key name="key" type="password" value=(entered.key) autocomplete="current-password"
                aria-invalid=[invalid(Field::Key)] autofocus[is_wrong(Field::Key)];
            br; button { "Send the challenge" }
        }
    };
    Page::new("Challenge", links, content).render(site)
}

fn refused(problem: &Problem, source: &str) -> Markup {
    let errors = problem.diagnostics.iter().filter(|diagnostic| diagnostic.severity == "error");
    html! {
        .mistake role="alert" {
            // A message may begin with someone's name, whose case is theirs.
            p { strong { "Not entered: " (problem.error) "." } }
            @for diagnostic in errors { (diagnostics::located(diagnostic, source)) }
            @if !problem.diagnostics.is_empty() { p { "Mend the source below, and send it again." } }
        }
    }
}

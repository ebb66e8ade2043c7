//! The pages on which a warrior is sent, and its challenge followed.

use corelife_assembler::LocatedDiagnostic;
use corelife_text::{counted, grouped, printable};
use maud::{Markup, html};

use super::layout::{Links, Page, Site};
use super::served::{challenge_results, sentence};
use super::tables;
use crate::author::LONGEST_NAME;
use crate::history::Warrior;
use crate::messages::{Problem, Progress};
use crate::standings::Overview;

/// Characters shown on each side of a mistake, and of the mistake itself.
const CONTEXT: usize = 60;

/// What has been entered in the form.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entered {
    pub source: String,
    /// From the name of an uploaded file.
    pub name: String,
    pub author: String,
    pub key: String,
    /// It comes from the arena's editor, to be shown in the form and not yet sent.
    pub for_review: bool,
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

pub(crate) fn page(site: &Site, hill: &Overview, entered: &Entered, refusal: Option<(Field, &Problem)>) -> String {
    let links = Links::Served(0);
    let problem_at = |field| refusal.filter(|(at, _)| *at == field).map(|(_, problem)| problem);
    let is_wrong = |field| problem_at(field).is_some();
    let invalid = |field| is_wrong(field).then_some("true");
    let said_at = |field| html! { @if let Some(problem) = problem_at(field) { (refused(problem, &entered.source)) } };
    let key_note = match hill.invitation_only {
        true => "This hill is by invitation. Give the key that its owner sent you.",
        false => "Leave it empty the first time, and you will get one for your name.",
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
            label for="file" { "Or a file" small { "It takes the place of the text above." } }
            input #file name="file" type="file";
            label for="author" {
                "Your name" small { "Leave it empty to use the " code { ".author" } " line of the source." }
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
            @for diagnostic in errors { (mistake(diagnostic, source)) }
        }
    }
}

/// The message, and the line with the place marked.
fn mistake(diagnostic: &LocatedDiagnostic, source: &str) -> Markup {
    let at = &diagnostic.location;
    let line: Vec<char> = printable(source.lines().nth(at.line - 1).unwrap_or_default()).chars().collect();
    let start = (at.column - 1).min(line.len());
    let end = if at.end_line == at.line { at.end_column - 1 } else { line.len() };
    let end = end.clamp(start, line.len()).min(start + CONTEXT);
    let part = |from: usize, to: usize| String::from_iter(&line[from..to.min(line.len())]);
    html! {
        p { "Line " (at.line) ", column " (at.column) ": " (printable(&diagnostic.message)) }
        @if !line.is_empty() {
            pre { (part(start.saturating_sub(CONTEXT), start)) mark { (part(start, end)) } (part(end, end + CONTEXT)) }
        }
        @if let Some(help) = &diagnostic.help { p.note { (printable(help)) } }
    }
}

/// The answer to a new author's first challenge. It has no address, so that the key is in no history or log.
pub(crate) fn new_key(site: &Site, id: u32, author: &str, key: &str) -> String {
    let links = Links::Served(0);
    let content = html! {
        p { "Your challenge is in the queue. This is the key for the name " strong { (author) } ":" }
        pre.key #key { (key) }
        p {
            strong { "Copy it now, since it is never shown again." }
            " You need it to enter under this name again, and to retire a warrior."
            " If you lose it, the hill's owner can give you a new one."
        }
        p { a.button href=(links.to(format!("challenges/{id}"))) { "Follow the challenge" } }
    };
    Page::new("Keep your key", links, content).render(site)
}

/// `warrior` is the challenger, once it has been fought.
pub(crate) fn progress(site: &Site, name: &str, progress: &Progress, warrior: Option<&Warrior>) -> String {
    let links = Links::Served(1);
    let waiting = html! { p.note { "This page keeps itself up to date. The challenge goes on if you leave." } };
    let content = match progress {
        Progress::Queued { position: 1 } => html! { p { "It is next in the queue." } (waiting) },
        Progress::Queued { position } => html! {
            p { "It is number " (position) " in the queue, behind " (counted(position - 1, "other challenge")) "." }
            (waiting)
        },
        Progress::Fighting { fought, battles } => html! {
            p { "It is fighting: " (grouped(*fought)) " of " (grouped(*battles)) " battles are done." }
            progress value=(fought) max=(battles.max(&1)) aria-label="Battles done" {}
            (waiting)
        },
        Progress::Done(verdict) => html! {
            p #verdict { strong { (verdict.summary()) } }
            p { a href=(links.warrior(verdict.number)) { "The page of " (verdict.name) } }
            @if let Some(warrior) = warrior.filter(|warrior| !warrior.results.is_empty()) {
                (challenge_results(warrior, links))
            }
            h2 { "The hill after this challenge" }
            (tables::standings(&verdict.standings, links))
        },
        Progress::Refused { error } => html! { p.mistake { (sentence(&format!("it was not fought: {error}"))) } },
    };
    let name = if let Progress::Done(verdict) = progress { &verdict.name } else { name };
    let refreshes = matches!(progress, Progress::Queued { .. } | Progress::Fighting { .. });
    Page { refreshes, ..Page::new(&format!("The challenge of {name}"), links, content) }.render(site)
}

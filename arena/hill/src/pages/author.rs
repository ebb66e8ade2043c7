//! The pages of authors: their warriors, and their keys.

use maud::{Markup, html};

use super::layout::{Links, Page, Site};
use super::tables;
use crate::history::ChallengeRecord;
use crate::standings::Overview;
use crate::store::WaitingChallenge;

/// What one author has sent.
pub(crate) struct AuthorsChallenges {
    pub waiting: Vec<WaitingChallenge>,
    /// Oldest first.
    pub fought: Vec<ChallengeRecord>,
}

/// An author's page, as everyone sees it.
pub(crate) fn public(site: &Site, hill: &Overview, name: &str, challenges: &AuthorsChallenges) -> String {
    let links = Links::Served(2);
    Page::new(&format!("Warriors by {name}"), links, warriors(hill, challenges, links)).render(site)
}

/// The page of the author whom the browser remembers.
pub(crate) fn own(site: &Site, hill: &Overview, name: &str, challenges: &AuthorsChallenges, key: &str) -> String {
    let links = Links::Served(0);
    let content = html! {
        p { "This browser remembers you as " strong { (name) } "." }
        (warriors(hill, challenges, links))
        h2 { "Your key" }
        p { "You need it in another browser, on the command line, and if this browser loses its cookies." }
        p { (download(key)) }
        h2 { "On a shared computer" }
        p { "Download your key first. Without it, only the hill's owner can give you your name back." }
        form method="post" action=(links.to("forget")) { button { "Forget me on this browser" } }
    };
    Page::new("Yours", links, content).render(site)
}

/// What a browser that remembers nobody has for its own page.
pub(crate) fn unknown(site: &Site, refusal: Option<&str>) -> String {
    let links = Links::Served(0);
    let content = html! {
        p {
            "This browser remembers no author. " a href=(links.to("challenge")) { "Send a challenge" }
            " and it will, or give it the key that you have."
        }
        @if let Some(refusal) = refusal { p.mistake role="alert" { (refusal) } }
        form method="post" action=(links.to("me")) enctype="multipart/form-data" {
            label for="file" { "The file of your key" }
            input #file name="file" type="file";
            label for="key" { "Or the key itself" }
            // For password managers, which keep a key under its name.
            input type="text" autocomplete="username" hidden;
            input #key name="key" type="password" autocomplete="current-password";
            br; button { "Remember me" }
        }
    };
    Page::new("Yours", links, content).render(site)
}

/// The answer to a new author's first challenge. It has no address, so that the key is in no history or log.
pub(crate) fn new_key(site: &Site, id: u32, author: &str, key: &str) -> String {
    let links = Links::Served(0);
    let content = html! {
        p { "Your challenge has been accepted. This is the key for the name " strong { (author) } ":" }
        pre.key #key { (key) }
        p {
            "This browser will remember it, if it takes cookies. Download it too: you need it to enter under this "
            "name from anywhere else. If you lose it, the hill's owner can give you a new one."
        }
        p.actions { (download(key)) a.button href=(links.to(format!("challenges/{id}"))) { "Follow the challenge" } }
    };
    Page::new("Keep your key", links, content).render(site)
}

/// The link holds the file itself, so it needs no cookie.
fn download(key: &str) -> Markup {
    html! { a.button href={ "data:text/plain," (key) "%0A" } download="corelife-key.txt" { "Download the key" } }
}

fn warriors(hill: &Overview, challenges: &AuthorsChallenges, links: Links) -> Markup {
    let AuthorsChallenges { waiting, fought } = challenges;
    let is_own = |number| fought.binary_search_by_key(&number, |entry| entry.number).is_ok();
    let on_hill: Vec<_> = hill.standings.iter().filter(|standing| is_own(standing.number)).cloned().collect();
    html! {
        @if !waiting.is_empty() {
            h2 { "Waiting" }
            ul #waiting {
                @for challenge in waiting {
                    li {
                        a href=(links.to(format!("challenges/{}", challenge.id))) { (challenge.name) }
                        " is number " (challenge.position) " in the queue."
                    }
                }
            }
        }
        h2 { "On the hill" }
        @if on_hill.is_empty() { p { "None." } } @else { (tables::standings(&on_hill, links)) }
        @if !fought.is_empty() { h2 { "Latest challenges" } (tables::history(fought, links)) }
    }
}

//! The latest events as an Atom feed (RFC 4287).

use maud::{PreEscaped, html};

use super::layout::Site;
use crate::history::{ChallengeRecord, Event};

/// `id` tells this hill from any other. `events` are newest first, and `now` dates a feed that has none.
pub(crate) fn atom(site: &Site, id: &str, events: &[Event], now: &str) -> String {
    let feed = html! {
        (PreEscaped(r#"<?xml version="1.0" encoding="utf-8"?>"#))
        feed xmlns="http://www.w3.org/2005/Atom" {
            id { "urn:corelife:hill:" (id) }
            title { (site.title) }
            updated { (events.first().map_or(now, |event| &event.at)) }
            author { name { (site.title) } }
            link rel="self" href="feed.atom" {}
            link rel="alternate" href="./" {}
            @for event in events {
                @let ChallengeRecord { number, name, rank, score, .. } = &event.entry;
                entry {
                    id { "urn:corelife:hill:" (id) ":" (event.revision) }
                    title { (headline(event)) }
                    updated { (event.at) }
                    @if let Some(author) = &event.entry.author { author { name { (author) } } }
                    link rel="alternate" href={ "warriors/" (number) } {}
                    summary {
                        (format!("{name} was challenge {number}, and reached rank {rank} with a score of {score:.1}."))
                    }
                }
            }
        }
    };
    // XML has no way to write these two, and one would spoil the whole feed.
    feed.into_string().replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn headline(Event { entry, is_withdrawal, .. }: &Event) -> String {
    match entry.withdrawal.filter(|_| *is_withdrawal) {
        Some(withdrawal) => format!("{} is {}", entry.name, withdrawal.word()),
        None if entry.entered => format!("{} enters at rank {}", entry.name, entry.rank),
        None => format!("{} does not get on", entry.name),
    }
}

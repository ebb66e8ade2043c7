//! The page that leads to each of a server's hills.

use maud::{DOCTYPE, Markup, html};

use super::layout::{Links, common_head, finish};
use crate::standings::Overview;

const LEADERS_SHOWN: usize = 3;

pub(crate) struct ListedHill<'a> {
    pub title: &'a str,
    /// As a link has it.
    pub folder: &'a str,
    pub overview: &'a Overview,
}

/// `missed` is the depth of an address at which nothing was found, if the page is the answer to that.
pub(crate) fn page(title: &str, hills: &[ListedHill], missed: Option<usize>) -> String {
    let links = Links::Served(missed.unwrap_or(0));
    finish(html! {
        (DOCTYPE)
        html lang="en" {
            head { (common_head(title, links)) }
            body {
                main {
                    h1 { (title) }
                    @if missed.is_some() { p.mistake { "There is nothing at this address. These are the hills." } }
                    @for hill in hills { (section(hill, links)) }
                }
                footer { "CoreLife hills" }
            }
        }
    })
}

fn section(hill: &ListedHill, links: Links) -> Markup {
    let Overview { terms, admission, standings, .. } = hill.overview;
    let within = |path: &str| links.to(format_args!("{}/{path}", hill.folder));
    html! {
        section {
            h2 { a href=(within("")) { (hill.title) } }
            p.note { (terms.summary(standings.len()).join(" ")) " " (admission.summary()) }
            @if standings.is_empty() { p { "Nobody is on the hill." } } @else {
                table {
                    tr { th { "Rank" } th.text { "Warrior" } th.text { "Author" } th { "Score" } }
                    @for leader in standings.iter().take(LEADERS_SHOWN) {
                        tr {
                            td { (leader.rank) }
                            td.text { a href=(within(&format!("warriors/{}", leader.number))) { (leader.name) } }
                            td.text { (leader.author.as_deref().unwrap_or_default()) }
                            td { (format!("{:.1}", leader.tally.score)) }
                        }
                    }
                }
            }
        }
    }
}

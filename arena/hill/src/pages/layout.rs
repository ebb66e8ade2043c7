//! What every page has round its content, and where pages lead.

use corelife_league::hill::Number;
use maud::{DOCTYPE, Markup, html};

use crate::replay::ReplayCommand;

pub(crate) const STYLE: &str = include_str!("style.css");

/// Where links go.
#[derive(Clone, Copy)]
pub(super) enum Links {
    /// Within the one page of an export.
    Exported,
    /// From a served page that is this many folders deep. Relative links work under any prefix that a proxy adds.
    Served(usize),
}

impl Links {
    pub fn to(self, path: impl std::fmt::Display) -> String {
        match self {
            Self::Exported | Self::Served(0) => format!("./{path}"),
            Self::Served(depth) => format!("{}{path}", "../".repeat(depth)),
        }
    }

    pub fn warrior(self, number: Number) -> String {
        match self {
            Self::Exported => format!("#warrior-{number}"),
            Self::Served(_) => self.to(format_args!("warriors/{number}")),
        }
    }

    /// A pair's battles, from the side of `one`.
    pub fn pair(self, one: Number, other: Number) -> String {
        match self {
            Self::Exported => format!("#pair-{}-{}", one.max(other), one.min(other)),
            Self::Served(_) => self.to(format_args!("pairs/{one}/{other}/1")),
        }
    }
}

/// What the owner has chosen for a hill's pages.
#[derive(Clone, Debug)]
pub(crate) struct Site {
    pub title: String,
    pub command: ReplayCommand,
    /// Whether the browser arena is in `arena/`.
    pub has_arena: bool,
}

pub(super) struct Page<'a> {
    pub heading: &'a str,
    pub links: Links,
    /// Whether the browser loads it again every few seconds.
    pub refreshes: bool,
    pub content: Markup,
}

impl<'a> Page<'a> {
    pub fn new(heading: &'a str, links: Links, content: Markup) -> Self {
        Self { heading, links, refreshes: false, content }
    }

    pub fn render(self, site: &Site) -> String {
        let Self { heading, links, .. } = self;
        let sections = [("Standings", ""), ("Pairs", "pairs"), ("History", "history"), ("Challenge", "challenge")];
        finish(html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    @if self.refreshes { meta http-equiv="refresh" content="2"; }
                    title { (heading) " · " (site.title) }
                    link rel="icon" href="data:,";
                    link rel="stylesheet" href=(links.to("style.css"));
                    link rel="alternate" type="application/atom+xml" title=(site.title) href=(links.to("feed.atom"));
                }
                body {
                    header {
                        a href=(links.to("")) { (site.title) }
                        nav {
                            @for (name, path) in sections {
                                a href=(links.to(path)) aria-current=[(name == heading).then_some("page")] { (name) }
                            }
                            @if site.has_arena { a href=(links.to("arena/")) { "Arena" } }
                        }
                    }
                    main { h1 { (heading) } (self.content) }
                    footer {
                        "A CoreLife hill · " a href=(links.to("feed.atom")) { "Atom feed" }
                        " · " a href=(links.to("api/v1/openapi.json")) { "API" }
                    }
                }
            }
        })
    }
}

/// maud leaves apostrophes alone. Escaped, a name stays text in whatever markup it is copied into.
pub(super) fn finish(page: Markup) -> String {
    page.into_string().replace('\'', "&#39;")
}

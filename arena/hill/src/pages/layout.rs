//! What every page has round its content, and where pages lead.

use maud::{DOCTYPE, Markup, html};

use crate::ladder::Number;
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

    /// The warriors by the author of this one. An export has one list of all authors.
    pub fn author(self, number: Number) -> String {
        match self {
            Self::Exported => "#Authors".into(),
            Self::Served(_) => self.to(format_args!("warriors/{number}/author")),
        }
    }

    /// A pair's battles, or on a melee hill those of the challenge in which they met.
    pub fn battles(self, one: Number, other: Number, melee: Option<Number>) -> String {
        match (self, melee) {
            (_, None) => self.pair(one, other),
            (Self::Exported, Some(_)) => "#Battles".into(),
            (Self::Served(_), Some(challenge)) => self.to(format_args!("melees/{challenge}/pairs/{one}/{other}/1")),
        }
    }

    /// One battle of a served melee hill.
    pub fn melee(self, challenge: Number, round: u32, table: usize) -> String {
        self.to(format_args!("melees/{challenge}/{round}/{table}"))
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
    /// Where the browser arena is, if there is one.
    pub arena: Option<&'static str>,
    /// Whether it is one of several hills, which the folder above lists.
    pub has_front_page: bool,
    pub is_melee: bool,
}

pub(super) struct Page<'a> {
    pub heading: &'a str,
    pub links: Links,
    pub content: Markup,
}

/// What the head of every page has.
pub(super) fn common_head(title: &str, links: Links) -> Markup {
    html! {
        meta charset="utf-8";
        meta name="viewport" content="width=device-width, initial-scale=1";
        title { (title) }
        link rel="icon" href="data:,";
        link rel="stylesheet" href=(links.to("style.css"));
    }
}

impl<'a> Page<'a> {
    pub fn new(heading: &'a str, links: Links, content: Markup) -> Self {
        Self { heading, links, content }
    }

    pub fn render(self, site: &Site) -> String {
        let Self { heading, links, .. } = self;
        let sections = [
            ("Standings", ""),
            ("Pairs", "pairs"),
            ("History", "history"),
            ("Challenge", "challenge"),
            ("Yours", "me"),
        ];
        finish(html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    (common_head(&format!("{heading} · {}", site.title), links))
                    link rel="alternate" type="application/atom+xml" title=(site.title) href=(links.to("feed.atom"));
                }
                body {
                    header {
                        a href=(links.to("")) { (site.title) }
                        nav aria-label="Hill" {
                            @for (name, path) in sections {
                                a href=(links.to(path)) aria-current=[(name == heading).then_some("page")] { (name) }
                            }
                            @if let Some(arena) = site.arena { a href=(links.to(arena)) { "Arena" } }
                            @if site.has_front_page { a href=(links.to("../")) { "All hills" } }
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

//! The README and `docs/`, laid out as mdBook wants them.

use std::path::Path;

use anyhow::{Context, Result};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::{folders, run_links};

/// On these pages `glider` is the pattern, and on the others the warrior.
const PAGES_ABOUT_LIFE: [&str; 2] = ["life.md", "laboratory.md"];

pub fn write_book(root: &Path, book: &Path) -> Result<()> {
    let docs = root.join("docs");
    let pages = book.join("src");
    folders::make_empty(book)?;
    for name in ["book.toml", "manual.css", "manual.js"] {
        folders::copy(&root.join("arena/web/site").join(name), &book.join(name))?;
    }
    folders::copy(&docs, &pages)?;
    let names: Vec<_> = folders::names(&docs)?.into_iter().filter(|name| name.ends_with(".md")).collect();
    for name in &names {
        let page = adapt(&folders::read_text(&docs.join(name))?, "docs/", PAGES_ABOUT_LIFE.contains(&name.as_str()));
        folders::write(&pages.join(name), page.with_context(|| format!("in docs/{name}"))?)?;
    }
    let readme = folders::read_text(&root.join("README.md"))?;
    folders::write(&pages.join("index.md"), adapt(&readme, "", false).context("in README.md")?)?;
    folders::write(&pages.join("gallery.md"), run_links::gallery()?)?;
    folders::write(&pages.join("SUMMARY.md"), summary(&readme, &names))
}

/// The contents, in the order of the README's table of pages. A page that it lacks comes last.
fn summary(readme: &str, pages: &[String]) -> String {
    let mut summary = String::from("[CoreLife](index.md)\n[Gallery](gallery.md)\n");
    let table = readme.lines().skip_while(|line| *line != "## Manual");
    for cell in table.filter_map(|line| Some(line.strip_prefix('|')?.split('|').next()?.trim())) {
        if cell.starts_with("**") {
            summary += &format!("\n# {}\n\n", cell.trim_matches('*'));
        } else if cell.contains("](docs/") {
            summary += &format!("- {}\n", cell.replace("](docs/", "]("));
        }
    }
    for page in pages {
        if !summary.contains(&format!("]({page})")) {
            summary += &format!("- [{}]({page})\n", page.trim_end_matches(".md"));
        }
    }
    summary
}

/// A page of the repository's `folder`, with its links mended and with links that run its warriors and patterns.
fn adapt(page: &str, folder: &str, is_about_life: bool) -> Result<String> {
    let mut edits = Vec::new();
    let mut fenced = String::new();
    let mut unlinkable = 0;
    let mut language = None;
    for (event, span) in Parser::new_ext(page, Options::ENABLE_TABLES).into_offset_iter() {
        let written = &page[span.clone()];
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                unlinkable += 1;
                let Some((label, _)) = written.rsplit_once("](") else { continue };
                let moved = place_in_book(&dest_url, folder).map(|place| format!("{label}]({place})"));
                edits.push((span, moved.unwrap_or_else(|| label.trim_start_matches(['!', '[']).into())));
            }
            Event::Start(Tag::Heading { .. }) => unlinkable += 1,
            Event::End(TagEnd::Link | TagEnd::Image | TagEnd::Heading(_)) => unlinkable -= 1,
            Event::Code(name) if unlinkable == 0 => {
                edits
                    .extend(run_links::of_name(&name, is_about_life)?.map(|url| (span, format!("[{written}]({url})"))));
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(name))) => {
                language = Some(name);
                fenced = "".into();
            }
            Event::Text(text) => fenced += &text,
            Event::End(TagEnd::CodeBlock) => {
                let link = run_links::of_listing(&language.take().unwrap_or("".into()), &fenced)?;
                let indent = " ".repeat(page[..span.start].chars().rev().take_while(|&c| c != '\n').count());
                edits.extend(link.map(|link| (span.end..span.end, format!("\n\n{indent}{link}\n"))));
            }
            _ => {}
        }
    }
    let mut page = page.to_owned();
    edits.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
    edits.into_iter().for_each(|(span, text)| page.replace_range(span, &text));
    Ok(page)
}

/// Where a link from `folder` leads in the book, or nowhere if it is to a file that is not part of the manual.
fn place_in_book(target: &str, folder: &str) -> Option<String> {
    if target.contains("://") || target.starts_with('#') {
        return Some(target.into());
    }
    let from_root = format!("{folder}{target}").replace("docs/../", "");
    let readme = from_root.strip_prefix("README.md").map(|anchor| format!("index.md{anchor}"));
    readme.or(from_root.strip_prefix("docs/").map(String::from))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_lead_within_the_book_or_become_text() {
        let page = "[a](rules.md#x) [b](../README.md#y) [`imp`](../warriors/imp.cl) [d](https://example.org)";
        assert_eq!(
            adapt(page, "docs/", false).unwrap(),
            "[a](rules.md#x) [b](index.md#y) `imp` [d](https://example.org)"
        );
        assert_eq!(adapt("![a](docs/images/a.png) [b](LICENSE)", "", false).unwrap(), "![a](images/a.png) b");
    }

    #[test]
    fn listings_and_names_get_links_that_run_them() {
        let page = adapt("# `imp`\n\n1. `glider`, `nop`\n\n   ```cl\n   nop\n   ```\n2. End\n", "docs/", true).unwrap();
        assert!(page.starts_with("# `imp`\n\n1. [`glider`](../index.html#pattern.1."), "{page}");
        assert!(page.contains("), `nop`\n") && page.contains("```\n\n   [Run it"), "{page}");
        assert!(adapt("```cl\nnonsense\n```", "docs/", false).is_err());
    }
}

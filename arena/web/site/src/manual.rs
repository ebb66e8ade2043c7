//! The manual as mdBook wants it: a page on how to play, then the README and `docs/`.

use std::path::Path;

use anyhow::{Context, Result};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::folders;
use crate::run_links::{self, PAGE, RunLinks};

/// On these pages `glider` is the pattern, and on the others the warrior.
const PAGES_ABOUT_LIFE: [&str; 2] = ["docs/life.md", "docs/laboratory.md"];
/// The README's name in the book.
const INSTALLING: &str = "installing.md";

pub fn write_book(root: &Path, book: &Path) -> Result<()> {
    let own = root.join("arena/web/site");
    let docs = root.join("docs");
    let pages = book.join("src");
    folders::make_empty(book)?;
    for name in ["book.toml", "manual.css", "manual.js"] {
        folders::copy(&own.join(name), &book.join(name))?;
    }
    folders::copy(&docs, &pages)?;
    let write = |name: &str, text: &str, path: &str| {
        folders::write(&pages.join(name), adapt(text, path).with_context(|| format!("in {path}"))?)
    };
    let mut titles = Vec::new();
    for name in folders::files_under(&docs)?.into_iter().filter(|name| name.ends_with(".md")) {
        let text = folders::read_text(&docs.join(&name))?;
        write(&name, &text, &format!("docs/{name}"))?;
        let title = text.lines().find_map(|line| line.strip_prefix("# ")).unwrap_or(&name).to_owned();
        titles.push((name, title));
    }
    let readme = folders::read_text(&root.join("README.md"))?;
    write(INSTALLING, &readme, "README.md")?;
    write("index.md", &folders::read_text(&own.join("start.md"))?, "docs/index.md")?;
    folders::write(&pages.join("gallery.md"), run_links::gallery()?)?;
    folders::write(&pages.join("SUMMARY.md"), summary(&readme, &titles))
}

/// The contents, in the order of the README's table of pages. `titles` has each page's name and title, and those that
/// the table lacks come last.
fn summary(readme: &str, titles: &[(String, String)]) -> String {
    let mut summary = format!("[How to play](index.md)\n[Gallery](gallery.md)\n[Installing]({INSTALLING})\n");
    let table = readme.lines().skip_while(|line| *line != "## Manual");
    for cell in table.filter_map(|line| Some(line.strip_prefix('|')?.split('|').next()?.trim())) {
        if cell.starts_with("**") {
            summary += &format!("\n# {}\n\n", cell.trim_matches('*'));
        } else {
            let links = cell.split_inclusive(')').filter_map(|part| Some(&part[part.find('[')?..]));
            for link in links.filter(|link| link.contains("](docs/") && link.ends_with(".md)")) {
                summary += &format!("- {}\n", link.replace("](docs/", "]("));
            }
        }
    }
    let others = Vec::from_iter(titles.iter().filter(|(name, _)| !summary.contains(&format!("]({name})"))));
    if !others.is_empty() {
        summary += "\n# More\n\n";
        summary.extend(others.iter().map(|(name, title)| format!("- [{title}]({name})\n")));
    }
    summary
}

/// The page at this path in the repository, with its links mended and with links that run what it describes.
fn adapt(page: &str, path: &str) -> Result<String> {
    let to_top = "../".repeat(path.trim_start_matches("docs/").matches('/').count());
    let mut links = RunLinks::new(format!("{to_top}{PAGE}"), PAGES_ABOUT_LIFE.contains(&path), &listings(page))?;
    let mut edits = Vec::new();
    let mut fence = None;
    let mut unlinkable = 0;
    for (event, span) in Parser::new_ext(page, Options::ENABLE_TABLES).into_offset_iter() {
        let written = &page[span.clone()];
        let line_so_far = page[..span.start].rsplit('\n').next().unwrap_or_default();
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                unlinkable += 1;
                let Some((label, _)) = written.rsplit_once("](") else { continue };
                if dest_url.contains("://") || dest_url.starts_with('#') || dest_url.starts_with(PAGE) {
                    continue;
                }
                let moved = place_in_book(&dest_url, path).map(|place| format!("{label}]({to_top}{place})"));
                edits.push((span, moved.unwrap_or_else(|| label.trim_start_matches(['!', '[']).into())));
            }
            Event::Start(Tag::Heading { .. }) => unlinkable += 1,
            Event::End(TagEnd::Link | TagEnd::Image | TagEnd::Heading(_)) => unlinkable -= 1,
            Event::Code(name) if unlinkable == 0 => {
                edits.extend(links.of_name(&name, line_so_far)?.map(|target| (span, format!("[{written}]({target})"))));
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => fence = Some((language, String::new())),
            Event::Text(text) => fence.iter_mut().for_each(|(_, fenced)| *fenced += &text),
            Event::End(TagEnd::CodeBlock) => {
                let Some((language, fenced)) = fence.take() else { continue };
                let indent = " ".repeat(line_so_far.chars().count());
                let line = links.of_fence(&language, &fenced)?;
                edits.extend(line.map(|line| (span.end..span.end, format!("\n\n{indent}{line}\n"))));
            }
            _ => {}
        }
    }
    let mut page = page.to_owned();
    edits.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
    edits.into_iter().for_each(|(span, text)| page.replace_range(span, &text));
    Ok(page)
}

/// The sources of a page's warriors.
fn listings(page: &str) -> Vec<String> {
    let mut listings = Vec::<String>::new();
    let mut is_inside = false;
    for event in Parser::new(page) {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) if &*language == "cl" => {
                is_inside = true;
                listings.push(String::new());
            }
            Event::Text(text) if is_inside => listings.last_mut().into_iter().for_each(|last| *last += &text),
            Event::End(TagEnd::CodeBlock) => is_inside = false,
            _ => {}
        }
    }
    listings
}

/// Where a link on the page at `path` leads, from the top of the book, unless its file is no part of the manual.
fn place_in_book(target: &str, path: &str) -> Option<String> {
    let mut parts = Vec::from_iter(path.split('/'));
    parts.pop();
    for part in target.split('/') {
        if part == ".." {
            parts.pop()?;
        } else {
            parts.push(part);
        }
    }
    let from_root = parts.join("/");
    let readme = from_root.strip_prefix("README.md").map(|anchor| format!("{INSTALLING}{anchor}"));
    readme.or(from_root.strip_prefix("docs/").map(String::from))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_lead_within_the_book_or_become_text() {
        let page = "[a](rules.md#x) [b](../README.md#y) [`imp`](../warriors/imp.cl) [d](https://example.org)";
        assert_eq!(
            adapt(page, "docs/a.md").unwrap(),
            "[a](rules.md#x) [b](installing.md#y) `imp` [d](https://example.org)"
        );
        assert_eq!(adapt("![a](docs/images/a.png) [b](LICENSE)", "README.md").unwrap(), "![a](images/a.png) b");
        let deep = adapt("[a](../rules.md) [b](../../README.md) [c](b.md) `imp`", "docs/reference/a.md").unwrap();
        let expected = "[a](../rules.md) [b](../installing.md) [c](../reference/b.md) [`imp`](../../index.html#";
        assert!(deep.starts_with(expected), "{deep}");
    }

    #[test]
    fn listings_and_names_get_links_that_run_them() {
        let page =
            adapt("# `imp`\n\n1. `glider`, `nop`\n\n   ```cl\n   nop\n   ```\n2. End\n", "docs/life.md").unwrap();
        assert!(page.starts_with("# `imp`\n\n1. [`glider`](../index.html#pattern.1."), "{page}");
        assert!(page.contains("), `nop`\n") && page.contains("```\n\n   [Run it"), "{page}");
        assert!(adapt("```cl\nnonsense\n```", "docs/a.md").is_err());
    }

    #[test]
    fn a_claim_that_no_battle_bears_out_is_refused() {
        assert!(adapt("```cl\nnop\n```\n- Loses to `imp`.", "docs/a.md").is_ok());
        assert!(adapt("```cl\nnop\n```\n- Beats `imp`.", "docs/a.md").is_err());
    }

    #[test]
    fn the_contents_have_every_page_once() {
        let readme = "## Manual\n| **Playing** | |\n| [A](docs/a.md), [B](docs/reference/b.md) | [C](docs/c.md) |";
        let titles = ["a.md", "c.md", "reference/b.md"].map(|name| (name.into(), "Title".into()));
        let expected = "# Playing\n\n- [A](a.md)\n- [B](reference/b.md)\n\n# More\n\n- [Title](c.md)\n";
        assert!(summary(readme, &titles).ends_with(expected));
    }
}

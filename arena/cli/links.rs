//! Links on the command line: reading one from the arguments, and finding the page that they lead to.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use corelife_life::Pattern;
use corelife_studio::link::{DEFAULT_SITE, Link, PUBLISHED_SITE, SharedBattle, SharedLesson, SharedTown};

use crate::{files, terminal};

/// What the built site's `standalone.html` has in the place of a link.
const LINK_PLACE: &str = "data-link=\"\"";
const LARGEST_PAGE: usize = 64 << 20;

/// The link in an argument, if it is meant as one. A file wins over a link.
pub(crate) fn read(argument: &Path) -> Result<Option<Link>> {
    let text = argument.to_string_lossy();
    Ok((Link::is_meant(&text) && !argument.exists()).then(|| Link::parse(&text)).transpose()?)
}

/// The link that a command was given in the place of warriors, if any.
pub(crate) fn among(arguments: &[PathBuf]) -> Result<Option<Link>> {
    for argument in arguments {
        if let Some(link) = read(argument)? {
            ensure!(arguments.len() == 1, "a link holds a whole battle, so give no warriors beside it");
            return Ok(Some(link));
        }
    }
    Ok(None)
}

pub(crate) fn battle(link: Link) -> Result<SharedBattle> {
    let Link::Battle(battle) = link else { bail!(for_another_command(&link)) };
    Ok(battle)
}

pub(crate) fn pattern(link: Link) -> Result<Pattern> {
    let Link::Pattern(pattern) = link else { bail!(for_another_command(&link)) };
    Ok(pattern)
}

pub(crate) fn town(link: Link) -> Result<SharedTown> {
    let Link::Town(town) = link else { bail!(for_another_command(&link)) };
    Ok(town)
}

pub(crate) fn lesson(link: Link) -> Result<SharedLesson> {
    let Link::Lesson(lesson) = link else { bail!(for_another_command(&link)) };
    Ok(lesson)
}

fn for_another_command(link: &Link) -> &'static str {
    match link {
        Link::Battle(_) => "this link holds a battle; open it with `corelife battle`",
        Link::Pattern(_) => "this link holds a Life pattern; open it with `corelife life`",
        Link::Town(_) => "this link holds a town; open it with `corelife segregate`",
        Link::Lesson(_) => "this link holds a lesson; open it with `corelife lesson`",
    }
}

/// Where the page is, by `--site`, or else by `CORELIFE_SITE`, or else by the build.
#[derive(clap::Args, Default)]
pub(crate) struct SiteArgs {
    #[arg(long, value_name = "URL", value_parser = site)]
    #[arg(help = format!("The address of the page that links lead to [default: CORELIFE_SITE, or {DEFAULT_SITE}]"))]
    site: Option<String>,
}

fn site(text: &str) -> Result<String> {
    let text = text.trim();
    let has_scheme = ["https://", "http://", "file://"].iter().any(|scheme| text.starts_with(scheme));
    ensure!(has_scheme && !text.contains(char::is_control), "write a whole address, such as https://example.org/play/");
    Ok(text.replace(' ', "%20"))
}

impl SiteArgs {
    /// The address that the user or the build gave, if any.
    pub fn given(&self) -> Result<Option<String>> {
        if self.site.is_some() {
            return Ok(self.site.clone());
        }
        match std::env::var("CORELIFE_SITE").ok().filter(|text| !text.is_empty()) {
            Some(text) => site(&text).map(Some).context("CORELIFE_SITE is not an address"),
            None => Ok(PUBLISHED_SITE.map(Into::into)),
        }
    }

    /// The address for links. With none given, it says why they will not open elsewhere, and what to send instead.
    pub fn address(&self) -> Result<String> {
        Ok(self.given()?.unwrap_or_else(|| {
            terminal::note(
                "note: links lead to this machine, since --site does not say where the page is. \
                 `corelife share 'LINK' --html FILE` makes one file that replays from disk anywhere.",
            );
            DEFAULT_SITE.into()
        }))
    }
}

/// One file that opens on a link, made from the built site in the folder `web`.
pub(crate) fn standalone_page(link: &Link, web: Option<&Path>) -> Result<String> {
    let variable = std::env::var_os("CORELIFE_WEB").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let path = web.or(variable.as_deref()).unwrap_or(Path::new("target/web")).join("standalone.html");
    let advice = "--html needs the built site: make it with `cargo site`, and name its folder with --web";
    let page = String::from_utf8(files::read(&path, LARGEST_PAGE).context(advice)?).unwrap_or_default();
    ensure!(page.contains(LINK_PLACE), "{} is not CoreLife's; {advice}", files::shown(&path));
    // A fragment has only letters, digits and `#.-_`, and perhaps `&end`, so it needs no escaping.
    let fragment = link.to_url("")?;
    Ok(page.replacen(LINK_PLACE, &format!("data-link=\"{fragment}\""), 1))
}

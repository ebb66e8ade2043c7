//! `corelife share`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use corelife_studio::link::{Link, SharedBattle};

use crate::flags::BoutArgs;
use crate::links::{self, SiteArgs};
use crate::numbers::whole_number;
use crate::pictures::picture_path;
use crate::{files, patterns};

/// Print a link that holds a whole battle or pattern
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife share warrior.cl dwarf --seed 7 --site https://example.org/play/
  corelife share gardener glider --tick 500
  corelife share --pattern gosper-gun
  corelife share gardener glider --html battle.html")]
pub(super) struct Share {
    /// One to eight warriors: a path, `-`, or a built-in's name. Or a link, to change it
    #[arg(value_name = "WARRIOR", required_unless_present = "pattern")]
    warriors: Vec<PathBuf>,

    /// Share a Life pattern: a path, `-`, or a name from `life --list`
    #[arg(long, conflicts_with_all = ["warriors", "tick", "end", "seed"])]
    pattern: Option<PathBuf>,

    /// Open paused, after this many ticks
    #[arg(long, value_name = "N", value_parser = whole_number::<u32>(0..=u32::MAX.into()), allow_negative_numbers = true)]
    tick: Option<u32>,

    /// Open at the end of the battle
    #[arg(long, conflicts_with = "tick")]
    end: bool,

    /// Write one file that replays it from disk, in place of the link
    #[arg(long, value_name = "FILE", value_parser = picture_path(), conflicts_with = "site")]
    html: Option<PathBuf>,

    /// The built site, which --html is made from [default: CORELIFE_WEB, or target/web]
    #[arg(long, value_name = "DIR", requires = "html")]
    web: Option<PathBuf>,

    #[command(flatten)]
    site: SiteArgs,

    #[command(flatten)]
    bout: BoutArgs,
}

impl Share {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let link = self.link()?;
        let Some(path) = &self.html else { return Ok(writeln!(out, "{}", link.to_url(&self.site.address()?)?)?) };
        let page = links::standalone_page(&link, self.web.as_deref())?;
        let writer = files::Writer::new("share").reading(self.warriors.iter().chain(&self.pattern));
        writer.write_named(path, "html", page.as_bytes())?;
        Ok(writeln!(out, "Wrote {}.", files::shown(path))?)
    }

    fn link(&self) -> Result<Link> {
        if let Some(pattern) = &self.pattern {
            return Ok(Link::Pattern(patterns::find_named(pattern)?));
        }
        let (bout, mut tick, mut to_end) = match links::among(&self.warriors)? {
            Some(Link::Battle(given)) => (self.bout.linked(&given)?, given.tick, given.to_end),
            Some(pattern) => return Ok(pattern),
            None => (self.bout.bout(self.bout.settings.entrants(&self.warriors)?)?, 0, false),
        };
        if self.tick.is_some() || self.end {
            tick = self.tick.unwrap_or(0);
            to_end = self.end;
        }
        // A seed may find no room for the warriors, and whoever opens the link could not mend that.
        bout.start()?;
        Ok(Link::Battle(SharedBattle { tick, to_end, ..SharedBattle::of(&bout) }))
    }
}

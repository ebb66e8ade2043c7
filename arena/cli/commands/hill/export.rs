//! `corelife hill export`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use corelife_hill::WebArena;
use corelife_hill::export::{Archive, FileChange};
use corelife_text::{counted, shown};

use super::target::{self, cannot};
use crate::files::{ForceFlag, Writer};

/// Write every source, and a web page with the standings, pairs, history and sources
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife hill export club.hill site
  corelife hill export club.hill site --title 'The Tuesday Club'")]
pub(super) struct Export {
    /// The hill's file
    hill: PathBuf,

    /// Where to write; it is made if need be, and an earlier export there is brought up to date
    folder: PathBuf,

    /// The page's heading [default: the name of the hill's file]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Copy the browser arena from this folder, and link each pair's rounds to it
    #[arg(long, value_name = "DIR")]
    web: Option<PathBuf>,

    #[command(flatten)]
    force: ForceFlag,
}

impl Export {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let arena = self.web.as_deref().map(WebArena::read).transpose()?;
        let archive = Archive::of(&target::open_file(&self.hill)?).with_context(cannot("read", &self.hill))?;
        let title = target::title_or_default(self.title, &self.hill);
        let export = archive.export(&title, crate::replay::of_files, arena.as_ref(), &self.folder)?;
        let writer = Writer::new("hill export").reading([&self.hill]).forced(self.force);
        // Every file is claimed first, so that a refusal changes nothing. One in a folder yet to be made is no risk.
        let claim = |FileChange { path, own, .. }: &FileChange| match path.parent().is_some_and(Path::exists) {
            true => writer.generated(path, own).map(Some),
            false => Ok(None),
        };
        let claims = export.changes.iter().map(claim).collect::<Result<Vec<_>>>()?;
        for folder in &export.folders {
            fs::create_dir_all(folder).with_context(cannot("make the folder", folder))?;
        }
        for (FileChange { path, content, .. }, claim) in export.changes.iter().zip(claims) {
            match content {
                Some(bytes) => claim.map_or_else(|| writer.generated(path, bytes), Ok)?.write(bytes)?,
                None => fs::remove_file(path).with_context(cannot("remove", path))?,
            }
        }
        let page = self.folder.join("index.html");
        let sources = counted(archive.source_count() as u64, "source");
        Ok(writeln!(out, "Wrote {} and {sources}.", shown(&page))?)
    }
}

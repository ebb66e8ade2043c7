//! The files that a run writes.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use corelife_life::format::{self, Format};
use corelife_life::{Cells, Options, Pattern, Universe};

use crate::cli::terminal;
use crate::{files, picture, text};

/// A format, named by its usual ending.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Kind {
    Rle,
    Cells,
    #[value(alias = "life")]
    Lif,
    Mc,
    Png,
    Gif,
}

impl Kind {
    fn format(self) -> Option<Format> {
        match self {
            Self::Rle => Some(Format::Rle),
            Self::Cells => Some(Format::Cells),
            Self::Lif => Some(Format::Life106),
            Self::Mc => Some(Format::Macrocell),
            Self::Png | Self::Gif => None,
        }
    }
}

pub(super) struct Run<'a> {
    pub start: &'a Pattern,
    pub options: &'a Options,
    pub end: &'a Universe,
}

pub(super) struct Output<'a> {
    pub path: &'a Path,
    kind: Kind,
    is_gzipped: bool,
}

impl<'a> Output<'a> {
    pub fn new(path: &'a Path, asked: Option<Kind>) -> Result<Self> {
        let is_gzipped = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"));
        let unpacked = if is_gzipped { path.with_extension("") } else { path.to_owned() };
        let by_ending = unpacked.extension().and_then(|ending| Kind::from_str(ending.to_str()?, true).ok());
        let name = files::shown(path);
        let kind = match (asked, by_ending) {
            // `life --png a.rle b.rle` would draw over a pattern.
            (Some(asked), Some(own)) if asked != own => bail!("the ending of {name} is that of another format"),
            (Some(kind), _) | (_, Some(kind)) => kind,
            _ if files::is_dash(path) => Kind::Rle,
            _ => bail!(
                "cannot tell a format for {name}; end it in .rle, .cells, .lif, .mc, .png or .gif, or give --format"
            ),
        };
        ensure!(
            !(files::is_dash(path) && kind.format().is_none() && io::stdout().is_terminal()),
            "a picture needs a file or a pipe, not a terminal"
        );
        Ok(Self { path, kind, is_gzipped })
    }

    /// Refuses a rule or a torus that the format cannot hold, before a run that may be long.
    pub fn check(&self, start: &Pattern) -> Result<()> {
        let Some(format) = self.kind.format() else { return Ok(()) };
        let mut header = start.clone();
        header.cells = Cells::default();
        format::write(&header, format, &mut io::sink())
            .with_context(|| format!("cannot write {}", files::shown(self.path)))
    }

    pub fn write(&self, run: &Run, stdout: &mut dyn Write) -> Result<()> {
        let mut bytes = Vec::new();
        let omissions =
            self.encode(run, &mut bytes).with_context(|| format!("cannot write {}", files::shown(self.path)))?;
        if files::is_dash(self.path) {
            stdout.write_all(&bytes)?;
        } else if self.is_gzipped {
            files::write_with(self.path, |out| {
                let mut packer = flate2::write::GzEncoder::new(out, flate2::Compression::default());
                packer.write_all(&bytes)?;
                Ok(packer.try_finish()?)
            })?;
        } else {
            files::write(self.path, bytes)?;
        }
        if let Some(format) = self.kind.format().filter(|_| !omissions.is_empty()) {
            terminal::note(format_args!("note: {format} does not keep the {}; RLE does", text::listed(&omissions)));
        }
        Ok(())
    }

    /// Returns what the format leaves out.
    fn encode(&self, run: &Run, out: &mut dyn Write) -> Result<Vec<&'static str>> {
        let end = run.end.pattern()?;
        match self.kind.format() {
            Some(format) => {
                format::write(&end, format, out)?;
                return Ok(format.omissions(&end));
            }
            None if self.kind == Kind::Png => picture::life::write_png(out, &end)?,
            None => terminal::while_waiting("Drawing the run".into(), || {
                picture::life::write_gif(out, run.start, run.options, end.generation - run.start.generation)
            })?,
        }
        Ok(Vec::new())
    }
}

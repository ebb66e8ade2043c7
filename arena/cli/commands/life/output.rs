//! The files that a run writes.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use clap::builder::PossibleValue;
use corelife_life::format::{self, Format};
use corelife_life::{Cells, Options, Pattern, Universe};
use corelife_studio::picture::{self, Look};
use corelife_text as text;

use crate::terminal;
use crate::{files, patterns};

/// A pattern format or a picture, named by its usual ending.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Pattern(Format),
    Png,
    Gif,
}

impl Kind {
    fn format(self) -> Option<Format> {
        if let Self::Pattern(format) = self { Some(format) } else { None }
    }

    fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Pattern(format) => format.endings(),
            Self::Png => &["png"],
            Self::Gif => &["gif"],
        }
    }
}

impl ValueEnum for Kind {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<Kind>> =
            LazyLock::new(|| Format::ALL.iter().copied().map(Kind::Pattern).chain([Kind::Png, Kind::Gif]).collect());
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        self.endings().split_first().map(|(usual, others)| PossibleValue::new(usual).aliases(others))
    }
}

pub(super) struct Run<'a> {
    pub start: &'a Pattern,
    pub options: &'a Options,
    pub end: &'a Universe,
    pub look: &'a Look,
}

pub(super) struct Output<'a> {
    pub path: &'a Path,
    kind: Kind,
    is_gzipped: bool,
    /// Once it is claimed, unless it is standard output.
    file: Option<files::Output>,
}

impl<'a> Output<'a> {
    pub fn new(path: &'a Path, asked: Option<Kind>) -> Result<Self> {
        let (unpacked, is_gzipped) = patterns::without_gz(path);
        let by_ending = unpacked.extension().and_then(|ending| Kind::from_str(ending.to_str()?, true).ok());
        let name = files::shown(path);
        let kind = match (asked, by_ending) {
            // `life --png a.rle b.rle` would draw over a pattern.
            (Some(asked), Some(own)) if asked != own => bail!("the ending of {name} is that of another format"),
            (Some(kind), _) | (_, Some(kind)) => kind,
            _ if files::is_dash(path) => Kind::Pattern(Format::Rle),
            _ => bail!(
                "cannot tell a format for {name}; end it in {}, .png or .gif, or give --format",
                patterns::usual_endings()
            ),
        };
        ensure!(
            !(files::is_dash(path) && kind.format().is_none() && io::stdout().is_terminal()),
            "a picture needs a file or a pipe, not a terminal"
        );
        Ok(Self { path, kind, is_gzipped, file: None })
    }

    pub fn is_picture(&self) -> bool {
        self.kind.format().is_none()
    }

    /// Refuses a path that cannot be written, or a rule or grid that the format cannot hold, before a long run.
    pub fn claim(&mut self, writer: &files::Writer, start: &Pattern, generations: u128) -> Result<()> {
        if !files::is_dash(self.path) {
            let endings = self.kind.endings();
            let ending = endings.iter().find(|ending| files::has_ending(self.path, ending)).unwrap_or(&endings[0]);
            self.file = Some(writer.named(self.path, if self.is_gzipped { "gz" } else { ending })?);
        }
        let Some(format) = self.kind.format() else { return Ok(()) };
        let mut header = start.clone();
        header.cells = Cells::default();
        header.generation = start.generation.wrapping_add(generations);
        format::write(&header, format, &mut io::sink())
            .with_context(|| format!("cannot write {}", files::shown(self.path)))
    }

    pub fn write(&mut self, run: &Run, stdout: &mut dyn Write) -> Result<()> {
        let mut bytes = Vec::new();
        let omissions =
            self.encode(run, &mut bytes).with_context(|| format!("cannot write {}", files::shown(self.path)))?;
        match &mut self.file {
            None => stdout.write_all(&bytes)?,
            Some(file) if self.is_gzipped => file.write_with(|out| {
                let mut packer = flate2::write::GzEncoder::new(out, flate2::Compression::default());
                packer.write_all(&bytes)?;
                Ok(packer.try_finish()?)
            })?,
            Some(file) => file.write_with(|out| Ok(out.write_all(&bytes)?))?,
        }
        if let Some(format) = self.kind.format().filter(|_| !omissions.is_empty()) {
            terminal::note(format_args!("note: {format} does not keep the {}; RLE does", text::listed(&omissions)));
        }
        Ok(())
    }

    /// Returns what the format leaves out.
    fn encode(&self, run: &Run, out: &mut dyn Write) -> Result<Vec<&'static str>> {
        let mut end = run.end.pattern()?;
        if files::is_dash(self.path) {
            // This may reach a terminal, at once or through a pager.
            for words in end.name.iter_mut().chain(&mut end.author).chain(&mut end.comments) {
                *words = text::printable(words);
            }
        }
        match self.kind.format() {
            Some(format) => {
                format::write(&end, format, out)?;
                if let Some(warning) = patterns::golly_warning(format, &end) {
                    terminal::note(format_args!("warning: {warning}"));
                }
                return Ok(patterns::omissions(format, &end));
            }
            None if self.kind == Kind::Png => out.write_all(&picture::life::png(&end, run.look)?)?,
            None => out.write_all(&terminal::while_waiting("Drawing the run".into(), || {
                picture::life::gif(run.start, run.options, end.generation - run.start.generation, run.look)
            })?)?,
        }
        Ok(Vec::new())
    }
}

//! `corelife fmt`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use corelife_assembler::Form;
use corelife_studio::editor::resave;
use corelife_warriors::{Rejected, Source};

use crate::files::{self, Output};
use crate::{roster, terminal};

/// Lay source out in place, keeping its labels and comments
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife fmt warrior.cl
  corelife fmt --boxes - < warrior.cl
  corelife fmt --check *.cl")]
pub(super) struct Fmt {
    /// A file to rewrite, or `-` to read standard input and print the result
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Change nothing; fail if a file is not laid out
    #[arg(long)]
    check: bool,

    /// Convert to rows
    #[arg(long, conflicts_with = "boxes")]
    rows: bool,

    /// Convert to boxes
    #[arg(long)]
    boxes: bool,
}

impl Fmt {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        terminal::try_all(self.files.iter().map(|path| self.lay_out(path, out))).map(drop)
    }

    fn lay_out(&self, path: &Path, out: &mut dyn Write) -> Result<()> {
        let bytes = roster::read_bytes(path)?;
        let source = Source::decode(path, &bytes);
        let form = self.rows.then_some(Form::Rows).or(self.boxes.then_some(Form::Boxes));
        let tidy = match corelife_assembler::format(&source.text, form) {
            Ok(tidy) => tidy,
            Err(error) if error.diagnostics()[0].code == "cannot-format" => {
                terminal::show_diagnostics(&source, error.diagnostics());
                bail!("{} has no errors, but cannot be laid out in this form", source.origin);
            }
            Err(error) => return Err(Rejected { source, diagnostics: error.diagnostics().to_vec() }.into()),
        };
        if self.check {
            let same_lines = tidy.lines().zip(source.text.lines()).take_while(|(new, old)| new == old).count();
            ensure!(
                tidy == source.text,
                "{} is not laid out, from line {}; `corelife fmt` mends it",
                source.origin,
                same_lines + 1
            );
        } else if files::is_dash(path) {
            // An editor may put this in the place of its file.
            resave::in_style_of(&bytes, &tidy).context("cannot lay out standard input")?;
            out.write_all(tidy.as_bytes())?;
        } else if tidy != source.text {
            let tidy =
                resave::in_style_of(&bytes, &tidy).with_context(|| format!("cannot lay out {}", source.origin))?;
            Output::in_place(path, &bytes)?.write(&tidy)?;
        }
        Ok(())
    }
}

//! `corelife asm`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use corelife_assembler::{Form, LocatedDiagnostic};
use serde::Serialize;

use crate::files;
use crate::terminal::{self, AlreadyReported};
use corelife_warriors::text::printable;
use corelife_warriors::{Origin, Rejected};

/// Check warriors, and print their load form: source with every name resolved
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife asm warrior.cl
  corelife asm warrior.cl --boxes -o drawn.cl
  corelife asm warrior.cl --json")]
pub(super) struct Asm {
    /// A path, `-`, or a built-in's name
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Write the load form to this file
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Draw the load form as boxes
    #[arg(long)]
    boxes: bool,

    /// Print a line of JSON for each file, with its diagnostics by line and column
    #[arg(long)]
    json: bool,
}

impl Asm {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        ensure!(
            self.output.is_none() || self.files.len() == 1,
            "-o takes the load form of one file, not of {}",
            self.files.len()
        );
        terminal::try_all(self.files.iter().map(|path| self.assemble(path, out))).map(drop)
    }

    fn assemble(&self, path: &Path, out: &mut dyn Write) -> Result<()> {
        let source = crate::roster::find(path)?;
        if let (Origin::File(path), Some(output)) = (&source.origin, &self.output) {
            ensure!(
                files::is_dash(output) || !files::is_same_file(path, output),
                "-o would replace {} with its load form, which has no labels or comments; name another file, or use `corelife fmt`",
                source.origin
            );
        }
        let assembly = source.assemble();
        let form = if self.boxes { Form::Boxes } else { Form::Rows };
        let load_form = assembly.warrior.as_ref().map(|warrior| warrior.load_form(form));
        if self.json {
            let report = Report {
                file: source.origin.to_string(),
                ok: load_form.is_some(),
                name: assembly.warrior.as_ref().map(|warrior| warrior.name.as_str()),
                load_form: load_form.as_deref(),
                diagnostics: assembly.diagnostics.iter().map(|diagnostic| diagnostic.locate(&source.text)).collect(),
            };
            terminal::write_json(out, &report)?;
            ensure!(report.ok, AlreadyReported);
        }
        let Some(load_form) = load_form else {
            return Err(Rejected { source, diagnostics: assembly.diagnostics }.into());
        };
        if !self.json {
            terminal::show_diagnostics(&source, &assembly.diagnostics);
        }
        match &self.output {
            Some(output) if !files::is_dash(output) => files::write(output, load_form),
            _ if self.json => Ok(()),
            _ => {
                if self.files.len() > 1 {
                    writeln!(out, "; {}", source.origin)?;
                }
                load_form.lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
                Ok(out.flush()?)
            }
        }
    }
}

#[derive(Serialize)]
struct Report<'a> {
    file: String,
    ok: bool,
    name: Option<&'a str>,
    load_form: Option<&'a str>,
    diagnostics: Vec<LocatedDiagnostic>,
}

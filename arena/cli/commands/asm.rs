//! `corelife asm`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use corelife_assembler::{Assembly, Form, LocatedDiagnostic};
use serde::Serialize;

use crate::defines::DefineArgs;
use crate::files::{self, ForceFlag, Writer};
use crate::flags::SettingFlags;
use crate::roster;
use crate::terminal::{self, AlreadyReported};
use corelife_text::printable;
use corelife_warriors::{Origin, Rejected, Source};

/// Check warriors, and print their load form: source with every name resolved
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife asm warrior.cl
  corelife asm warrior.cl --boxes -o drawn.cl
  corelife asm warrior.cl --size 64 -D STEP=7
  corelife asm warrior.cl --json")]
pub(super) struct Asm {
    /// A path, `-`, or a built-in's name
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Write the load form to this file
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    #[command(flatten)]
    force: ForceFlag,

    /// Draw the load form as boxes
    #[arg(long)]
    boxes: bool,

    /// Print a line of JSON for each file, with its diagnostics by line and column
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    defines: DefineArgs,

    #[command(flatten, next_help_heading = "Battle settings, which source can read")]
    settings: SettingFlags,
}

impl Asm {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        ensure!(
            self.output.is_none() || self.files.len() == 1,
            "-o takes the load form of one file, not of {}",
            self.files.len()
        );
        let assemble = |(place, path): (usize, &PathBuf)| {
            let source = roster::find(path)?;
            Ok((source.assemble_for(&self.settings.settings_for(source.preset()), &self.defines.of(place)), source))
        };
        let assembled: Vec<Result<(Assembly, Source)>> = self.files.iter().enumerate().map(assemble).collect();
        // A file that is missing or has a mistake may be the one with the constant.
        let constants = assembled.iter().map(|file| match file {
            Ok((assembly, _)) if assembly.warrior.is_some() => Some(&assembly.constants[..]),
            _ => None,
        });
        if let Some(constants) = constants.collect::<Option<Vec<_>>>() {
            self.defines.check(&constants)?;
        }
        terminal::try_all(
            assembled.into_iter().map(|file| file.and_then(|(assembly, source)| self.report(source, assembly, out))),
        )
        .map(drop)
    }

    fn report(&self, source: Source, assembly: Assembly, out: &mut dyn Write) -> Result<()> {
        if let (Origin::File(path), Some(output)) = (&source.origin, &self.output) {
            ensure!(
                files::is_dash(output) || !files::is_same_file(path, output),
                "-o would replace {} with its load form, which has no labels or comments; name another file, or use `corelife fmt`",
                source.origin
            );
        }
        let form = if self.boxes { Form::Boxes } else { Form::Rows };
        let load_form = assembly.warrior.as_ref().map(|warrior| warrior.load_form(form));
        if self.json {
            let report = AssemblyJson {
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
            Some(output) if !files::is_dash(output) => {
                Writer::new("asm").forced(self.force).write_named(output, "cl", load_form.as_bytes())
            }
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
struct AssemblyJson<'a> {
    file: String,
    ok: bool,
    name: Option<&'a str>,
    load_form: Option<&'a str>,
    diagnostics: Vec<LocatedDiagnostic>,
}

//! Assembling, and what can be told or bred from one warrior.

use std::path::PathBuf;

use corelife_assembler::{Define, Form, Options, Value};
use corelife_league::evolve::{self, Parents};
use corelife_studio::view::palette;
use corelife_text as text;
use corelife_warriors::{Origin, Source};
use pyo3::prelude::*;

use crate::convert::{json, value_error};
use crate::settings::Settings;

/// A warrior, assembled for some settings.
#[pyclass(frozen, module = "_corelife.native")]
pub struct Entrant {
    pub inner: corelife_warriors::Entrant,
    options: Options,
}

/// Owned copies, for work on another thread.
pub fn copies(entrants: &[Py<Entrant>]) -> Vec<corelife_warriors::Entrant> {
    entrants.iter().map(|entrant| entrant.get().inner.clone()).collect()
}

/// `kind` is `built-in`, `file` or `text`, and `name` is the built-in's, the file's, or the default one.
fn source(text: String, kind: &str, name: PathBuf) -> Source {
    let shown = name.to_string_lossy().into_owned();
    let built_in = corelife_warriors::all_built_in_names().find(|known| kind == "built-in" && *known == shown);
    let origin =
        if kind == "file" { Origin::File(name) } else { built_in.map_or(Origin::Draft(shown), Origin::BuiltIn) };
    Source { origin, text }
}

/// The warrior unless it has an error, its diagnostics as JSON, and the same as text.
#[pyfunction]
pub fn assemble(
    py: Python,
    text: String,
    origin: (String, PathBuf),
    defines: Vec<String>,
    settings: &Settings,
) -> PyResult<(Option<Entrant>, String, String)> {
    let defines =
        defines.iter().map(|define| define.parse()).collect::<Result<Vec<Define>, _>>().map_err(value_error)?;
    py.detach(|| match source(text, &origin.0, origin.1).into_entrant_for(&settings.0, &defines) {
        Ok(inner) => Ok((Some(Entrant { inner, options: Options::new(&settings.0) }), String::new(), String::new())),
        Err(rejected) => {
            let (located, rendered) = describe(&rejected.source, &rejected.diagnostics)?;
            Ok((None, located, format!("{rejected}\n{rendered}")))
        }
    })
}

fn describe(source: &Source, diagnostics: &[corelife_assembler::Diagnostic]) -> PyResult<(String, String)> {
    let name = source.origin.to_string();
    let text = &source.text;
    let located: Vec<_> = diagnostics.iter().map(|diagnostic| diagnostic.locate(text)).collect();
    let rendered: Vec<_> = diagnostics.iter().map(|one| one.render(&name, text, false).trim_end().to_owned()).collect();
    Ok((json(&located)?, rendered.join("\n")))
}

#[derive(IntoPyObject)]
enum ConstantValue {
    Number(i64),
    Pair(i64, i64),
}

type Constant = (String, Option<ConstantValue>, Option<(i64, i64)>);
/// The place, the instruction, the letters of its flow, whether it is code, and its labels.
type Cell = ((u16, u16), String, String, bool, Vec<String>);

#[pymethods]
impl Entrant {
    /// Whether it would assemble to the same under these.
    fn suits(&self, settings: &Settings) -> bool {
        self.options == Options::new(&settings.0)
    }

    #[getter]
    fn name(&self) -> &str {
        &self.inner.warrior.name
    }

    #[getter]
    fn shown_name(&self) -> &str {
        self.inner.name()
    }

    #[getter]
    fn preset(&self) -> Option<&str> {
        self.inner.warrior.preset.map(|preset| preset.name)
    }

    #[getter]
    fn author(&self) -> Option<&str> {
        self.inner.warrior.author.as_deref()
    }

    #[getter]
    fn strategy(&self) -> String {
        self.inner.warrior.strategy.join("\n")
    }

    #[getter]
    fn start(&self) -> (u16, u16) {
        let start = self.inner.warrior.program.start();
        (start.x, start.y)
    }

    fn fingerprint(&self) -> String {
        corelife_league::fingerprint(&self.inner.warrior.program)
    }

    fn standalone_source(&self) -> String {
        self.inner.standalone_source()
    }

    fn load_form(&self) -> String {
        self.inner.warrior.load_form(Form::Rows)
    }

    /// As JSON. An entrant keeps only its first, so it is assembled again.
    fn warnings(&self, settings: &Settings) -> PyResult<String> {
        let source = Source { origin: self.inner.origin.clone(), text: self.inner.source.clone() };
        Ok(describe(&source, &source.assemble_for(&settings.0, &self.inner.defines).diagnostics)?.0)
    }

    fn constants(&self) -> Vec<Constant> {
        let value = |value| match value {
            Value::Pair(x, y) => Some(ConstantValue::Pair(x, y)),
            other => other.number().map(ConstantValue::Number),
        };
        let constant = |it: &corelife_assembler::Constant| {
            (it.name.clone(), it.value.and_then(value), it.range.clone().map(|range| range.into_inner()))
        };
        self.inner.constants.iter().map(constant).collect()
    }

    fn cells(&self) -> Vec<Cell> {
        let cell = |(at, cell): (corelife_vm::Point, corelife_vm::Cell)| {
            let flow = cell.flow().directions().map(corelife_vm::Direction::letter).collect();
            let instruction = cell.with_flow(corelife_vm::Flow::NONE).to_string();
            ((at.x, at.y), instruction, flow, cell.is_code(), self.inner.source_map.labels(at).to_vec())
        };
        self.inner.warrior.program.cells().map(cell).collect()
    }

    /// The colours of the ground, code, data, marks, text and lesser text, as in the window.
    #[staticmethod]
    fn palette() -> [String; 6] {
        let shades = &palette::WARRIORS[0];
        [palette::GROUND, shades.territory, palette::RAISED, shades.text, palette::TEXT, palette::MUTED]
            .map(|palette::Rgb([red, green, blue])| format!("#{red:02x}{green:02x}{blue:02x}"))
    }

    fn style(&self, py: Python, settings: &Settings) -> String {
        py.detach(|| evolve::style_of(&self.inner.warrior.program, &settings.0).name())
    }
}

/// The source of a random warrior, of a mutant of one parent, or of a cross of two.
#[pyfunction]
pub fn breed(py: Python, parents: Vec<Py<Entrant>>, name: &str, seed: u64, settings: &Settings) -> PyResult<String> {
    let programs: Vec<_> = parents.iter().map(|parent| &parent.get().inner.warrior.program).collect();
    let (parents, strategy) = match programs[..] {
        [] => (Parents::None, "A random program."),
        [parent] => (Parents::One(parent), "A mutant."),
        [parent, mate, ..] => (Parents::Two(parent, mate), "A cross of two warriors."),
    };
    let child = py.detach(|| evolve::breed_one(parents, &settings.0, seed));
    let child = child.ok_or_else(|| value_error("found no new program that lives when it is alone on the field"))?;
    Ok(evolve::labelled_source(&text::printable(name), strategy, &child))
}

#[pyfunction]
pub fn decode(bytes: &[u8]) -> String {
    corelife_assembler::decode(bytes)
}

#[pyfunction]
pub fn built_in_names() -> Vec<&'static str> {
    corelife_warriors::all_built_in_names().collect()
}

/// The names of the built-ins that are the default opponents for these settings.
#[pyfunction]
pub fn opponent_names(settings: &Settings) -> Vec<String> {
    corelife_warriors::built_ins_for(&settings.0).iter().map(|entrant| entrant.origin.to_string()).collect()
}

#[pyfunction]
pub fn built_in_source(name: &str) -> Option<String> {
    Source::built_in(name).map(|source| source.text)
}

#[pyfunction]
pub fn distinct_names(entrants: Vec<Py<Entrant>>) -> Vec<String> {
    text::distinct_names(entrants.iter().map(|entrant| entrant.get().inner.name()))
}

#[pyfunction]
pub fn closest(word: &str, known: Vec<String>) -> Option<String> {
    corelife_studio::patterns::likely_name(word, &known).map(String::from)
}

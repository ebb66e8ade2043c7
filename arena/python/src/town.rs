//! Schelling's model of segregation.

use corelife_life::segregation::{self, Agent, Census, Fraction, Layout, Relocation, Settings};
use corelife_studio::link::{Link, SharedTown};
use corelife_studio::picture;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::convert::{NOBODY, buffer, value_error};
use crate::interrupt;
use crate::look::Look;

/// A few hundredths of a second.
const MOVES_BETWEEN_CHECKS: u64 = 50_000;

fn fraction(name: &str, text: &str) -> PyResult<Fraction> {
    text.parse().map_err(|error| value_error(format!("{name} cannot be {text}: {error}")))
}

/// All that decides a run, as a dictionary. Fractions are text, which can be exact.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
struct Arguments {
    size: (u16, u16),
    empty: String,
    shares: Vec<String>,
    thresholds: Vec<String>,
    relocate: String,
    torus: bool,
    /// If there is one, it decides the size, the empty part and the shares.
    layout: Option<String>,
    max_moves: Option<u64>,
    seed: u64,
}

impl Arguments {
    fn settings(&self) -> PyResult<Settings> {
        let fractions =
            |name, texts: &[String]| texts.iter().map(|text| fraction(name, text)).collect::<PyResult<Vec<_>>>();
        let unknown_rule = || value_error(format!("relocate must be 'happy' or 'random', not {:?}", self.relocate));
        let mut settings = Settings::default();
        settings.width = self.size.0;
        settings.height = self.size.1;
        settings.empty = fraction("empty", &self.empty)?;
        settings.shares = fractions("a share", &self.shares)?;
        settings.set_thresholds(&fractions("threshold", &self.thresholds)?);
        settings.relocation = Relocation::named(&self.relocate).ok_or_else(unknown_rule)?;
        settings.is_torus = self.torus;
        settings.move_limit = self.max_moves;
        if let Some(text) = &self.layout {
            settings.set_layout(text.parse().map_err(value_error)?);
        }
        Ok(settings)
    }
}

#[pyclass(module = "_corelife.native")]
#[derive(Clone)]
pub struct Town {
    settings: Settings,
    seed: u64,
    town: segregation::Town,
}

impl Town {
    pub fn start(py: Python, settings: Settings, seed: u64) -> PyResult<Self> {
        let town = py.detach(|| segregation::Town::new(&settings, seed)).map_err(value_error)?;
        Ok(Self { settings, seed, town })
    }

    fn agents(&self) -> impl Iterator<Item = Option<Agent>> {
        (0..self.settings.height).flat_map(move |y| (0..self.settings.width).map(move |x| self.town.agent(x, y)))
    }
}

#[pymethods]
impl Town {
    #[new]
    fn new(py: Python, arguments: Arguments) -> PyResult<Self> {
        Self::start(py, arguments.settings()?, arguments.seed)
    }

    /// What makes this town again.
    fn arguments(&self) -> Arguments {
        let texts = |fractions: &[Fraction]| fractions.iter().map(Fraction::to_string).collect();
        let settings = &self.settings;
        Arguments {
            size: self.size(),
            empty: settings.empty.to_string(),
            shares: texts(&settings.shares),
            thresholds: texts(settings.thresholds()),
            relocate: self.relocate().into(),
            torus: settings.is_torus,
            layout: settings.layout.as_ref().map(Layout::to_string),
            max_moves: settings.move_limit,
            seed: self.seed,
        }
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn step(&mut self, py: Python, moves: u64) -> PyResult<()> {
        let goal = self.town.moves().saturating_add(moves);
        let town = &mut self.town;
        while town.moves() < goal && town.stop().is_none() {
            py.detach(|| town.advance(MOVES_BETWEEN_CHECKS.min(goal - town.moves())));
            py.check_signals()?;
        }
        Ok(())
    }

    #[getter]
    fn size(&self) -> (u16, u16) {
        (self.settings.width, self.settings.height)
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.seed
    }

    #[getter]
    fn thresholds(&self) -> Vec<f64> {
        (0..self.settings.shares.len()).map(|group| self.settings.threshold_of(group).to_f64()).collect()
    }

    #[getter]
    fn relocate(&self) -> &'static str {
        self.settings.relocation.name()
    }

    #[getter]
    fn torus(&self) -> bool {
        self.settings.is_torus
    }

    #[getter]
    fn moves(&self) -> u64 {
        self.town.moves()
    }

    #[getter]
    fn examined(&self) -> u64 {
        self.town.examined()
    }

    #[getter]
    fn stopped(&self) -> Option<&'static str> {
        self.town.stop().map(segregation::Stop::name)
    }

    /// The agents, their likeness and the unhappy fraction: of the whole town, and then of each group.
    fn censuses(&self) -> Vec<(u32, f64, f64)> {
        let figures = |census: Census| (census.agents(), census.likeness(), census.unhappy());
        [self.town.census()].into_iter().chain(self.town.groups()).map(figures).collect()
    }

    fn groups<'py>(&self, py: Python<'py>) -> Bound<'py, PyByteArray> {
        buffer(py, self.agents().map(|agent| agent.map_or(NOBODY, |agent| agent.group as u8)))
    }

    fn unhappy<'py>(&self, py: Python<'py>) -> Bound<'py, PyByteArray> {
        buffer(py, self.agents().map(|agent| agent.is_some_and(|agent| !agent.happy).into()))
    }

    fn likeness<'py>(&self, py: Python<'py>) -> Bound<'py, PyByteArray> {
        buffer(py, self.agents().flat_map(|agent| agent.map_or(f64::NAN, |agent| agent.likeness).to_ne_bytes()))
    }

    fn link(&self, site: &str) -> PyResult<String> {
        Link::Town(SharedTown { settings: self.settings.clone(), seed: self.seed }).to_url(site).map_err(value_error)
    }

    fn png(&self, py: Python, look: Look) -> PyResult<Vec<u8>> {
        let settings = self.settings.clone();
        let seed = self.seed;
        let moves = self.town.moves();
        interrupt::in_background(py, None, move |_| {
            picture::segregation::png(&settings, seed, moves, &look.into()).map_err(value_error)
        })
    }

    fn gif(&self, py: Python, look: Look) -> PyResult<Vec<u8>> {
        let settings = self.settings.clone();
        let seed = self.seed;
        interrupt::in_background(py, None, move |_| {
            picture::segregation::gif(&settings, seed, &look.into()).map_err(value_error)
        })
    }
}

//! Schelling's model of segregation.

use corelife_life::segregation::{self, Agent, Census, Fraction, Settings};
use corelife_studio::picture;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::convert::{NOBODY, buffer, value_error};
use crate::interrupt;

/// A few hundredths of a second.
const MOVES_BETWEEN_CHECKS: u64 = 50_000;

fn fraction(name: &str, text: &str) -> PyResult<Fraction> {
    text.parse().map_err(|error| value_error(format!("{name} cannot be {text}: {error}")))
}

#[pyclass(module = "_corelife.native")]
#[derive(Clone)]
pub struct Town {
    settings: Settings,
    seed: u64,
    town: segregation::Town,
}

impl Town {
    fn agents(&self) -> impl Iterator<Item = Option<Agent>> {
        (0..self.settings.height).flat_map(move |y| (0..self.settings.width).map(move |x| self.town.agent(x, y)))
    }
}

#[pymethods]
impl Town {
    /// Fractions come as text, which can be exact.
    #[new]
    fn new(
        py: Python,
        size: (u16, u16),
        empty: &str,
        shares: Vec<String>,
        threshold: &str,
        max_moves: Option<u64>,
        seed: u64,
    ) -> PyResult<Self> {
        let mut settings = Settings::default();
        (settings.width, settings.height) = size;
        settings.empty = fraction("empty", empty)?;
        settings.threshold = fraction("threshold", threshold)?;
        settings.shares = shares.iter().map(|share| fraction("a share", share)).collect::<PyResult<_>>()?;
        settings.move_limit = max_moves;
        let town = py.detach(|| segregation::Town::new(&settings, seed)).map_err(value_error)?;
        Ok(Self { settings, seed, town })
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
    fn threshold(&self) -> f64 {
        self.settings.threshold.to_f64()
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

    fn png(&self, py: Python) -> PyResult<Vec<u8>> {
        let settings = self.settings.clone();
        let seed = self.seed;
        let moves = self.town.moves();
        interrupt::in_background(py, None, move |_| {
            picture::segregation::png_after(&settings, seed, moves).map_err(value_error)
        })
    }

    fn gif(&self, py: Python) -> PyResult<Vec<u8>> {
        let settings = self.settings.clone();
        let seed = self.seed;
        interrupt::in_background(py, None, move |_| picture::segregation::gif(&settings, seed).map_err(value_error))
    }
}

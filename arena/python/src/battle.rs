//! One battle: fought at once, or stepped and looked at.

use std::num::NonZeroUsize;

use corelife_studio::battle::bout::Bout;
use corelife_studio::link::{Link, SharedBattle};
use corelife_studio::{battle::losses, picture};
use corelife_vm::{Colour, Field, Point};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::convert::{NOBODY, buffer, json, value_error};
use crate::entrant::{Entrant, copies};
use crate::interrupt;
use crate::settings::Settings;

/// The origin, the area, the threads, and the tick at which it went out.
type Status = ((u16, u16), u32, u32, Option<u32>);
/// The seed, ticks, instructions, population, winners, points and warriors.
pub type Outcome = (u64, u32, u64, u64, Vec<usize>, Vec<u32>, Vec<Status>);

fn status(status: corelife_vm::Status) -> Status {
    ((status.origin.x, status.origin.y), status.area, status.threads, status.exit.map(|exit| exit.tick))
}

pub fn outcome(outcome: corelife_vm::Outcome) -> Outcome {
    let points = (0..outcome.warriors.len()).map(|warrior| outcome.points(warrior)).collect();
    let corelife_vm::Outcome { seed, ticks, instructions, population, winners, warriors, .. } = outcome;
    (seed, ticks, instructions, population, winners, points, warriors.into_iter().map(status).collect())
}

#[pyfunction]
pub fn fight(py: Python, entrants: Vec<Py<Entrant>>, settings: &Settings, seed: u64) -> PyResult<Outcome> {
    let programs: Vec<_> = entrants.iter().map(|entrant| &entrant.get().inner.warrior.program).collect();
    let mut battle = corelife_vm::Battle::new(&programs, &settings.0, seed).map_err(value_error)?;
    interrupt::advance(py, &mut battle, u32::MAX)?;
    Ok(outcome(battle.run()))
}

#[pyclass(module = "_corelife.native")]
#[derive(Clone)]
pub struct Battle {
    bout: Bout,
    battle: corelife_vm::Battle,
}

impl Battle {
    fn layer<'py>(&self, py: Python<'py>, of: fn(&Field, Point) -> u8) -> Bound<'py, PyByteArray> {
        let field = self.battle.field();
        buffer(py, field.size().points().map(|at| of(field, at)))
    }

    /// Does work that replays the whole battle and cannot be stopped. A copy is fought to its end first, which can be,
    /// so that an endless battle leaves no thread behind.
    fn replayed<T: Send + 'static>(&self, py: Python, work: fn(&Bout) -> PyResult<T>) -> PyResult<T> {
        let Self { bout, mut battle } = self.clone();
        interrupt::batch(py, Some(NonZeroUsize::MIN), None, move |workers| {
            workers.advance(&mut battle, u32::MAX).map_err(value_error)?;
            work(&bout)
        })
    }
}

#[pymethods]
impl Battle {
    #[new]
    fn new(entrants: Vec<Py<Entrant>>, settings: &Settings, seed: u64) -> PyResult<Self> {
        let bout = Bout { entrants: copies(&entrants), settings: settings.0.clone(), seed };
        Ok(Self { battle: bout.start().map_err(value_error)?, bout })
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn step(&mut self, py: Python, ticks: u32) -> PyResult<()> {
        interrupt::advance(py, &mut self.battle, ticks)
    }

    #[getter]
    fn ticks(&self) -> u32 {
        self.battle.ticks()
    }

    #[getter]
    fn instructions(&self) -> u64 {
        self.battle.instructions()
    }

    #[getter]
    fn population(&self) -> u64 {
        self.battle.field().population()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.battle.is_over()
    }

    fn warriors(&self) -> Vec<Status> {
        self.battle.warriors().map(status).collect()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.battle.outcome().map(outcome)
    }

    fn owners<'py>(&self, py: Python<'py>) -> Bound<'py, PyByteArray> {
        self.layer(py, |field, at| field.owner(at).map_or(NOBODY, |owner| owner as u8))
    }

    fn life<'py>(&self, py: Python<'py>) -> Bound<'py, PyByteArray> {
        self.layer(py, |field, at| field.life(at).is_some().into())
    }

    fn life_owners<'py>(&self, py: Python<'py>) -> Bound<'py, PyByteArray> {
        self.layer(py, |field, at| if let Some(Colour::Warrior(owner)) = field.life(at) { owner as u8 } else { NOBODY })
    }

    fn shields<'py>(&self, py: Python<'py>) -> Bound<'py, PyByteArray> {
        self.layer(py, |field, at| field.is_shielded(at).into())
    }

    fn code<'py>(&self, py: Python<'py>) -> Bound<'py, PyByteArray> {
        self.layer(py, |field, at| field.is_code(at).into())
    }

    fn thread_squares(&self) -> Vec<Vec<(u16, u16)>> {
        let squares = |warrior| self.battle.threads(warrior).map(|at| (at.x, at.y)).collect();
        (0..self.bout.entrants.len()).map(squares).collect()
    }

    fn cells(&self) -> Vec<((u16, u16), String)> {
        self.battle.field().cells().map(|(at, cell)| ((at.x, at.y), cell.to_string())).collect()
    }

    fn why(&self, py: Python) -> PyResult<String> {
        self.replayed(py, |bout| json(&losses::explain(bout, 0).map_err(value_error)?))
    }

    fn png(&self, py: Python) -> PyResult<Vec<u8>> {
        py.detach(|| picture::battle::png_of_moment(&self.bout, &self.battle)).map_err(value_error)
    }

    fn gif(&self, py: Python) -> PyResult<Vec<u8>> {
        self.replayed(py, |bout| picture::battle::gif(bout).map_err(value_error))
    }

    fn link(&self, site: &str) -> PyResult<String> {
        let shared = SharedBattle { tick: self.battle.ticks(), ..SharedBattle::of(&self.bout) };
        Link::Battle(shared).to_url(site).map_err(value_error)
    }
}

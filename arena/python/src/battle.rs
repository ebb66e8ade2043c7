//! One battle: fought at once, or stepped and looked at.

use std::num::NonZeroUsize;

use corelife_league::{BattleResult, Job, WarriorResult};
use corelife_studio::battle::bout::Bout;
use corelife_studio::battle::losses::Explainer;
use corelife_studio::link::{Link, SharedBattle};
use corelife_studio::picture;
use corelife_vm::{Colour, Field, Point};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::convert::{NOBODY, buffer, json, value_error};
use crate::entrant::{Entrant, copies};
use crate::interrupt;
use crate::look::Look;
use crate::settings::Settings;

#[pyfunction]
pub fn fight(py: Python, entrants: Vec<Py<Entrant>>, settings: &Settings, seed: u64) -> PyResult<String> {
    let warriors = || entrants.iter().map(|entrant| &entrant.get().inner.warrior);
    let job = Job { programs: warriors().map(|warrior| &warrior.program).collect(), settings: &settings.0, seed };
    let mut battle = job.start().map_err(value_error)?;
    interrupt::advance(py, &mut battle, u32::MAX)?;
    json(&BattleResult::new(&battle.run(), warriors().map(|warrior| warrior.name.as_str())))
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
    fn replayed<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&Bout) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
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

    fn warriors(&self) -> PyResult<String> {
        let so_far = || {
            self.bout
                .full_names()
                .zip(self.battle.warriors())
                .map(|(name, status)| WarriorResult::new(name, status))
                .collect()
        };
        json(&self.battle.outcome().map_or_else(so_far, |outcome| self.bout.result(&outcome).warriors))
    }

    fn outcome(&self) -> PyResult<Option<String>> {
        self.battle.outcome().map(|outcome| json(&self.bout.result(&outcome))).transpose()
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
        self.replayed(py, |bout| json(&Explainer::new(bout).explain(bout.seed).map_err(value_error)?))
    }

    fn png(&self, py: Python, look: Look) -> PyResult<Vec<u8>> {
        py.detach(|| picture::battle::png_of_moment(&self.bout, &self.battle, &look.into())).map_err(value_error)
    }

    fn gif(&self, py: Python, look: Look) -> PyResult<Vec<u8>> {
        self.replayed(py, |bout| picture::battle::gif(bout, 0..=u32::MAX, &look.into()).map_err(value_error))
    }

    fn link(&self, site: &str) -> PyResult<String> {
        let shared = SharedBattle { tick: self.battle.ticks(), ..SharedBattle::of(&self.bout) };
        Link::Battle(shared).to_url(site).map_err(value_error)
    }
}

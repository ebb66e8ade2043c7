//! Life patterns: reading, writing and running them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::pin::pin;
use std::sync::LazyLock;
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use corelife_life::census::{ObjectCount, Search};
use corelife_life::format::{self, Format, ReadOptions, Warning};
use corelife_life::{Analyser, Bounds, EngineKind, LifeError, Options, Space, Universe};
use corelife_studio::link::Link;
use corelife_studio::{patterns, picture};
use corelife_text as text;
use pyo3::exceptions::{PyMemoryError, PyOverflowError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::convert::{buffer, value_error};
use crate::interrupt::{self, Control, Progress};
use crate::look::Look;

/// A run that has been interrupted ends with its present leap, so leaps stop growing at about this.
const LONGEST_LEAP: Duration = Duration::from_secs(2);

fn life_error(error: LifeError) -> PyErr {
    match error {
        LifeError::OutOfMemory { .. } => PyMemoryError::new_err(error.to_string()),
        LifeError::CoordinateOverflow | LifeError::GenerationOverflow => PyOverflowError::new_err(error.to_string()),
        _ => value_error(error),
    }
}

/// The engine, the memory limit and the threads.
#[derive(FromPyObject)]
struct RunOptions(Option<String>, Option<usize>, Option<usize>);

impl RunOptions {
    fn checked(self) -> PyResult<Options> {
        let engine = |name: String| {
            let known = EngineKind::ALL.iter().copied().find(|engine| engine.name().eq_ignore_ascii_case(&name));
            let names = || text::listed(&Vec::from_iter(EngineKind::ALL.iter().map(|engine| engine.name())));
            known.ok_or_else(|| value_error(format!("no engine is called {name:?}; there are {}", names())))
        };
        let mut options = Options::default();
        options.engine = self.0.map(engine).transpose()?;
        options.threads = self.2;
        options.memory_limit = self.1.unwrap_or(options.memory_limit);
        Ok(options)
    }
}

/// Runs in leaps that double, since an engine cannot be stopped within one, and gains from long ones.
fn run(start: &corelife_life::Pattern, options: &Options, generations: u128, control: &Control) -> PyResult<Pattern> {
    start.generation.checked_add(generations).ok_or(LifeError::GenerationOverflow).map_err(life_error)?;
    let mut universe = Universe::new(start, options).map_err(life_error)?;
    let mut left = generations;
    let mut leap = 64_u128;
    while left > 0 && !control.is_cancelled() {
        let began = Instant::now();
        universe.advance(leap.min(left)).map_err(life_error)?;
        left -= leap.min(left);
        // HashLife may take as long over a leap of any length.
        if began.elapsed() < LONGEST_LEAP / 2 || universe.engine() == EngineKind::HashLife {
            leap = leap.saturating_mul(2);
        }
    }
    universe.pattern().map(Pattern).map_err(life_error)
}

fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// Does work that pauses. Nobody waits for the result of work that is cancelled.
fn until_cancelled<T>(work: impl Future<Output = Result<T, LifeError>>, control: &Control) -> PyResult<T> {
    let mut work = pin!(work);
    while !control.is_cancelled() {
        if let Poll::Ready(done) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return done.map_err(life_error);
        }
    }
    Err(value_error("it was interrupted"))
}

fn object(object: &ObjectCount) -> Object {
    (object.apgcode.clone(), object.name, object.count)
}

/// Its apgcode, name and count.
type Object = (String, Option<&'static str>, u64);
/// Its ending, when it settled, the generation and the population at that ending, and its objects.
type Census = (&'static str, Option<u128>, u128, u128, Vec<Object>);
/// The objects with their seeds, the seeds of the longest-lived soups with their lives, and then the count and first
/// seeds of the soups that grew and of those that did not settle.
type Findings = (Vec<(Object, u64)>, Vec<(u64, u128)>, [(u64, Vec<u64>); 2]);
/// Its kind, period, displacement and first generation.
type Fate = (&'static str, u128, (i64, i64), u128);
/// The left, top, right and bottom, all included.
type Edges = (i64, i64, i64, i64);

#[pyclass(frozen, module = "_corelife.native")]
pub struct Pattern(pub corelife_life::Pattern);

impl Pattern {
    /// Refuses cells that do not fit their grid, and wraps those past an edge of a torus, so that an array has them all.
    pub fn fitted(pattern: corelife_life::Pattern) -> PyResult<Self> {
        let is_inside =
            |it: Bounds| pattern.space.contains(it.left, it.top) && pattern.space.contains(it.right, it.bottom);
        if pattern.cells.bounds().is_none_or(is_inside) {
            return Ok(Self(pattern));
        }
        Universe::new(&pattern, &Options::default()).and_then(|wrapped| wrapped.pattern()).map(Self).map_err(life_error)
    }

    fn with_cells(&self, cells: corelife_life::Cells) -> PyResult<Self> {
        let mut pattern = self.0.clone();
        pattern.cells = cells;
        Self::fitted(pattern)
    }
}

#[pymethods]
impl Pattern {
    #[new]
    fn new() -> Self {
        Self(corelife_life::Pattern::default())
    }

    /// Also gives the warnings. A rule or a grid that is about to be replaced need not be one that can be run.
    #[staticmethod]
    fn read(
        py: Python,
        bytes: &[u8],
        path: Option<PathBuf>,
        any_rule: bool,
        any_grid: bool,
        index: usize,
    ) -> PyResult<(Self, Vec<String>)> {
        let mut options = ReadOptions::default();
        options.any_rule = any_rule;
        options.any_grid = any_grid;
        options.index = index;
        let place = path.as_deref().map(|path| text::shown(path) + ": ").unwrap_or_default();
        let reading = py.detach(|| format::read_with(bytes, &options));
        let reading = reading.map_err(|error| value_error(format!("{place}{error}")))?;
        let advice = |warning: &Warning| {
            if matches!(warning, Warning::SeveralPatterns(_)) { "; index=1 reads the second" } else { "" }
        };
        let warnings = reading.warnings.iter().map(|warning| format!("{place}{warning}{}", advice(warning))).collect();
        let pattern =
            if let Some(path) = path { patterns::named_after(&path, reading.pattern) } else { reading.pattern };
        Ok((Self(pattern), warnings))
    }

    #[staticmethod]
    fn classic(name: &str) -> PyResult<Option<Self>> {
        if format::is_apgcode(name) {
            return format::read(name.as_bytes())
                .map(|pattern| Some(Self(pattern)))
                .map_err(|error| value_error(error.message()));
        }
        Ok(patterns::classic(name).map(Self))
    }

    /// Under another rule or on another grid, as `corelife life` takes them.
    fn placed(&self, rule: Option<&str>, size: Option<(u32, u32)>) -> PyResult<Self> {
        let mut pattern = self.0.clone();
        let (rule, suffix) =
            rule.map(format::parse_rule).transpose().map_err(value_error)?.unwrap_or((pattern.rule, None));
        let torus = size.map(|(width, height)| Space::torus(width, height));
        if let Some((torus, suffix)) = torus.zip(suffix).filter(|(torus, suffix)| torus != suffix) {
            return Err(value_error(format!("size asks for {torus}, but rule for {suffix}")));
        }
        pattern.rule = rule;
        if let Some(space) = torus.or(suffix).filter(|&space| space != pattern.space) {
            pattern.cells = patterns::moved_onto(&pattern.cells, space).map_err(life_error)?;
            pattern.space = space;
        }
        Self::fitted(pattern)
    }

    fn with_soup(&self, py: Python, width: u32, height: u32, density: f64, seed: u64) -> PyResult<Self> {
        let mut soup = self.with_cells(py.detach(|| patterns::soup(width, height, density, seed)))?;
        soup.0.comments.push(format!("From a soup of {width}x{height}, with density {density} and seed {seed}."));
        Ok(soup)
    }

    /// `points` has X and Y as `int64`, for each live cell.
    fn with_points(&self, py: Python, points: &[u8]) -> PyResult<Self> {
        let pairs = points.as_chunks().0.as_chunks().0;
        let points = || pairs.iter().map(|&[x, y]| (i64::from_ne_bytes(x), i64::from_ne_bytes(y)));
        if !points().all(|(x, y)| Bounds::EVERYWHERE.contains(x, y)) {
            return Err(life_error(LifeError::CoordinateOverflow));
        }
        self.with_cells(py.detach(|| points().collect()))
    }

    /// The same form as [`Self::with_points`] takes, in reading order.
    fn points<'py>(&self, py: Python<'py>) -> Bound<'py, PyByteArray> {
        buffer(py, self.0.cells.iter().flat_map(|(x, y)| [x, y]).flat_map(i64::to_ne_bytes))
    }

    /// A byte for each square of a window that lies within the coordinates that can be held.
    fn grid<'py>(&self, py: Python<'py>, edges: Edges) -> PyResult<Bound<'py, PyByteArray>> {
        let (left, top, right, bottom) = edges;
        let window = Bounds { left, top, right, bottom };
        PyByteArray::new_with(py, (window.width() * window.height()) as usize, |squares| {
            let index = |x: i64, y: i64| (y.abs_diff(top) * window.width() + x.abs_diff(left)) as usize;
            self.0.cells.for_each_occupied(window, 0, |x, y| squares[index(x, y)] = 1);
            Ok(())
        })
    }

    #[getter]
    fn name(&self) -> Option<&str> {
        self.0.name.as_deref()
    }

    #[getter]
    fn comments(&self) -> Vec<String> {
        self.0.comments.clone()
    }

    #[getter]
    fn rule(&self) -> String {
        self.0.rule_text()
    }

    #[getter]
    fn size(&self) -> (u32, u32) {
        (self.0.space.width, self.0.space.height)
    }

    #[getter]
    fn top_left(&self) -> (i64, i64) {
        self.0.space.top_left()
    }

    #[getter]
    fn generation(&self) -> u128 {
        self.0.generation
    }

    #[getter]
    fn population(&self) -> u128 {
        self.0.cells.population()
    }

    #[getter]
    fn edges(&self) -> Option<Edges> {
        self.0.cells.bounds().map(|bounds| (bounds.left, bounds.top, bounds.right, bounds.bottom))
    }

    fn has_same_cells(&self, other: &Self) -> bool {
        self.0.cells == other.0.cells
    }

    fn hash_of_cells(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.cells.hash(&mut hasher);
        hasher.finish()
    }

    fn advance(&self, py: Python, generations: u128, options: RunOptions) -> PyResult<Self> {
        let start = self.0.clone();
        let options = options.checked()?;
        interrupt::in_background(py, None, move |control| run(&start, &options, generations, control))
    }

    fn analyse(&self, py: Python, within: u128, options: RunOptions) -> PyResult<Option<Fate>> {
        let start = self.0.clone();
        let options = options.checked()?;
        interrupt::in_background(py, None, move |control| {
            let mut analyser = Analyser::new(&start, &options).pausing_every(LONGEST_LEAP / 4, now);
            let fate = until_cancelled(analyser.fate(within), control)?;
            Ok(fate.map(|it| (it.kind.name(), it.period, it.displacement, it.from_generation)))
        })
    }

    fn census(&self, py: Python, within: u128, options: RunOptions) -> PyResult<Census> {
        let start = self.0.clone();
        let options = options.checked()?;
        interrupt::in_background(py, None, move |control| {
            let mut analyser = Analyser::new(&start, &options).pausing_every(LONGEST_LEAP / 4, now);
            let census = until_cancelled(analyser.census(within), control)?;
            let objects = census.objects.iter().map(object).collect();
            Ok((census.ending.name(), census.settled_at(), census.generation, census.population, objects))
        })
    }

    /// Searches soups under this pattern's rule and on its grid. `soup` is their width, height and density.
    #[allow(clippy::too_many_arguments, reason = "each is a keyword in Python")]
    fn search(
        &self,
        py: Python,
        soups: u64,
        seed: u64,
        soup: (u32, u32, f64),
        within: u128,
        options: RunOptions,
        progress: Progress,
    ) -> PyResult<Findings> {
        let options = options.checked()?;
        let mut search = Search::new(soups, seed);
        search.size = (soup.0, soup.1);
        search.density = soup.2;
        search.rule = self.0.rule;
        search.space = self.0.space;
        search.within = within;
        interrupt::in_background(py, progress, move |control| {
            let report = |soups| {
                control.count(soups);
                if control.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            let found = search.run(&options, &report).map_err(life_error)?;
            let objects = found.objects.iter().map(|find| (object(&find.object), find.seed)).collect();
            let lives = found.longest_lived.iter().map(|soup| (soup.seed, soup.settled_at)).collect();
            Ok((objects, lives, [found.growing, found.unsettled].map(|soups| (soups.count, soups.seeds))))
        })
    }

    /// The text in the format with this ending, and what a user should hear about that format.
    fn write(&self, py: Python, ending: &str) -> PyResult<(String, Vec<String>)> {
        let unknown = || value_error(format!("no format ends in {ending:?}; there are {}", patterns::usual_endings()));
        let format = Format::from_ending(ending).ok_or_else(unknown)?;
        let mut bytes = Vec::new();
        py.detach(|| format::write(&self.0, format, &mut bytes)).map_err(value_error)?;
        let omissions = patterns::omissions(format, &self.0);
        let note = (!omissions.is_empty()).then(|| format!("{format} does not keep the {}", text::listed(&omissions)));
        Ok((String::from_utf8(bytes)?, note.into_iter().chain(patterns::golly_warning(format, &self.0)).collect()))
    }

    fn png(&self, py: Python, look: Look) -> PyResult<Vec<u8>> {
        py.detach(|| picture::life::png(&self.0, &look.into())).map_err(value_error)
    }

    fn gif(&self, py: Python, generations: u128, look: Look) -> PyResult<Vec<u8>> {
        let start = self.0.clone();
        let options = Options::default();
        interrupt::in_background(py, None, move |control| {
            // Drawing cannot be stopped, so a run that can shows first that there is an end.
            run(&start, &options, generations, control)?;
            if control.is_cancelled() {
                return Ok(Vec::new());
            }
            picture::life::gif(&start, &options, generations, &look.into()).map_err(value_error)
        })
    }

    fn link(&self, site: &str) -> PyResult<String> {
        Link::Pattern(self.0.clone()).to_url(site).map_err(value_error)
    }
}

#[pyfunction]
pub fn classic_names() -> Vec<String> {
    patterns::classics().into_iter().map(|entry| entry.name).collect()
}

//! A battle: loading, the ways to run it, and the end of a tick.

mod fast;
mod plain;
mod queue;

use std::borrow::Borrow;

use crate::dice::Dice;
use crate::field::LifeStep;
use crate::layout::Layout;
use crate::reach::Reach;
use crate::referee::{Referee, Strength};
use crate::torus::Place;
use crate::totals::Counter;
use crate::world::World;
use crate::{
    Event, Exit, Field, Observer, Outcome, Point, Program, Rewrite, Settings, SetupError, Status, Totals, load, outcome,
};
use queue::Queue;

/// A warrior in a battle.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Contender {
    origin: Point,
    threads: Vec<Place>,
    exit: Option<Exit>,
}

impl Contender {
    #[inline(always)]
    fn strength(&self, warrior: usize, referee: &Referee) -> Strength {
        Strength { area: referee.areas.of(warrior), threads: self.threads.len() as u32 }
    }
}

/// The interpreter is compiled once for all observers, and builds no events for `()`.
type Watcher<'a, 'o> = Option<&'a mut (dyn Observer + 'o)>;

fn watcher<'a, 'o>(observer: &'a mut (impl Observer + 'o)) -> Watcher<'a, 'o> {
    if observer.is_watching() { Some(observer) } else { None }
}

fn report(observer: &mut Watcher, event: impl FnOnce() -> Event) {
    if let Some(observer) = observer {
        observer.observe(event());
    }
}

/// The thread that runs next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Cursor {
    /// How many warriors have had their turn in this tick.
    turn: usize,
    warrior: usize,
    thread: usize,
}

/// A battle in progress. The same programs, settings and seed always give the same one.
///
/// It can be run to its end, stepped by tick or by instruction, and cloned at any moment.
///
/// ```
/// # use corelife_vm::*;
/// # let operands = [0, 1].map(|x| Operand::new(Outer::Relative, Inner::Direct, x, 0));
/// # let cell = Cell::new(Mnemonic::Move, &operands, Flow::NONE.with(Direction::East))?;
/// # let imp = Program::new([(Point::new(0, 0), cell)], Point::new(0, 0))?;
/// let mut battle = Battle::new(&[&imp, &imp], &Settings::default(), 7)?;
/// battle.step_tick(&mut ());
///
/// let thread = battle.threads(0).next().unwrap();
/// assert_eq!(battle.field().owner(thread), Some(0));
/// assert_eq!(battle.field().cell(thread).to_string(), "move ^(0,0) ^(1,0) -> E");
///
/// let mut copy = battle.clone();
/// assert_eq!(copy.run(), battle.run());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Battle {
    settings: Settings,
    seed: u64,
    world: World,
    contenders: Vec<Contender>,
    queue: Queue,
    cursor: Cursor,
    ticks: u32,
    instructions: u64,
    over: bool,
    cache: fast::Cache,
}

impl Battle {
    /// Loads one to eight programs. They are numbered from 0, in this order.
    ///
    /// # Errors
    /// Those of [`Settings::check`], and a program with too many cells. On a crowded field, such as eight warriors on 50 × 50, some seeds also give
    /// [`SetupError::NoRoom`], and others do not.
    pub fn new(programs: &[impl Borrow<Program>], settings: &Settings, seed: u64) -> Result<Self, SetupError> {
        Self::load(&programs.iter().map(Borrow::borrow).collect::<Vec<_>>(), settings, seed, None)
    }

    /// Becomes the battle that [`new`](Self::new) gives, and keeps its memory for that. In a long run of short battles
    /// this is up to a tenth quicker. After an error it is as it was.
    pub fn reload(&mut self, programs: &[&Program], settings: &Settings, seed: u64) -> Result<(), SetupError> {
        let has_same_shape = self.settings.size == settings.size
            && self.settings.thread_limit == settings.thread_limit
            && self.contenders.len() == programs.len();
        *self = Self::load(programs, settings, seed, has_same_shape.then_some(self))?;
        Ok(())
    }

    /// `spare` gives up its largest buffers, once nothing can fail.
    fn load(
        programs: &[&Program],
        settings: &Settings,
        seed: u64,
        spare: Option<&mut Self>,
    ) -> Result<Self, SetupError> {
        settings.check(programs.len())?;
        load::check_cells(programs, settings.cell_limit)?;
        let size = settings.size;
        let mut dice = Dice::new(seed);
        let origins = if settings.origins.is_empty() {
            load::draw_origins(programs.len(), size, &mut dice)?
        } else {
            settings.origins.clone()
        };
        let (mut field, cache) = match spare {
            Some(spare) => (spare.world.field.take_blank(programs.len()), spare.cache.take_empty()),
            None => (Field::new(size, programs.len()), fast::Cache::default()),
        };
        let reach = Reach::of(settings);
        load::lay_programs(&mut field, programs, &origins, reach);
        let contender = |(program, &origin): (&&Program, &Point)| Contender {
            origin,
            threads: vec![field.place(size.add(origin, program.start()))],
            exit: None,
        };
        let contenders = programs.iter().zip(&origins).map(contender).collect();
        if settings.life {
            (0..settings.wild_patterns).for_each(|_| load::sow_wild_pattern(&mut field, &origins, &mut dice));
        }
        let mut battle = Self {
            settings: settings.clone(),
            seed,
            world: World::new(field, Referee::new(dice, programs.len(), reach), &origins, settings.life),
            contenders,
            queue: Queue::new(size, settings.thread_limit),
            cursor: Cursor::default(),
            ticks: 0,
            instructions: 0,
            over: false,
            cache,
        };
        battle.begin_tick();
        Ok(battle)
    }

    /// Counts each warrior's [`Totals`] from now on, which makes the battle up to twice as slow. Asking again changes
    /// nothing.
    ///
    /// ```
    /// # use corelife_vm::*;
    /// # let operands = [0, 1].map(|x| Operand::new(Outer::Relative, Inner::Direct, x, 0));
    /// # let cell = Cell::new(Mnemonic::Move, &operands, Flow::NONE.with(Direction::East))?;
    /// # let imp = Program::new([(Point::new(0, 0), cell)], Point::new(0, 0))?;
    /// let mut battle = Battle::new(&[imp], &Settings::default(), 7)?;
    /// battle.keep_totals();
    /// battle.run_ticks(5);
    /// assert_eq!(battle.totals().unwrap()[0].squares_written, 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn keep_totals(&mut self) {
        if self.world.referee.counter.is_none() {
            let threads = self.warriors().map(|status| status.threads);
            self.world.referee.counter = Some(Counter::new(Layout(self.settings.size), threads).into());
            // The remembered lists have not counted their forks.
            self.cache = self.cache.take_empty();
        }
    }

    /// What each warrior has done so far, if [`keep_totals`](Self::keep_totals) was called.
    pub fn totals(&self) -> Option<Vec<Totals>> {
        let counter = self.world.referee.counter.as_ref()?;
        Some((0..self.contenders.len()).map(|warrior| counter.totals(warrior)).collect())
    }

    /// Keeps each [`Rewrite`] from now on, until it is [taken](Self::take_rewrites). That follows what becomes of the
    /// warriors' code many times as fast as an [`Observer`] can.
    pub fn keep_rewrites(&mut self) {
        self.world.referee.rewrites.get_or_insert_default();
    }

    /// The rewrites since the last call, in order, but that the births of one generation come in any.
    pub fn take_rewrites(&mut self) -> impl Iterator<Item = Rewrite> {
        let World { field, referee, .. } = &mut self.world;
        referee.rewrites.iter_mut().flat_map(|rewrites| rewrites.drain(..)).map(|rewrite| rewrite.on(field))
    }

    /// Fights to the end, as fast as possible.
    pub fn run(&mut self) -> Outcome {
        self.run_ticks(u32::MAX);
        self.final_outcome()
    }

    /// Completes `ticks` more ticks as fast as possible, or fewer if the battle ends first. A tick that has begun
    /// counts as one. The battle is then the same as after that many calls of [`step_tick`](Self::step_tick).
    ///
    /// ```
    /// # use corelife_vm::*;
    /// # let operands = [0, 1].map(|x| Operand::new(Outer::Relative, Inner::Direct, x, 0));
    /// # let cell = Cell::new(Mnemonic::Move, &operands, Flow::NONE.with(Direction::East))?;
    /// # let imp = Program::new([(Point::new(0, 0), cell)], Point::new(0, 0))?;
    /// let mut battle = Battle::new(&[imp], &Settings::default(), 7)?;
    /// let whole = battle.clone().run();
    /// while !battle.is_over() {
    ///     battle.run_ticks(100); // then draw a frame, or check for a cancel
    /// }
    /// assert_eq!(battle.outcome(), Some(whole));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run_ticks(&mut self, ticks: u32) {
        let last_tick = self.ticks.saturating_add(ticks).min(self.settings.tick_limit);
        if ticks > 0 && self.is_mid_tick() {
            self.step_tick(&mut ());
        }
        self.run_fast(last_tick);
    }

    /// Fights to the end, reporting every event.
    pub fn run_observed(&mut self, observer: &mut impl Observer) -> Outcome {
        while !self.over {
            self.step_tick(observer);
        }
        self.final_outcome()
    }

    /// Fights to the end with the plain interpreter and square-by-square Life. The result is that of
    /// [`run`](Self::run), which is checked and timed against this.
    pub fn run_plainly(&mut self) -> Outcome {
        while !self.over {
            self.step(LifeStep::SquareBySquare, None);
        }
        self.final_outcome()
    }

    /// Runs the rest of the present tick. Does nothing once the battle is over.
    pub fn step_tick(&mut self, observer: &mut impl Observer) {
        let ticks = self.ticks;
        while !self.over && self.ticks == ticks {
            self.step(LifeStep::Planes, watcher(observer));
        }
    }

    /// Runs one instruction, and if it is the last of its tick, the end of the tick too: Life, and who is out.
    /// Does nothing once the battle is over.
    pub fn step_instruction(&mut self, observer: &mut impl Observer) {
        if !self.over {
            self.step(LifeStep::Planes, watcher(observer));
        }
    }

    fn begin_tick(&mut self) {
        for (warrior, contender) in self.contenders.iter().enumerate() {
            self.world.referee.strengths[warrior] = contender.strength(warrior, &self.world.referee);
        }
        self.cursor = self.first_turn_from(0).unwrap_or_default();
    }

    fn first_turn_from(&self, turn: usize) -> Option<Cursor> {
        let warriors = self.contenders.len();
        let first = self.ticks as usize % warriors;
        let wrapped = |warrior: usize| if warrior >= warriors { warrior - warriors } else { warrior };
        (turn..warriors)
            .map(|turn| Cursor { turn, warrior: wrapped(first + turn), thread: 0 })
            .find(|cursor| self.contenders[cursor.warrior].exit.is_none())
    }

    fn end_tick(&mut self, life_step: LifeStep, mut observer: Watcher) {
        self.ticks += 1;
        if self.settings.life && self.ticks.is_multiple_of(self.settings.life_period.into()) {
            report(&mut observer, || Event::Generation { tick: self.ticks });
            self.world.field.run_generation(&mut self.world.referee, life_step, observer.as_deref_mut());
        }
        self.judge_tick(observer);
    }

    /// The last part of a tick: who is out, and whether the battle is over.
    fn judge_tick(&mut self, mut observer: Watcher) {
        for (warrior, contender) in self.contenders.iter_mut().enumerate() {
            let strength = contender.strength(warrior, &self.world.referee);
            if contender.exit.is_none() && strength.is_out() {
                let exit = Exit { tick: self.ticks, threads: strength.threads, area: strength.area };
                contender.threads.clear();
                contender.exit = Some(exit);
                report(&mut observer, || Event::Out { warrior, exit });
            }
        }
        let survivors = self.contenders.iter().filter(|contender| contender.exit.is_none()).count();
        self.over = survivors < self.contenders.len().min(2) || self.ticks == self.settings.tick_limit;
        self.begin_tick();
    }

    /// The settings that it was loaded with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The seed that it was loaded with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The field as it is now.
    pub fn field(&self) -> &Field {
        &self.world.field
    }

    /// How many ticks are complete.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// How many instructions have run. No two moments of a battle have the same count.
    pub fn instructions(&self) -> u64 {
        self.instructions
    }

    /// Whether some of a tick's instructions have run, and others have not.
    pub fn is_mid_tick(&self) -> bool {
        !self.over && self.first_turn_from(0) != Some(self.cursor)
    }

    /// Whether the battle has ended.
    pub fn is_over(&self) -> bool {
        self.over
    }

    /// The warrior and square of the thread that runs next, unless the battle is over.
    pub fn next_thread(&self) -> Option<(usize, Point)> {
        let Cursor { warrior, thread, .. } = self.cursor;
        (!self.over).then(|| (warrior, self.contenders[warrior].threads[thread].point()))
    }

    /// Where a warrior's threads stand, in the order in which they will run. In the middle of its turn, those that
    /// have yet to run come first, and then the successors of those that have.
    ///
    /// # Panics
    /// If there is no warrior with this number.
    pub fn threads(&self, warrior: usize) -> impl Iterator<Item = Point> {
        self.thread_lists(warrior).into_iter().flatten().map(|at| at.point())
    }

    /// A warrior's threads that have yet to run, and the successors of those that have.
    fn thread_lists(&self, warrior: usize) -> [&[Place]; 2] {
        let threads = &self.contenders[warrior].threads;
        if warrior == self.cursor.warrior {
            [&threads[self.cursor.thread..], self.queue.threads()]
        } else {
            [threads, &[]]
        }
    }

    /// How each warrior stands now.
    pub fn warriors(&self) -> impl ExactSizeIterator<Item = Status> {
        self.contenders.iter().enumerate().map(|(warrior, contender)| Status {
            origin: contender.origin,
            area: self.world.referee.areas.of(warrior),
            threads: self.thread_lists(warrior).iter().map(|list| list.len() as u32).sum(),
            exit: contender.exit,
        })
    }

    /// The result, once the battle is over.
    pub fn outcome(&self) -> Option<Outcome> {
        self.over.then(|| self.final_outcome())
    }

    fn final_outcome(&self) -> Outcome {
        let warriors: Vec<Status> = self.warriors().collect();
        Outcome {
            seed: self.seed,
            ticks: self.ticks,
            instructions: self.instructions,
            population: self.world.field.population(),
            winners: outcome::winners(&warriors, self.ticks),
            warriors,
        }
    }
}

//! A battle at one moment, with what the debugger remembers of each square's past and each thread's path.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use corelife_vm::{
    Battle, BirthEffect, Cell, Colour, Event, Fate, Mnemonic, Observer, PLOT_SIDE, Point, Size, Target, WriteKind,
    WriteOutcome,
};

use super::change::{Author, Change, Lineage};
use super::damage::{Dependence, Harm, Influence, Interference, Outline};
use super::lifetimes::{Lifetimes, NEVER};
use super::past::{Overwrite, Past};

/// How a thread came to be where it is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Path {
    pub came_from: Option<Point>,
    /// What turned it from the way that its source lays down.
    pub diversion: Option<Rc<Influence>>,
    /// The tick until which it would have lasted if it had been left alone.
    pub due: u32,
}

/// An instruction that left no successor, with its square as the thread found it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct End {
    pub at: Point,
    pub tick: u32,
    /// The battle's count of instructions just before it.
    pub position: u64,
    pub past: Past,
    pub path: Path,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Threads {
    /// One for each thread, in the order in which they will run.
    paths: VecDeque<Path>,
    lifetimes: Arc<Lifetimes>,
    pub last_end: Option<Rc<End>>,
    /// Of the ends on which something had been spoiled or interfered with, that of the thread that was due to last
    /// longest. Of equals it is the latest.
    pub costliest_end: Option<Rc<End>>,
}

/// Checkpoints share the rows that did not change between them.
#[derive(Clone, Debug, PartialEq)]
struct Pasts(Vec<Rc<Vec<Past>>>);

impl Pasts {
    #[inline]
    fn at(&self, at: Point) -> &Past {
        &self.0[usize::from(at.y)][usize::from(at.x)]
    }

    #[inline(always)]
    fn at_mut(&mut self, at: Point) -> &mut Past {
        &mut Rc::make_mut(&mut self.0[usize::from(at.y)])[usize::from(at.x)]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    battle: Battle,
    pasts: Pasts,
    threads: Vec<Threads>,
}

impl Moment {
    /// The memory that a moment can take for each square: its past, the VM's 16 bytes, and Life and the queue.
    /// Records of damage, which moments share, come on top.
    pub const BYTES_PER_SQUARE: usize = size_of::<Past>() + 20;

    /// The start of a battle that has just been loaded. `lifetimes` has those of each warrior.
    pub fn new(battle: Battle, lifetimes: &[Arc<Lifetimes>]) -> Self {
        let size = battle.field().size();
        let untouched = Rc::new(vec![Past::default(); size.width.into()]);
        let mut pasts = Pasts(vec![untouched; size.height.into()]);
        for (warrior, status) in (0..).zip(battle.warriors()) {
            for place in Size::new(PLOT_SIDE, PLOT_SIDE).points() {
                let at = size.fold((status.origin.x + place.x).into(), (status.origin.y + place.y).into());
                *pasts.at_mut(at) = Past::loaded(Lineage { warrior, place }, Outline::of(&battle.field().cell(at)));
            }
        }
        let first = |lifetimes: &Arc<Lifetimes>| Threads {
            paths: [Path { due: NEVER, ..Path::default() }].into(),
            lifetimes: Arc::clone(lifetimes),
            ..Threads::default()
        };
        let threads = lifetimes.iter().map(first).collect();
        Self { battle, pasts, threads }
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    pub fn past(&self, at: Point) -> &Past {
        self.pasts.at(at)
    }

    pub(super) fn threads(&self, warrior: usize) -> &Threads {
        &self.threads[warrior]
    }

    /// Runs one instruction, and passes its events on.
    pub fn step(&mut self, observe: impl FnMut(&Event)) {
        let Self { battle, pasts, threads } = self;
        let Some((warrior, at)) = battle.next_thread() else { return };
        let mut instruction = Instruction::begin(battle, warrior, at, pasts, &mut threads[warrior]);
        battle.step_instruction(&mut Recorder { instruction: &mut instruction, observe });
    }
}

/// It is no closure so that it can insist on being inlined. That and the other hints here save a tenth of a replay.
struct Recorder<'a, 'b, F> {
    instruction: &'a mut Instruction<'b>,
    observe: F,
}

impl<F: FnMut(&Event)> Observer for Recorder<'_, '_, F> {
    #[inline(always)]
    fn observe(&mut self, event: Event) {
        self.instruction.record(&event);
        (self.observe)(&event);
    }
}

/// The instruction that is running.
struct Instruction<'a> {
    pasts: &'a mut Pasts,
    threads: &'a mut Threads,
    warrior: u8,
    at: Point,
    tick: u32,
    position: u64,
    outline: Outline,
    path: Path,
    /// The square that its first operand names.
    source: Option<Point>,
    /// What makes it take the wrong first operand.
    misread: Option<Influence>,
    /// What makes it do the wrong thing, or in the wrong place.
    misled: Option<Influence>,
    /// Its square's past, if it has since written there.
    own_past: Option<Box<Past>>,
}

impl<'a> Instruction<'a> {
    #[inline(always)]
    fn begin(battle: &Battle, warrior: usize, at: Point, pasts: &'a mut Pasts, threads: &'a mut Threads) -> Self {
        let past = pasts.at(at);
        let outline = past.outline;
        let has_faults = past.has_faults();
        let tick = battle.ticks() + 1;
        let mut path = threads.paths.pop_front().expect("each thread has a path");
        let own = past.meant_lineage().filter(|lineage| usize::from(lineage.warrior) == warrior);
        if let Some(due) = own.and_then(|own| threads.lifetimes.due(own.place, tick)) {
            // A thread that was led astray has recovered once it runs sound code on which it lasts as long as before.
            if path.diversion.is_some() && due >= path.due && past.spoil.is_none() && past.code_fault.is_none() {
                path.diversion = None;
            }
            if path.diversion.is_none() {
                path.due = due;
            }
        }
        let mut instruction = Self {
            pasts,
            threads,
            warrior: warrior as u8,
            at,
            tick,
            position: battle.instructions(),
            outline,
            path,
            source: None,
            misread: None,
            misled: None,
            own_past: None,
        };
        if has_faults || instruction.path.diversion.is_some() {
            instruction.heed_own_square();
        }
        instruction
    }

    #[cold]
    fn heed_own_square(&mut self) {
        let past = self.pasts.at(self.at);
        let is_foreign = past.lineage.is_none_or(|lineage| lineage.warrior != self.warrior);
        let has_operand = !matches!(self.outline.mnemonic, Mnemonic::Data | Mnemonic::Nop);
        let code = past.code_fault_for(self.warrior).map(|root| self.influence(root, Dependence::Code));
        let value = past.value_fault_for(self.warrior).filter(|_| has_operand && code.is_none());
        let value = value.map(|root| self.influence(root, Dependence::Operand));
        if is_foreign {
            self.misled = self.path.diversion.as_deref().cloned();
        }
        // On `data` a thread goes nowhere, and what brought it there must not be forgotten.
        if let Some(code) = code.filter(|_| self.outline.is_code()) {
            self.misled = Some(code.clone());
            self.divert(code);
        }
        value.into_iter().for_each(|value| self.misread_first_operand(value));
    }

    fn influence(&self, root: &Rc<Interference>, dependence: Dependence) -> Influence {
        Influence { root: root.clone(), dependence, at: self.at, tick: self.tick, position: self.position }
    }

    fn divert(&mut self, influence: Influence) {
        if self.path.diversion.as_ref().is_none_or(|old| !Rc::ptr_eq(&old.root, &influence.root)) {
            self.path.diversion = Some(Rc::new(influence));
        }
    }

    fn misread_first_operand(&mut self, influence: Influence) {
        if self.outline.steers() { self.divert(influence) } else { self.misread = Some(influence) }
    }

    #[inline]
    fn change(&self, author: Author) -> Change {
        Change { author, tick: self.tick, position: self.position + 1 }
    }

    #[inline]
    fn own_change(&self) -> Change {
        self.change(Author::Thread { warrior: self.warrior, from: self.at })
    }

    #[inline(always)]
    fn record(&mut self, event: &Event) {
        match *event {
            Event::Resolved { operand, pointer, target, .. } => self.resolved(operand, pointer, target),
            Event::Write { at, kind, ref outcome, ref cell, .. } => self.tried_to_write(at, kind, outcome, cell),
            Event::OutOfReach { at, write: Some(kind), .. } => self.was_blocked(at, kind, Harm::OutOfReach),
            Event::Shielded { at, .. } => self.shielded(at),
            Event::Birth { at, colour, effect, .. } if effect != BirthEffect::OwnSquare => {
                self.born(at, colour, effect)
            }
            Event::Successor { fate: Fate::Queued, .. } => self.went_on(),
            Event::ThreadEnded { .. } => self.ended(),
            _ => {}
        }
    }

    #[inline(never)]
    fn resolved(&mut self, operand: usize, pointer: Option<Point>, target: Target) {
        let square = if let Target::Square(at) = target { Some(at) } else { None };
        if operand == 0 {
            self.source = square;
        }
        // A test through a pointer is a scan, which is meant to find what enemies did.
        let read = pointer.or(square.filter(|_| operand == 1 && self.outline.mnemonic != Mnemonic::Move));
        if read.is_some_and(|at| self.pasts.at(at).has_faults()) {
            self.heed_operand(operand, pointer, square);
        }
    }

    #[inline(never)]
    fn went_on(&mut self) {
        self.threads.paths.push_back(Path { came_from: Some(self.at), ..self.path.clone() });
    }

    #[inline(never)]
    fn tried_to_write(&mut self, at: Point, kind: WriteKind, outcome: &WriteOutcome, cell: &Cell) {
        match outcome {
            WriteOutcome::Shield | WriteOutcome::LostDice(_) => self.failed_to_write(at, kind, *outcome),
            _ => self.wrote(at, kind, Outline::of(cell)),
        }
    }

    #[cold]
    fn heed_operand(&mut self, operand: usize, pointer: Option<Point>, square: Option<Point>) {
        if let Some(pointer) = pointer {
            let Some(root) = self.pasts.at(pointer).value_fault_for(self.warrior) else { return };
            let influence = self.influence(root, Dependence::Pointer);
            if operand == 0 { self.misread_first_operand(influence) } else { self.misled = Some(influence) }
        } else if let Some(tested) = square.filter(|_| operand == 1 && self.outline.mnemonic.is_jump()) {
            let past = self.pasts.at(tested);
            if let Some(root) = past.value_fault_for(self.warrior).or(past.code_fault_for(self.warrior)) {
                self.divert(self.influence(root, Dependence::Condition));
            }
        }
    }

    #[inline(always)]
    fn wrote(&mut self, at: Point, kind: WriteKind, after: Outline) {
        // Only a cell with no flow can end the thread.
        if at == self.at && self.outline.flow.is_empty() && self.own_past.is_none() {
            self.own_past = Some(Box::new(self.pasts.at(at).clone()));
        }
        let is_copy = kind == WriteKind::Cell;
        let is_step = kind == WriteKind::Step;
        let source_square = self.source.filter(|_| is_copy || kind == WriteKind::Value);
        let source = source_square.map(|source| self.pasts.at(source));
        let lineage = if is_copy { source.and_then(|source| source.lineage) } else { self.pasts.at(at).lineage };
        let is_sound = self.misled.is_none() && self.misread.is_none() && !source.is_some_and(Past::has_faults);
        let change = self.own_change();
        if is_sound && self.pasts.at_mut(at).overwrite_harmlessly(change, after, lineage) {
            return;
        }
        let source = source_square.map(|source| self.pasts.at(source));
        let code_fault = source.filter(|_| is_copy).and_then(|source| source.code_fault_for(self.warrior));
        let copied = code_fault.map(|root| self.influence(root, Dependence::Copy));
        let wrong_source = self.misread.as_ref().filter(|_| is_copy).map(|influence| &influence.root);
        let value_fault = source.and_then(|source| source.value_fault_for(self.warrior));
        let write = Overwrite {
            at,
            change,
            after,
            lineage,
            replaces: [is_copy, is_copy || (self.outline.mnemonic == Mnemonic::Rand && !is_step)],
            brings: [code_fault.or(wrong_source).cloned(), value_fault.cloned()],
            influence: self.misled.as_ref().or(self.misread.as_ref()).or(copied.as_ref()).filter(|_| !is_step),
        };
        self.pasts.at_mut(at).overwrite(write);
    }

    #[inline(never)]
    fn failed_to_write(&mut self, at: Point, kind: WriteKind, outcome: WriteOutcome) {
        let harm = if let WriteOutcome::LostDice(contest) = outcome {
            Harm::LostDice(contest.defender as u8)
        } else {
            self.broke_shield(at, self.own_change().author);
            Harm::Shielded(self.pasts.at(at).shielded_by.expect("only `prot` turns a shield on"))
        };
        self.was_blocked(at, kind, harm);
    }

    #[inline(never)]
    fn was_blocked(&mut self, at: Point, kind: WriteKind, harm: Harm) {
        let change = self.own_change();
        let meant = self.source.filter(|_| kind == WriteKind::Cell).map(|source| self.pasts.at(source).outline);
        if let Some(meant) = meant.filter(|meant| meant.is_code()) {
            self.pasts.at_mut(at).block(self.warrior, at, change, harm, meant);
        }
    }

    #[inline(never)]
    fn shielded(&mut self, at: Point) {
        if self.pasts.at(at).shielded_by != Some(self.warrior) {
            self.pasts.at_mut(at).shielded_by = Some(self.warrior);
        }
    }

    #[inline(never)]
    fn broke_shield(&mut self, at: Point, author: Author) {
        self.pasts.at_mut(at).shield_broken_by = Some(Rc::new(self.change(author)));
    }

    #[inline(never)]
    fn born(&mut self, at: Point, colour: Colour, effect: BirthEffect) {
        let author = Author::birth(colour);
        if effect == BirthEffect::BrokeShield {
            return self.broke_shield(at, author);
        }
        let change = self.change(author);
        let after = Outline::default();
        let past = self.pasts.at_mut(at);
        let brings = [None, None];
        if !past.overwrite_harmlessly(change, after, None) {
            past.overwrite(Overwrite {
                at,
                change,
                after,
                lineage: None,
                replaces: [true; 2],
                brings,
                influence: None,
            });
        }
    }

    #[inline(never)]
    fn ended(&mut self) {
        let past = self.own_past.take().map_or_else(|| self.pasts.at(self.at).clone(), |past| *past);
        let is_forced =
            past.spoil.is_some() || past.code_fault_for(self.warrior).is_some() || self.path.diversion.is_some();
        let end = Rc::new(End { at: self.at, tick: self.tick, position: self.position, past, path: self.path.clone() });
        if is_forced && self.threads.costliest_end.as_ref().is_none_or(|other| end.path.due >= other.path.due) {
            self.threads.costliest_end = Some(Rc::clone(&end));
        }
        self.threads.last_end = Some(end);
    }
}

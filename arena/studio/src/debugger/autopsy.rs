//! "Why did it die?": the chain of events from a warrior's last thread back to what began it.

use corelife_text::counted;
use corelife_vm::Point;
use corelife_warriors::Entrant;
use serde::{Deserialize, Serialize};

use super::change::{Author, Change};
use super::damage::{Dependence, Harm, Influence, Interference, Outline, WayOn};
use super::lifetimes::NEVER;
use super::moment::{End, Moment};
use super::source::SourceCell;
use super::thread::Thread;
use super::timeline::Goal;

/// What ended a warrior's last thread, or else that it lacked land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// It had less land at the tick limit, or fewer squares than threads.
    Area,
    /// An enemy wrote `data` on its code.
    Bombed,
    /// A birth blanked its code, or a value that it used.
    Birth,
    /// An enemy left its code with no flow.
    CutFlow,
    /// An enemy turned its flow, or planted code in its way.
    Redirected,
    /// An enemy changed a pointer, a counter or an operand.
    ChangedValue,
    /// An enemy's dice or shield kept it from writing code that it went on to run.
    BlockedWrite,
    /// No enemy and no birth had a part in it.
    OwnDoing,
}

impl Cause {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Area => "on area",
            Self::Bombed => "bombed",
            Self::Birth => "a birth",
            Self::CutFlow => "a cut flow",
            Self::Redirected => "redirected",
            Self::ChangedValue => "a changed value",
            Self::BlockedWrite => "a blocked write",
            Self::OwnDoing => "its own doing",
        }
    }

    /// For a change by another that left a cell with no way on.
    pub(super) fn of_spoiling(is_birth: bool, leaves_code: bool) -> Self {
        match (is_birth, leaves_code) {
            (true, _) => Self::Birth,
            (false, true) => Self::CutFlow,
            (false, false) => Self::Bombed,
        }
    }

    fn of_interference(root: &Interference, dependence: Dependence) -> Self {
        let is_of_code = matches!(dependence, Dependence::Code | Dependence::Copy);
        match (root.harm, root.change.author) {
            (Harm::Shielded(by), _) if by == root.victim => Self::OwnDoing,
            (Harm::OutOfReach, _) => Self::OwnDoing,
            (Harm::Shielded(_) | Harm::LostDice(_), _) => Self::BlockedWrite,
            (_, Author::Birth { .. }) => Self::Birth,
            (Harm::Changed { before, after }, _) if !is_of_code || !before.runs_unlike(after) => Self::ChangedValue,
            (Harm::Changed { before, after }, author) if after.way_on() < before.way_on() => {
                Self::of_spoiling(author.writer().is_none(), after.is_code())
            }
            _ => Self::Redirected,
        }
    }
}

/// One event of a chain, and where to see it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clue {
    pub sentence: String,
    /// Just after a write or a birth; just before the instruction of `thread`.
    pub goal: Goal,
    pub square: Point,
    pub thread: Option<Thread>,
}

/// Why a warrior went out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Autopsy {
    pub cause: Cause,
    /// From the end backwards.
    pub chain: Vec<Clue>,
    /// The place in the chain of the event that is to blame.
    pub culprit: usize,
    /// The cell of its own source, or copy of one, on which the thread ended.
    pub cell: Option<SourceCell>,
}

impl Autopsy {
    /// The whole chain, as a paragraph.
    pub fn explanation(&self) -> String {
        self.chain.iter().map(|clue| clue.sentence.as_str()).collect::<Vec<_>>().join(" ")
    }
}

/// Examines a warrior that is out at this moment. `entrant` is that warrior.
pub fn examine(moment: &Moment, warrior: usize, entrant: &Entrant, names: &[String]) -> Option<Autopsy> {
    let status = moment.battle().warriors().nth(warrior)?;
    let name = &names[warrior];
    let exit = status.exit?;
    let begin = || {
        let autopsy = Autopsy { cause: Cause::OwnDoing, chain: Vec::new(), culprit: 0, cell: None };
        Examiner { warrior: warrior as u8, entrant, names, autopsy }
    };
    if exit.threads > 0 {
        let sentence = format!(
            "{name}'s net area ran out at tick {}: it had {} and only {}. A warrior needs a square for each thread.",
            exit.tick,
            counted(exit.threads, "thread"),
            counted(exit.area, "square"),
        );
        let clue = Clue { sentence, goal: Goal::Tick(exit.tick), square: status.origin, thread: None };
        return Some(Autopsy { cause: Cause::Area, chain: vec![clue], ..begin().autopsy });
    }
    let threads = moment.threads(warrior);
    let last = threads.last_end.as_deref()?;
    let subject = format!("{name}'s last thread");
    // Threads that are meant to end outlive the loop that makes them, so the last end need not be the one that mattered.
    let mattered = |end: &&End| end.position < last.position && end.path.due > last.tick;
    if let Some(earlier) = threads.costliest_end.as_deref().filter(mattered) {
        let mut examiner = begin();
        examiner.tell_end(&subject, last);
        let autopsy = examiner.follow("Before that, a thread that would have outlasted it", earlier);
        if autopsy.cause != Cause::OwnDoing || earlier.path.due == NEVER {
            return Some(autopsy);
        }
    }
    Some(begin().follow(&subject, last))
}

struct Examiner<'a> {
    warrior: u8,
    entrant: &'a Entrant,
    names: &'a [String],
    autopsy: Autopsy,
}

impl Examiner<'_> {
    fn follow(mut self, subject: &str, end: &End) -> Autopsy {
        self.tell_end(subject, end);
        let past = &end.past;
        let warrior = self.warrior;
        let fault = past.code_fault_for(warrior);
        let blocked = fault.filter(|fault| fault.is_blocked_write());
        match past.spoil.as_deref() {
            Some(spoil) if spoil.change.author.writer() != Some(warrior) => {
                self.tell_change(format!("That was the work of {}.", self.when(spoil.change)), end.at, spoil.change);
                self.blame(Cause::of_spoiling(spoil.change.author.writer().is_none(), past.outline.is_code()));
                self.tell_shield(end.at, spoil.shield_broken_by);
                if self.autopsy.cell.is_some() {
                    blocked.into_iter().for_each(|blocked| self.tell_interference(blocked));
                } else if let Some(blocked) = blocked {
                    self.blame_interference(blocked, Dependence::Code);
                } else if let Some(diversion) = &end.path.diversion {
                    self.blame_diversion(diversion);
                }
            }
            Some(spoil) => {
                let sentence = format!("That was the work of {}.", self.when(spoil.change));
                self.tell_change(sentence, end.at, spoil.change);
                self.blame(Cause::OwnDoing);
                self.tell_shield(end.at, spoil.shield_broken_by);
                if let Some(influence) = &spoil.influence {
                    self.blame_influence("The thread that wrote it", influence);
                } else if let Some(blocked) = blocked {
                    self.blame_interference(blocked, Dependence::Code);
                } else if let Some(diversion) = &end.path.diversion
                    && self.autopsy.cell.is_none()
                {
                    self.blame_diversion(diversion);
                }
            }
            None => match (fault, &end.path.diversion) {
                (Some(fault), _) => {
                    if let Some(change) = past.last_change.filter(|_| fault.at != end.at) {
                        let sentence = format!("That was a faulty copy, made by {}.", self.when(change));
                        self.tell_change(sentence, end.at, change);
                    }
                    self.blame_interference(fault, Dependence::Copy);
                }
                (None, Some(diversion)) => self.blame_diversion(diversion),
                (None, None) => self.tell_dead_end(end),
            },
        }
        self.autopsy
    }

    fn tell_end(&mut self, subject: &str, end: &End) {
        let own = end.past.meant_lineage().filter(|lineage| lineage.warrior == self.warrior);
        self.autopsy.cell = own.and_then(|own| SourceCell::of(self.entrant, own.place));
        let held = if end.past.spoil.is_some() { "had been" } else { "is" };
        let cell = self.autopsy.cell.as_ref().map(|cell| format!(", which {held} {cell},")).unwrap_or_default();
        let fault = if end.past.outline.is_code() { "a cell with no flow" } else { "data" };
        let sentence = format!("{subject} ran {fault} on {}{cell} at tick {}.", end.at, end.tick);
        self.tell_instruction(sentence, end.at, end.tick, end.position);
    }

    fn tell_dead_end(&mut self, end: &End) {
        let mut sentence = String::from(match end.past.outline.way_on() {
            WayOn::Never => "That square never had a way on",
            _ => "Its condition did not hold, so it had no way on",
        });
        match end.path.came_from {
            Some(from) => {
                sentence += &format!(", and the thread came to it from {from}.");
                let thread = Some(Thread { warrior: self.warrior.into(), at: from, tick: end.tick - 1 });
                self.autopsy.chain.push(Clue { sentence, goal: Goal::Tick(end.tick - 2), square: from, thread });
            }
            None => self.tell_instruction(sentence + ".", end.at, end.tick, end.position),
        }
    }

    fn blame_diversion(&mut self, diversion: &Influence) {
        let name = &self.names[usize::from(self.warrior)];
        self.blame_influence(&format!("{name}'s thread had been led astray: it"), diversion);
    }

    fn blame_influence(&mut self, subject: &str, influence: &Influence) {
        let Influence { at, tick, position, dependence, ref root } = *influence;
        let deed = match dependence {
            Dependence::Code => "ran the wrong code",
            Dependence::Operand => "ran a changed operand",
            Dependence::Pointer => "used a changed pointer",
            Dependence::Condition => "tested a changed square",
            Dependence::Copy => "copied a damaged cell",
        };
        self.tell_instruction(format!("{subject} {deed}, on {at} at tick {tick}."), at, tick, position);
        self.blame_interference(root, dependence);
    }

    fn blame_interference(&mut self, root: &Interference, dependence: Dependence) {
        self.tell_interference(root);
        self.blame(Cause::of_interference(root, dependence));
        self.tell_shield(root.at, root.shield_broken_by);
    }

    fn tell_interference(&mut self, &Interference { at, change, harm, .. }: &Interference) {
        let author = change.author.describe(self.names);
        let name = |warrior: u8| &self.names[usize::from(warrior)];
        let deed = match harm {
            Harm::LostDice(to) => format!("failed to write code on {at}: it lost the dice against {}", name(to)),
            Harm::Shielded(by) => format!("failed to write code on {at}: {}'s shield stopped it", name(by)),
            Harm::OutOfReach => format!("failed to write code on {at}: it was out of reach"),
            Harm::Changed { .. } if matches!(change.author, Author::Birth { .. }) => format!("blanked {at}"),
            Harm::Changed { before, after } if before.mnemonic != after.mnemonic => {
                format!("wrote `{}` over the `{}` on {at}", after.mnemonic, before.mnemonic)
            }
            Harm::Changed { before, after } if before.flow != after.flow => {
                let flow = |cell: Outline| if cell.flow.is_empty() { "none".into() } else { cell.flow.to_string() };
                format!("changed the flow of {at} from {} to {}", flow(before), flow(after))
            }
            Harm::Changed { before: Outline { value: [x, y], .. }, after: Outline { value: [to_x, to_y], .. } } => {
                format!("changed the value of {at} from ({x},{y}) to ({to_x},{to_y})")
            }
        };
        self.tell_change(format!("At tick {}, {author} {deed}.", change.tick), at, change);
    }

    fn tell_shield(&mut self, at: Point, broken_by: Option<Change>) {
        let Some(change) = broken_by else { return };
        self.tell_change(format!("The shield on {at} had been broken by {}.", self.when(change)), at, change);
    }

    fn when(&self, change: Change) -> String {
        format!("{}, at tick {}", change.author.describe(self.names), change.tick)
    }

    fn tell_change(&mut self, sentence: String, square: Point, change: Change) {
        self.autopsy.chain.push(Clue { sentence, goal: Goal::Position(change.position), square, thread: None });
    }

    fn tell_instruction(&mut self, sentence: String, at: Point, tick: u32, position: u64) {
        let thread = Some(Thread { warrior: self.warrior.into(), at, tick });
        self.autopsy.chain.push(Clue { sentence, goal: Goal::Position(position), square: at, thread });
    }

    /// Blames the event that was told last.
    fn blame(&mut self, cause: Cause) {
        self.autopsy.cause = cause;
        self.autopsy.culprit = self.autopsy.chain.len() - 1;
    }
}

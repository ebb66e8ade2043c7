//! What is remembered of one square, and how each write, birth and shield alters that.

use std::rc::Rc;

use corelife_vm::Point;

use super::change::{Change, Lineage};
use super::damage::{Harm, Influence, Interference, Outline, Spoil, WayOn};

pub(super) type Fault = Option<Rc<Interference>>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Past {
    pub last_change: Option<Change>,
    /// The cell of source that this one was loaded or copied from.
    pub lineage: Option<Lineage>,
    pub(super) outline: Outline,
    /// The warrior that loaded or wrote the cell. After a birth there is none.
    pub(super) keeper: Option<u8>,
    /// The last warrior to turn the shield on.
    pub(super) shielded_by: Option<u8>,
    pub(super) shield_broken_by: Option<Rc<Change>>,
    pub(super) spoil: Option<Rc<Spoil>>,
    /// Why the mnemonic or flow is wrong, whether that happened here or came with a copy.
    pub(super) code_fault: Fault,
    /// The same for the value.
    pub(super) value_fault: Fault,
}

/// A write that succeeded, or a birth that cleared a square.
pub(super) struct Overwrite<'a> {
    pub at: Point,
    pub change: Change,
    pub after: Outline,
    pub lineage: Option<Lineage>,
    /// Whether the old code, and the old value, have no bearing on the new.
    pub replaces: [bool; 2],
    /// The faults of code and of value that come with what is written.
    pub brings: [Fault; 2],
    /// What misled the writer.
    pub influence: Option<&'a Influence>,
}

impl Past {
    pub(super) fn loaded(lineage: Lineage, outline: Outline) -> Self {
        Self { lineage: Some(lineage), outline, keeper: Some(lineage.warrior), ..Self::default() }
    }

    /// The cell of source that the square held until it was spoiled, or else the one that it holds.
    pub fn meant_lineage(&self) -> Option<Lineage> {
        self.spoil.as_ref().map_or(self.lineage, |spoil| spoil.lineage)
    }

    #[inline]
    pub(super) fn code_fault_for(&self, victim: u8) -> Option<&Rc<Interference>> {
        self.code_fault.as_ref().filter(|fault| fault.victim == victim)
    }

    #[inline]
    pub(super) fn value_fault_for(&self, victim: u8) -> Option<&Rc<Interference>> {
        self.value_fault.as_ref().filter(|fault| fault.victim == victim)
    }

    #[inline]
    pub(super) fn has_faults(&self) -> bool {
        self.code_fault.is_some() || self.value_fault.is_some()
    }

    /// As [`overwrite`](Self::overwrite) with nothing brought, for the many writes and births that can harm nobody.
    /// For any other it does nothing, and returns false.
    #[inline(always)]
    pub(super) fn overwrite_harmlessly(&mut self, change: Change, after: Outline, lineage: Option<Lineage>) -> bool {
        let before = self.outline;
        let writer = change.author.writer();
        let is_harmless = (before.mnemonic, before.flow) == (after.mnemonic, after.flow)
            && (self.keeper == writer || self.keeper.is_none())
            && !self.has_faults();
        if is_harmless {
            self.last_change = Some(change);
            self.lineage = lineage;
            self.outline = after;
            self.keeper = writer;
        }
        is_harmless
    }

    pub(super) fn overwrite(&mut self, write: Overwrite) {
        let writer = write.change.author.writer();
        let change = write.change;
        let after = write.after;
        let lineage = write.lineage;
        let way_before = self.outline.way_on();
        let way_after = after.way_on();
        if way_after != way_before {
            self.spoil = (way_after < way_before).then(|| {
                let shield_broken_by = self.keeper.and_then(|keeper| self.broken_shield_of(keeper));
                Rc::new(Spoil { change, lineage: self.lineage, shield_broken_by, influence: write.influence.cloned() })
            });
        }
        let is_taken = self.keeper.is_some() && self.keeper != writer;
        if is_taken || self.has_faults() || write.influence.is_some() || write.brings.iter().any(Option::is_some) {
            self.update_faults(write, writer);
        }
        self.last_change = Some(change);
        self.lineage = lineage;
        self.outline = after;
        self.keeper = writer;
    }

    fn update_faults(&mut self, write: Overwrite, writer: Option<u8>) {
        let before = self.outline;
        let after = write.after;
        let changed = [before.runs_unlike(after), before.value != after.value];
        let taken_from = self.keeper.filter(|&keeper| Some(keeper) != writer);
        let earlier_victim = || {
            let faults = [&self.code_fault, &self.value_fault].into_iter().flatten();
            faults.filter(|fault| !fault.is_blocked_write()).map(|fault| fault.victim).find(|&one| Some(one) != writer)
        };
        // The first blow is to blame, unless a later one plants code where it fell.
        let is_to_blame = [
            changed[0] && (taken_from.is_some() || self.code_fault.is_none() || after.way_on() > WayOn::Never),
            changed[1] && (taken_from.is_some() || self.value_fault.is_none()),
        ];
        let blow = is_to_blame.contains(&true).then(|| taken_from.or_else(earlier_victim)).flatten().map(|victim| {
            let harm = Harm::Changed { before, after };
            let shield_broken_by = self.broken_shield_of(victim);
            Rc::new(Interference { victim, at: write.at, change: write.change, harm, shield_broken_by })
        });
        // A misled write does harm only where it lands on something of the writer's own.
        let hits_own = self.keeper == writer && self.lineage.map(|lineage| lineage.warrior) == writer;
        let stray = write.influence.filter(|_| hits_own && before != Outline::default()).map(|one| &one.root);

        let slots = [&mut self.code_fault, &mut self.value_fault];
        for (part, (slot, brought)) in slots.into_iter().zip(write.brings).enumerate() {
            let fault = brought
                .or_else(|| blow.as_ref().filter(|_| is_to_blame[part]).cloned())
                .or_else(|| stray.filter(|_| changed[part]).cloned());
            let is_mended = write.replaces[part] && slot.as_ref().is_some_and(|old| Some(old.victim) == writer);
            if fault.is_some() || is_mended {
                *slot = fault;
            }
        }
    }

    /// Notes that `victim` failed to write the code `meant` here.
    pub(super) fn block(&mut self, victim: u8, at: Point, change: Change, harm: Harm, meant: Outline) {
        let matters = meant.way_on() > WayOn::Never && meant.runs_unlike(self.outline);
        if matters && (self.code_fault.is_none() || self.outline.way_on() == WayOn::Never) {
            self.code_fault = Some(Rc::new(Interference { victim, at, change, harm, shield_broken_by: None }));
        }
    }

    fn broken_shield_of(&self, warrior: u8) -> Option<Change> {
        self.shield_broken_by.as_deref().copied().filter(|_| self.shielded_by == Some(warrior))
    }
}

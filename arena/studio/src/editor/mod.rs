//! What the editor does: selecting, typing, the clipboard, and the questions that guard work.

pub mod completion;
pub mod contest;
mod draft;
mod file;
mod keeping;
pub mod resave;
mod saving;
pub mod score;
#[cfg(test)]
mod tests;
pub mod thread_order;
pub mod tune;

use std::array::from_fn;

use corelife_assembler::analysis::{self, Edit};
use corelife_assembler::edit::{At, SIDE, WrittenCell};
use corelife_vm::{Direction, Flow};

pub use self::draft::{Draft, PLOT, places};
pub use self::file::{DraftFile, with_plain_line_ends};
use crate::workspace::{Autosave, Workspace};

/// What must be answered before anything else is done.
pub enum Question {
    /// Whether to write out a repeat, so that this change can be made.
    Expand(Change),
    /// Whether to save before leaving a draft that would be lost, or whose file would be out of date.
    Unsaved,
    /// Where to save: the path as typed so far.
    Path(String),
    /// Whether to replace this file, which holds something that the editor has not shown.
    Overwrite(DraftFile),
}

pub enum Change {
    Put(Vec<(At, WrittenCell)>),
    Flow(Vec<(At, Flow)>),
    Type(String),
    StartHere,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Done(String),
    Problem(String),
}

/// The cell under the cursor, as it is being typed. The draft follows each key.
pub struct Typing {
    pub text: String,
    /// Which completion Tab would take.
    pub choice: usize,
    /// The flow and the `*` that the cell keeps unless an arrow is typed.
    flow: Flow,
    star: bool,
}

pub struct Editor {
    pub draft: Draft,
    pub cursor: At,
    /// The corner of the selection opposite the cursor.
    anchor: At,
    pub typing: Option<Typing>,
    pub question: Option<Question>,
    pub notice: Option<Notice>,
    /// `None` for a built-in or standard input, until it is saved.
    file: Option<DraftFile>,
    /// The name of a draft with no file.
    name: String,
    /// The text that it would be no loss to leave, if there is any.
    saved: Option<String>,
    leaving: bool,
    workspace: Workspace,
    autosave: Autosave,
    /// Tells this opening of a draft from any other, whatever they are called.
    opening: u32,
    /// Whether the file's text is in the history, or was written by this editor.
    is_file_remembered: bool,
}

impl Editor {
    fn new(workspace: Workspace, text: String, file: Option<DraftFile>, name: String) -> Self {
        Self {
            draft: Draft::new(text.clone()),
            cursor: [0; 2],
            anchor: [0; 2],
            typing: None,
            question: None,
            notice: None,
            file,
            name,
            saved: Some(text),
            leaving: false,
            workspace,
            autosave: Autosave::default(),
            opening: fastrand::u32(..),
            is_file_remembered: false,
        }
    }

    /// The top-left and bottom-right cells of the selection.
    pub fn selection(&self) -> [At; 2] {
        [usize::min, usize::max].map(|pick| from_fn(|axis| pick(self.cursor[axis], self.anchor[axis])))
    }

    pub fn select(&mut self, at: At, extend: bool) {
        if self.finish_typing() {
            self.cursor = at.map(|n| n.min(SIDE - 1));
            if !extend {
                self.anchor = self.cursor;
            }
        }
    }

    pub fn step(&mut self, direction: Direction, extend: bool) {
        let offset = <[i64; 2]>::from(direction.offset());
        self.select(from_fn(|axis| self.cursor[axis].saturating_add_signed(offset[axis] as isize)), extend);
    }

    /// Shows why a change was refused, or takes back an earlier notice.
    pub fn report(&mut self, result: Result<(), String>) {
        self.notice = result.err().map(Notice::Problem);
    }

    /// Makes a change, or asks first if it would write out a repeat.
    pub fn request(&mut self, mut change: Change) {
        if !self.finish_typing() {
            return;
        }
        if let Some(obstacle) = self.draft.sheet().obstacle() {
            return self.report(Err(format!("mend the source first: {obstacle}")));
        }
        let in_repeat = match &mut change {
            Change::Put(cells) => {
                cells.retain(|(at, entry)| *entry != self.draft.entry(*at));
                cells.iter().any(|(at, _)| self.draft.is_repeated(*at))
            }
            Change::Flow(flows) => {
                flows.retain(|&(at, flow)| flow != self.draft.flow(at));
                flows.iter().any(|&(at, _)| self.draft.is_repeated(at))
            }
            Change::Type(_) | Change::StartHere => self.draft.is_repeated(self.cursor),
        };
        if in_repeat { self.question = Some(Question::Expand(change)) } else { self.apply(change) }
    }

    fn apply(&mut self, change: Change) {
        let text = match change {
            Change::Put(cells) if cells.is_empty() => return,
            Change::Put(cells) => self.draft.sheet().with_cells(&cells),
            Change::Flow(flows) => self.draft.sheet().with_flows(&flows),
            Change::StartHere => self.with_start_at_cursor(),
            Change::Type(text) => {
                self.anchor = self.cursor;
                let WrittenCell { flow, star, .. } = self.draft.entry(self.cursor);
                self.typing = Some(Typing { text, choice: 0, flow, star });
                self.typed();
                return;
            }
        };
        let result = text.map(|text| self.draft.set(text));
        self.report(result);
    }

    fn with_start_at_cursor(&self) -> Result<String, String> {
        let mut entry = self.draft.entry(self.cursor);
        if entry.labels.is_empty() {
            let mut name = String::from("start");
            while self.labels_outside(&[]).contains(&name) {
                name.push('_');
            }
            entry.labels.push(name);
        }
        let label = entry.labels[0].clone();
        self.draft.sheet_of(&self.draft.sheet().with_cells(&[(self.cursor, entry)])?).with_directive("start", &label)
    }

    fn labels_outside(&self, cells: &[(At, WrittenCell)]) -> Vec<String> {
        let others = places(PLOT).filter(|place| cells.iter().all(|(at, _)| at != place));
        others.flat_map(|at| self.draft.entry(at).labels).map(|label| label.to_ascii_lowercase()).collect()
    }

    /// Begins typing on what the cell holds.
    pub fn amend(&mut self) {
        self.request(Change::Type(self.draft.entry(self.cursor).text()));
    }

    /// Brings the draft up to date with what has been typed, and says whether it could be.
    pub fn typed(&mut self) -> bool {
        let Some(typing) = &mut self.typing else { return true };
        typing.choice = 0;
        let at = self.cursor;
        let result = WrittenCell::parse(&typing.text).and_then(|mut entry| {
            if !typing.text.contains("->") {
                entry.flow = typing.flow;
                entry.star = typing.star;
            }
            if entry == self.draft.entry(at) {
                return Ok(());
            }
            self.draft.revise("cell", |sheet| sheet.with_cells(&[(at, entry)]))
        });
        self.report(result);
        self.notice.is_none()
    }

    /// Ends typing, unless the draft could not take the text. Says whether it has ended.
    pub fn finish_typing(&mut self) -> bool {
        let taken = self.typed();
        if taken {
            self.typing = None;
            self.draft.end_run();
        }
        taken
    }

    pub fn cancel_typing(&mut self) {
        if self.typing.take().is_some() {
            self.draft.cancel_run();
        }
        self.notice = None;
    }

    /// Takes the chosen completion, and says whether there was one.
    pub fn complete(&mut self) -> bool {
        let Some(typing) = &mut self.typing else { return false };
        let Some(&mnemonic) = completion::candidates(&typing.text).get(typing.choice) else { return false };
        typing.text = completion::complete(&typing.text, mnemonic);
        self.typed();
        true
    }

    /// Turns a direction on in all these cells, or off if they all have it.
    pub fn toggle_flow(&mut self, block: [At; 2], direction: Direction) {
        self.finish_typing();
        let all_have = places(block).all(|at| self.draft.flow(at).contains(direction));
        let toggled = |at| {
            let flow = self.draft.flow(at);
            (at, if all_have { flow.without(direction) } else { flow.with(direction) })
        };
        self.request(Change::Flow(places(block).map(toggled).collect()));
    }

    pub fn clear(&mut self) {
        self.request(Change::Put(places(self.selection()).map(|at| (at, WrittenCell::default())).collect()));
    }

    /// The selection, as source in rows.
    pub fn copy(&self) -> String {
        let [min, max] = self.selection();
        let row = |y| (min[0]..=max[0]).map(|x| self.draft.entry([x, y]).in_row()).collect::<Vec<_>>().join(" | ");
        (min[1]..=max[1]).map(|y| row(y) + "\n").collect()
    }

    /// Lays source in either form from the selection's top left. Labels that are in use stay where they are.
    pub fn paste(&mut self, text: &str) {
        let block = self.draft.sheet_of(text);
        let [corner, _] = self.selection();
        if let Some(obstacle) = block.obstacle() {
            return self.report(Err(format!("cannot paste: {obstacle}")));
        }
        let mut cells = Vec::new();
        for (y, row) in (corner[1]..).zip(block.rows()) {
            cells.extend((corner[0]..).zip(row).map(|(x, slot)| ([x, y], slot.entry.clone())));
        }
        let outside = cells.extract_if(.., |([x, y], _)| *x >= SIDE || *y >= SIDE);
        if outside.filter(|(_, entry)| *entry != WrittenCell::default()).count() > 0 {
            return self.report(Err(format!("cannot paste here: the block would leave the {SIDE} × {SIDE} plot")));
        }
        let taken = self.labels_outside(&cells);
        for (_, entry) in &mut cells {
            entry.labels.retain(|label| !taken.contains(&label.to_ascii_lowercase()));
        }
        self.request(Change::Put(cells));
    }

    /// Makes edits that the analysis offered, as one step of history.
    pub fn apply_edits(&mut self, edits: &[Edit]) {
        let text = analysis::apply(self.draft.text(), edits);
        self.typing = None;
        self.notice = None;
        self.draft.set(text);
    }

    pub fn undo(&mut self) {
        self.typing = None;
        self.notice = None;
        self.draft.undo();
    }

    pub fn redo(&mut self) {
        self.typing = None;
        self.notice = None;
        self.draft.redo();
    }
}

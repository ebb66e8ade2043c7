//! The text being edited, what the assembler makes of it, and its history.

use std::cell::OnceCell;

use corelife_assembler::analysis::Analysis;
use corelife_assembler::edit::{At, SIDE, Sheet, Slot, WrittenCell};
use corelife_assembler::{Diagnostic, Options};
use corelife_vm::{Flow, Settings};

use super::thread_order::ThreadOrder;

/// The most steps that can be undone.
const HISTORY: usize = 500;

pub fn places([min, max]: [At; 2]) -> impl Iterator<Item = At> {
    (min[1]..=max[1]).flat_map(move |y| (min[0]..=max[0]).map(move |x| [x, y]))
}

pub const PLOT: [At; 2] = [[0; 2], [SIDE - 1; 2]];

/// The text as the assembler takes it beside a battle with these settings, and the settings that it then has.
fn analyse(text: &str, of_battle: &Settings) -> (Analysis, Settings) {
    if *of_battle != Settings::default() {
        return (Analysis::new(text, &Options::new(of_battle)), of_battle.clone());
    }
    let analysis = Analysis::new(text, &Options::default());
    let own = analysis.assembly().settings.clone();
    (analysis, own)
}

pub struct Draft {
    battle_settings: Settings,
    /// The battle's, or those of the text's `.preset` while the battle has the defaults.
    settings: Settings,
    sheet: Sheet,
    analysis: Analysis,
    /// Worked out when it is first asked for.
    thread_order: OnceCell<ThreadOrder>,
    past: Vec<String>,
    future: Vec<String>,
    /// The sheet before the run of changes that is under way.
    run: Option<(&'static str, Sheet)>,
}

impl Draft {
    pub fn new(text: String) -> Self {
        let (analysis, settings) = analyse(&text, &Settings::default());
        let sheet = Sheet::read_with(&text, &Options::new(&settings));
        Self {
            battle_settings: Settings::default(),
            settings,
            sheet,
            analysis,
            thread_order: OnceCell::new(),
            past: Vec::new(),
            future: Vec::new(),
            run: None,
        }
    }

    pub fn text(&self) -> &str {
        self.analysis.text()
    }

    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Assembles it again if the battle's settings have changed.
    pub fn set_settings(&mut self, settings: &Settings) {
        if *settings != self.battle_settings {
            self.battle_settings = settings.clone();
            self.run = None;
            self.show(self.text().into());
        }
    }

    /// Any text as a sheet, under the draft's settings.
    pub fn sheet_of(&self, text: &str) -> Sheet {
        Sheet::read_with(text, &Options::new(&self.settings))
    }

    /// It is empty while the draft has errors.
    pub fn thread_order(&self) -> &ThreadOrder {
        let program = self.analysis.assembly().warrior.as_ref().map(|warrior| &warrior.program);
        self.thread_order
            .get_or_init(|| program.map(|program| ThreadOrder::of(program, &self.settings)).unwrap_or_default())
    }

    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.analysis.diagnostics()
    }

    pub fn start(&self) -> Option<At> {
        let start = self.analysis.assembly().warrior.as_ref()?.program.start();
        Some([start.x.into(), start.y.into()])
    }

    pub fn slot(&self, [x, y]: At) -> Option<&Slot> {
        self.sheet.rows().get(y)?.get(x)
    }

    pub fn entry(&self, at: At) -> WrittenCell {
        self.slot(at).map(|slot| slot.entry.clone()).unwrap_or_default()
    }

    /// A cell's flow, with what its `*` gives it.
    pub fn flow(&self, at: At) -> Flow {
        self.slot(at).map_or(Flow::NONE, |slot| slot.flow)
    }

    pub fn is_repeated(&self, at: At) -> bool {
        self.slot(at).is_some_and(|slot| slot.repeated)
    }

    pub fn diagnostics_at(&self, at: At) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics().iter().filter(move |found| self.slot(at).is_some_and(|slot| slot.is_blamed_by(found)))
    }

    fn show(&mut self, text: String) -> String {
        let (analysis, settings) = analyse(&text, &self.battle_settings);
        self.settings = settings;
        self.sheet = self.sheet_of(&text);
        self.thread_order = OnceCell::new();
        std::mem::replace(&mut self.analysis, analysis).text().into()
    }

    /// Makes one step of history.
    pub fn set(&mut self, text: String) {
        self.run = None;
        if text != self.text() {
            let old = self.show(text);
            self.past.push(old);
            self.past.drain(..self.past.len().saturating_sub(HISTORY));
            self.future.clear();
        }
    }

    /// Changes of the same `kind` in a row, such as the keys typed in one field, are one step of history. Each
    /// replaces the last, so what was half typed leaves no trace.
    pub fn revise(
        &mut self,
        kind: &'static str,
        change: impl FnOnce(&Sheet) -> Result<String, String>,
    ) -> Result<(), String> {
        if let Some((_, base)) = self.run.as_ref().filter(|run| run.0 == kind) {
            let text = change(base)?;
            self.show(text);
            return Ok(());
        }
        let base = self.sheet.clone();
        let text = change(&self.sheet)?;
        if text != self.text() {
            self.set(text);
            self.run = Some((kind, base));
        }
        Ok(())
    }

    pub fn end_run(&mut self) {
        self.run = None;
    }

    pub fn cancel_run(&mut self) {
        if self.run.is_some() {
            self.undo();
            self.future.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.run = None;
        if let Some(text) = self.past.pop() {
            let undone = self.show(text);
            self.future.push(undone);
        }
    }

    pub fn redo(&mut self) {
        self.run = None;
        if let Some(text) = self.future.pop() {
            let old = self.show(text);
            self.past.push(old);
        }
    }
}

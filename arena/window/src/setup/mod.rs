//! The dialog that chooses a battle's warriors, settings and seed.

mod columns;
mod draft;
mod form;

use std::path::PathBuf;
use std::rc::Rc;

use corelife_studio::battle::bout::Bout;
use corelife_text::{listed, printable};
use corelife_warriors::{Entrant, Source};
use egui::{Align, Button, Context, Key, Layout, RichText, Ui, vec2};

use self::draft::Draft;
use crate::file_picker::{FilePicker, Picked};
use crate::host::{Host, Replay};
use crate::narrow::{choose_column, is_narrow};
use crate::problem::Problem;
use crate::work_list::time_since;
use crate::{clipboard, dialog, theme};

const WIDTH: f32 = 1040.0;
const COLUMN_HEIGHT: f32 = 440.0;
const FOOT_HEIGHT: f32 = 56.0;
const NARROW_FOOT_HEIGHT: f32 = 32.0;

pub(crate) enum Choice {
    /// The battle, and the seat of the editor's draft if it is in it.
    Fight(Bout, Option<usize>),
    Cancel,
}

/// One of the user's drafts, to be added.
pub(crate) struct OwnDraft {
    pub name: String,
    pub source: Source,
    /// When it was changed. The one that is in the editor has no time.
    pub changed: Option<u64>,
}

pub(crate) struct Setup {
    host: Rc<dyn Host>,
    draft: Draft,
    /// The draft as it was last assembled, which is too slow to do in every frame, and what came of that.
    assembled: (Draft, Result<Bout, Problem>),
    own_drafts: Vec<OwnDraft>,
    built_ins: Vec<Entrant>,
    picker: FilePicker,
    picking: bool,
    /// Why the last drop or start failed.
    problem: Option<Problem>,
    /// The command that was last copied.
    copied: String,
}

impl Setup {
    /// Starts from the battle that is being watched.
    pub fn new(host: Rc<dyn Host>, bout: &Bout, draft_seat: Option<usize>, own_drafts: Vec<OwnDraft>) -> Self {
        let mut draft = Draft::new(bout);
        draft_seat.and_then(|seat| draft.seats.get_mut(seat)).into_iter().for_each(|seat| seat.is_in_editor = true);
        Self {
            assembled: (draft.clone(), Ok(bout.clone())),
            draft,
            own_drafts,
            built_ins: corelife_warriors::built_ins_for(&bout.settings),
            picker: FilePicker::new(Rc::clone(&host), "Open a warrior", &["cl"]),
            picking: false,
            problem: None,
            copied: String::new(),
            host,
        }
    }

    /// Adds the files that assemble, and says what is wrong with the first that does not.
    pub fn add_files(&mut self, paths: &[PathBuf]) {
        let failures: Vec<_> = paths.iter().filter_map(|path| self.draft.add_file(&*self.host, path).err()).collect();
        self.problem = failures.into_iter().next();
        self.picking = false;
    }

    /// Says why the battle that was chosen could not start.
    pub fn refuse(&mut self, problem: Problem) {
        self.problem = Some(problem);
    }

    /// Show it before the screen behind it, which then gets no keys.
    pub fn show(&mut self, ctx: &Context) -> Option<Choice> {
        if self.picking {
            self.pick(ctx);
            return None;
        }
        let mut chosen = None;
        // Enter on a button presses that button, and in a field it only leaves the field.
        let entered = ctx.input(|input| input.key_pressed(Key::Enter)) && !ctx.wants_keyboard_input();
        let cancelled = dialog::show(ctx, "Set up a battle", WIDTH, |ui| {
            self.columns(ui);
            if self.assembled.0 != self.draft {
                self.assembled = (self.draft.clone(), self.draft.bout());
            }
            let bout = self.assembled.1.clone();
            self.foot(ui, &bout);
            let (fight, cancel) = dialog::buttons(ui, "Fight", bout.is_ok(), |ui| {
                if !is_narrow(ctx) {
                    ui.label(theme::note("A warrior's file is reloaded whenever you save it."));
                }
            });
            chosen = bout.ok().filter(|_| fight || entered);
            cancel
        });
        let draft_seat = self.draft.seats.iter().position(|seat| seat.is_in_editor);
        if cancelled { Some(Choice::Cancel) } else { chosen.map(|bout| Choice::Fight(bout, draft_seat)) }
    }

    fn pick(&mut self, ctx: &Context) {
        let Some(picked) = self.picker.show(ctx) else { return };
        match picked {
            Picked::File(path) => match self.draft.add_file(&*self.host, &path) {
                Ok(()) => self.picking = false,
                Err(error) => self.picker.refuse(error),
            },
            Picked::Cancelled => self.picking = false,
        }
        ctx.request_repaint();
    }

    fn columns(&mut self, ui: &mut Ui) {
        const GAP: f32 = 20.0;
        let width = ui.available_width() - 2.0 * GAP;
        let before = (self.draft.seats.len(), self.draft.form.clone());
        let only = is_narrow(ui.ctx()).then(|| choose_column(ui, &["Add", "In this battle", "Settings"]));
        let width_of = |place, part: f32| match only {
            None => Some(width * part),
            Some(only) => (only == place).then_some(width + 2.0 * GAP),
        };
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            if let Some(width) = width_of(0, 0.38) {
                column(ui, width, "Add a warrior", |ui| {
                    ui.add_enabled_ui(!self.draft.is_full(), |ui| self.catalogue(ui));
                });
            }
            if let Some(width) = width_of(1, 0.35) {
                let title = format!("In this battle: {} of {}", self.draft.seats.len(), corelife_vm::MAX_WARRIORS);
                column(ui, width, &title, |ui| columns::seats(ui, &mut self.draft.seats));
            }
            if let Some(width) = width_of(2, 0.27) {
                column(ui, width, "Settings", |ui| columns::settings(ui, &mut self.draft));
            }
        });
        if before.1 != self.draft.form
            && let Ok(settings) = self.draft.form.settings()
        {
            self.built_ins = corelife_warriors::built_ins_for(&settings);
        }
        if self.picking || before != (self.draft.seats.len(), self.draft.form.clone()) {
            self.problem = None;
        }
    }

    fn catalogue(&mut self, ui: &mut Ui) {
        if ui.add_sized([ui.available_width(), 30.0], Button::new("Open a file…")).clicked() {
            self.picker.ask();
            self.picking = true;
        }
        let now = self.host.date();
        let drafts = self.own_drafts.iter().map(|draft| {
            let when = draft.changed.map_or("open in the editor".into(), |changed| time_since(changed, now));
            [printable(&draft.name), format!("Your draft, {when}")]
        });
        let built_ins = self
            .built_ins
            .iter()
            .map(|entrant| [entrant.name().into(), printable(&entrant.warrior.strategy.join(" "))]);
        let Some(clicked) = columns::catalogue(ui, drafts.chain(built_ins)) else { return };
        let added = match self.own_drafts.get(clicked) {
            Some(draft) => self.draft.add_source(draft.source.clone(), draft.changed.is_none()),
            None => self.draft.add(self.built_ins[clicked - self.own_drafts.len()].clone()),
        };
        self.problem = added.err();
    }

    /// The command line, or what stands in its way. Its height is fixed, so that the dialog never jumps.
    fn foot(&mut self, ui: &mut Ui, bout: &Result<Bout, Problem>) {
        let content = self.problem.clone().map_or_else(|| bout.as_ref().map_err(Problem::clone), Err);
        if is_narrow(ui.ctx()) {
            ui.allocate_ui(vec2(ui.available_width(), NARROW_FOOT_HEIGHT), |ui| {
                ui.set_height(NARROW_FOOT_HEIGHT);
                match content {
                    Ok(bout) => _ = ui.add(egui::Label::new(theme::note(listed(&bout.names()))).truncate()),
                    Err(problem) => problem.show(ui, NARROW_FOOT_HEIGHT),
                }
            });
            return;
        }
        let content = content.map(|bout| self.host.replay_command(Replay::Battle(bout)));
        theme::section(
            ui,
            match content {
                Ok(Some(_)) => "To replay this battle",
                Ok(None) => "This battle",
                Err(_) => "To put right",
            },
        );
        dialog::well().inner_margin(10).show(ui, |ui| {
            ui.set_min_width(ui.available_width());
            ui.set_height(FOOT_HEIGHT);
            match content {
                Ok(Some(line)) => self.command_line(ui, line),
                Ok(None) => _ = ui.label("It is ready to fight."),
                Err(problem) => problem.show(ui, FOOT_HEIGHT),
            }
        });
    }

    fn command_line(&mut self, ui: &mut Ui, line: String) {
        ui.with_layout(Layout::right_to_left(Align::TOP), |ui| {
            let is_copied = self.copied == line && clipboard::is_copied(ui.ctx());
            if ui.add_sized([76.0, 28.0], Button::new(if is_copied { "Copied" } else { "Copy" })).clicked() {
                clipboard::copy(ui.ctx(), line.clone());
                self.copied.clone_from(&line);
            }
            ui.vertical(|ui| {
                let label = egui::Label::new(RichText::new(line).monospace()).selectable(true).wrap();
                egui::ScrollArea::vertical().id_salt("command").auto_shrink(false).show(ui, |ui| ui.add(label));
            });
        });
    }
}

fn column(ui: &mut Ui, width: f32, title: &str, contents: impl FnOnce(&mut Ui)) {
    let is_narrow = is_narrow(ui.ctx());
    let size = vec2(width.floor(), COLUMN_HEIGHT.min(dialog::room(ui.ctx(), if is_narrow { 108.0 } else { 170.0 })));
    ui.allocate_ui_with_layout(size, Layout::top_down(Align::LEFT), |ui| {
        ui.set_min_size(size);
        ui.spacing_mut().item_spacing.x = 8.0;
        if !is_narrow {
            theme::section(ui, title);
        }
        contents(ui);
    });
}

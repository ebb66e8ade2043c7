//! A dialog that chooses a file to open, from a list or by a typed path.

mod browser;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use corelife_studio::host::files::Folder;
use corelife_text::shown;
use egui::{Button, Context, Key, Label, RichText, Ui};

use self::browser::Browser;
pub(crate) use self::browser::as_written;
use crate::host::Host;
use crate::problem::Problem;
use crate::{dialog, theme};

const ROW_HEIGHT: f32 = 26.0;

pub(crate) enum Picked {
    File(PathBuf),
    Cancelled,
}

/// Keep one between uses, and it remembers its folder.
pub(crate) struct FilePicker {
    host: Rc<dyn Host>,
    title: &'static str,
    browser: Browser,
    typed: String,
    problem: Option<Problem>,
}

impl FilePicker {
    /// A picker in the working folder, for files with these endings, given without their dots.
    pub fn new(host: Rc<dyn Host>, title: &'static str, endings: &[&'static str]) -> Self {
        Self { title, browser: Browser::new(host.clone(), endings), typed: String::new(), problem: None, host }
    }

    /// Lists its folder afresh, before it is shown.
    pub fn ask(&mut self) {
        self.open(&self.browser.folder.clone());
    }

    /// Says why the file that was picked will not do.
    pub fn refuse(&mut self, problem: Problem) {
        self.problem = Some(problem);
    }

    fn open(&mut self, path: &Path) -> Option<Picked> {
        let opened = self.browser.open(path);
        if let Ok(None) = opened {
            self.typed.clear();
        }
        self.problem = None;
        opened.map_err(|error| self.refuse(error.into())).ok().flatten().map(Picked::File)
    }

    pub fn show(&mut self, ctx: &Context) -> Option<Picked> {
        let mut wanted = None;
        let cancelled = dialog::show(ctx, self.title, 620.0, |ui| {
            if self.host.has_device_files() {
                if ui.add_sized([ui.available_width(), 28.0], Button::new("From this device…")).clicked() {
                    self.host.choose_device_files();
                    return true;
                }
            } else {
                wanted = self.location(ui);
            }
            wanted = self.listing(ui).or(wanted.take());
            let path = ui.add(dialog::field(&mut self.typed, f32::INFINITY).hint_text("Or type a path"));
            let entered = path.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            // On a phone the keyboard would cover the list.
            if ui.memory(|memory| memory.focused().is_none()) && !crate::narrow::is_narrow(ctx) {
                path.request_focus();
            }
            if let Some(problem) = &self.problem {
                problem.show(ui, 100.0);
            }
            let wanted_endings = format!("Not only .{}", self.browser.endings.join(", ."));
            let can_open = !self.typed.trim().is_empty();
            let (open, cancel) = dialog::buttons(ui, "Open", can_open, |ui| {
                ui.checkbox(&mut self.browser.show_all, "All files").on_hover_text(wanted_endings);
            });
            if open || (entered && can_open) {
                wanted = Some(self.browser.resolve(&self.typed));
            }
            cancel
        });
        if cancelled { Some(Picked::Cancelled) } else { self.open(&wanted?) }
    }

    fn location(&self, ui: &mut Ui) -> Option<PathBuf> {
        let folder = &self.browser.folder;
        let row = ui.horizontal(|ui| {
            let mut wanted = None;
            for (label, place) in
                [("↑ Up", folder.parent().map(Path::to_owned)), ("Home", self.host.folder(Folder::Home).ok())]
            {
                if ui.add_enabled(place.is_some(), Button::new(label)).clicked() {
                    wanted = place;
                }
            }
            ui.add(Label::new(RichText::new(shown(folder)).monospace()).truncate());
            wanted
        });
        row.inner
    }

    fn listing(&self, ui: &mut Ui) -> Option<PathBuf> {
        let entries = self.browser.listed();
        let mut wanted = None;
        let height = dialog::room(ui.ctx(), if self.problem.is_some() { 170.0 } else { 124.0 }).min(420.0);
        dialog::well().show(ui, |ui| {
            ui.set_min_width(ui.available_width());
            ui.set_height(height);
            ui.spacing_mut().item_spacing.y = 0.0;
            if entries.is_empty() {
                ui.centered_and_justified(|ui| ui.label(theme::note("Nothing to open in this folder")));
                return;
            }
            let area = egui::ScrollArea::vertical().id_salt(&self.browser.folder).auto_shrink(false);
            area.show_rows(ui, ROW_HEIGHT, entries.len(), |ui, rows| {
                for entry in &entries[rows] {
                    let (icon, colour) = if entry.is_folder { ("🗀", theme::MUTED) } else { ("🗋", theme::TEXT) };
                    if dialog::row(
                        ui,
                        ROW_HEIGHT,
                        RichText::new(format!("{icon}  {}", theme::readable(&entry.name))).color(colour),
                    )
                    .clicked()
                    {
                        wanted = Some(entry.path.clone());
                    }
                }
            });
        });
        wanted
    }
}

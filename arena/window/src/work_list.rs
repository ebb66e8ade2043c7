//! The dialog that lists the user's drafts, drawings and files, and what was deleted or replaced.

mod row;

use std::path::PathBuf;
use std::rc::Rc;

use corelife_studio::workspace::{BACKUP_ENDING, Kept, Kind, OwnFile, Removal, Removed, Workspace, WorkspaceError};
use corelife_text::{counted, printable, shown};
use egui::{Button, Context, Ui};

pub(crate) use self::row::time_since;
use self::row::{describe, row};
use crate::file_picker::{FilePicker, Picked};
use crate::host::Host;
use crate::{dialog, theme};

/// What the user asked for that the list does not do itself.
pub(crate) enum Request {
    Open(Kept),
    OpenFile(PathBuf),
    /// The draft or drawing that was stored here has gone.
    Deleted(PathBuf),
    DownloadEverything,
    Close,
}

/// A click on a row's button.
enum Action {
    Open(Kept),
    Download(Kept),
    Delete(Kept),
    OpenFile(OwnFile),
    DownloadFile(OwnFile),
    DeleteFile(OwnFile),
    BringBack(Removed),
    AskToErase(Removed),
    Erase(PathBuf),
}

pub(crate) struct WorkList {
    host: Rc<dyn Host>,
    workspace: Workspace,
    items: Vec<Kept>,
    files: Vec<OwnFile>,
    history: Vec<Removed>,
    unreadable: usize,
    shows_history: bool,
    picker: Option<FilePicker>,
    /// What came of the last action.
    outcome: Option<Result<String, String>>,
    /// What the user has been asked about erasing for good.
    to_erase: Option<PathBuf>,
}

impl WorkList {
    pub fn new(host: Rc<dyn Host>, workspace: Workspace) -> Self {
        let mut list = Self {
            host,
            workspace,
            items: Vec::new(),
            files: Vec::new(),
            history: Vec::new(),
            unreadable: 0,
            shows_history: false,
            picker: None,
            outcome: None,
            to_erase: None,
        };
        list.refresh();
        list
    }

    pub fn refresh(&mut self) {
        self.items = self.workspace.items();
        self.files = self.workspace.own_files();
        self.history = self.workspace.history();
        self.unreadable = self.workspace.unreadable_count();
    }

    pub fn report(&mut self, outcome: Result<String, String>) {
        self.outcome = Some(outcome);
        self.to_erase = None;
        self.refresh();
    }

    pub fn download(&mut self, name: &str, bytes: Result<Vec<u8>, WorkspaceError>) {
        let place = bytes.and_then(|bytes| Ok(self.host.download(name, &bytes)?));
        let done = |place: Option<PathBuf>| format!("Downloaded {}", shown(&place.unwrap_or_else(|| name.into())));
        self.report(place.map(done).map_err(|error| format!("Cannot download it: {error}")));
    }

    /// For a screen reader.
    pub fn in_words(&self) -> String {
        let (title, names): (_, Vec<_>) = if self.shows_history {
            ("Deleted and replaced", self.history.iter().map(|removed| &*removed.item.name).collect())
        } else {
            let files = self.files.iter().map(|file| &*file.name);
            ("Your work", self.items.iter().map(|kept| &*kept.item.name).chain(files).collect())
        };
        let names = if names.is_empty() { "nothing".into() } else { printable(&names.join(", ")) };
        let outcome = self.outcome.iter().map(|(Ok(text) | Err(text))| format!(" {text}"));
        format!("{title}: {names}.{}", String::from_iter(outcome))
    }

    /// Show it before the screen behind it, which then gets no keys.
    pub fn show(&mut self, ctx: &Context) -> Option<Request> {
        if let Some(picker) = &mut self.picker {
            let picked = picker.show(ctx)?;
            self.picker = None;
            ctx.request_repaint();
            return if let Picked::File(path) = picked { Some(Request::OpenFile(path)) } else { None };
        }
        let mut action = None;
        let mut request = None;
        let closes = dialog::show(ctx, "Your work", 620.0, |ui| {
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.shows_history, false, "Drafts and files");
                ui.selectable_value(&mut self.shows_history, true, "Deleted and replaced");
            });
            action = dialog::list(ui, self.shows_history, 116.0, |ui| {
                if self.shows_history { self.history_rows(ui) } else { self.work_rows(ui) }
            });
            action = self.outcome(ui).or(action.take());
            request = self.buttons(ui);
            false
        });
        if closes { Some(Request::Close) } else { request.or_else(|| self.act(action?)) }
    }

    fn work_rows(&self, ui: &mut Ui) -> Option<Action> {
        const BUTTONS: &[&str] = &["Open", "Download", "Delete"];
        let mut action = None;
        for kept in &self.items {
            let detail = format!("{}, {}", describe(&kept.item), time_since(kept.item.changed, self.host.date()));
            if let Some(button) = row(ui, &kept.item.name, &detail, BUTTONS) {
                action = Some([Action::Open, Action::Download, Action::Delete][button](kept.clone()));
            }
        }
        for file in &self.files {
            let detail = if file.kind == Kind::Pattern { "In your library" } else { "File" };
            if let Some(button) = row(ui, &file.name, detail, BUTTONS) {
                action = Some([Action::OpenFile, Action::DownloadFile, Action::DeleteFile][button](file.clone()));
            }
        }
        if self.items.is_empty() && self.files.is_empty() {
            ui.label(theme::note("Nothing yet. Drafts and drawings are kept here as you change them."));
        }
        if self.unreadable > 0 {
            let count = counted(self.unreadable as u64, "more item");
            ui.label(theme::note(format!("{count}, damaged or from a newer CoreLife, cannot be listed.")));
        }
        action
    }

    fn history_rows(&self, ui: &mut Ui) -> Option<Action> {
        let mut action = None;
        for removed in &self.history {
            let when = time_since(removed.date, self.host.date());
            let detail = match removed.removal {
                Removal::Edited => format!("As it was before a change {when}"),
                removal => format!("{}, {} {when}", describe(&removed.item), removal.word()),
            };
            match row(ui, &removed.item.name, &detail, &["Bring back", "Erase"]) {
                Some(0) => action = Some(Action::BringBack(removed.clone())),
                Some(_) => action = Some(Action::AskToErase(removed.clone())),
                None => {}
            }
        }
        if self.history.is_empty() {
            ui.label(theme::note("Nothing has been deleted or replaced."));
        }
        action
    }

    /// Its height is fixed, so that the rows stay under the pointer.
    fn outcome(&self, ui: &mut Ui) -> Option<Action> {
        let (text, tint) = match &self.outcome {
            Some(Ok(text)) => (text.as_str(), theme::TEXT),
            Some(Err(text)) => (text.as_str(), theme::DANGER),
            None if self.host.has_device_files() => ("It is kept in this browser only.", theme::MUTED),
            None => ("", theme::MUTED),
        };
        let size = egui::vec2(ui.available_width(), 32.0);
        let line = ui.allocate_ui_with_layout(size, egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.set_min_size(size);
            let erased = self.to_erase.clone().filter(|_| ui.button("Erase it").clicked());
            let label = egui::Label::new(theme::note(text).color(tint)).wrap();
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| ui.add(label));
            erased
        });
        line.inner.map(Action::Erase)
    }

    fn buttons(&mut self, ui: &mut Ui) -> Option<Request> {
        let mut request = None;
        ui.horizontal_wrapped(|ui| {
            if ui.add(Button::new("Download everything").fill(theme::ACCENT)).clicked() {
                request = Some(Request::DownloadEverything);
            }
            if ui.button("Restore…").on_hover_text("Add the work in such a download").clicked() {
                if self.host.has_device_files() {
                    self.host.choose_device_files();
                } else {
                    let picker = FilePicker::new(Rc::clone(&self.host), "Restore your work", &[BACKUP_ENDING]);
                    self.picker.insert(picker).ask();
                }
            }
            if ui.button("Close").clicked() {
                request = Some(Request::Close);
            }
        });
        request
    }

    fn act(&mut self, action: Action) -> Option<Request> {
        match action {
            Action::Open(kept) => return Some(Request::Open(kept)),
            Action::OpenFile(file) => return Some(Request::OpenFile(file.path)),
            Action::Download(kept) => self.download(&kept.item.file_name(), kept.item.bytes()),
            Action::DownloadFile(file) => {
                let name = file.path.file_name().unwrap_or_default().to_string_lossy();
                self.download(&name, self.workspace.read_own_file(&file).and_then(|item| item.bytes()));
            }
            Action::Delete(kept) => {
                return self.deleted(self.workspace.remove(&kept.path, Removal::Deleted), kept.path);
            }
            Action::DeleteFile(file) => return self.deleted(self.workspace.delete_own_file(&file), file.path),
            Action::BringBack(removed) => {
                let name = printable(&removed.item.name);
                let outcome = self.workspace.bring_back(&removed).map(|()| format!("Brought back {name}."));
                self.shows_history = outcome.is_err();
                self.report(outcome.map_err(|error| format!("Cannot bring it back: {error}")));
            }
            Action::AskToErase(removed) => {
                self.report(Err(format!("Erase {} for good?", printable(&removed.item.name))));
                self.to_erase = Some(removed.path);
            }
            Action::Erase(path) => {
                let erased = self.host.remove(&path);
                let request = erased.is_ok().then_some(Request::Deleted(path));
                self.report(erased.map(|()| "Erased it for good.".into()).map_err(|error| error.to_string()));
                return request;
            }
        }
        None
    }

    fn deleted(&mut self, outcome: Result<(), WorkspaceError>, path: PathBuf) -> Option<Request> {
        if outcome.is_ok() {
            self.report(Ok("Deleted. It can be brought back.".into()));
            return Some(Request::Deleted(path));
        }
        self.report(Err("It is not deleted, since no copy can be kept to bring back.".into()));
        self.to_erase = Some(path);
        None
    }
}

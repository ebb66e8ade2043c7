//! What the list of the user's work asks of the screens.

use std::path::Path;

use corelife_studio::host::files::has_ending;
use corelife_studio::workspace::{BACKUP_ENDING, Kept, Kind, LARGEST_BACKUP, WorkspaceError};
use corelife_text::{counted, shown};
use egui::Context;

use super::{DraftChoice, Screens};
use crate::editor::EditorScreen;
use crate::top_bar::Tab;
use crate::work_list::{Request, WorkList};

impl Screens {
    pub(super) fn open_work_list(&mut self) -> &mut WorkList {
        self.keep_work();
        self.work_list.get_or_insert_with(|| WorkList::new(self.host.clone(), self.workspace.clone()))
    }

    pub(super) fn show_work_list(&mut self, ctx: &Context) {
        let Some(request) = self.work_list.as_mut().and_then(|list| list.show(ctx)) else { return };
        ctx.request_repaint();
        match request {
            Request::Close => self.work_list = None,
            Request::Open(kept) if kept.item.kind == Kind::Drawing => {
                self.work_list = None;
                self.lab().resume(kept);
                self.tab = Tab::Laboratory;
            }
            Request::Open(kept) if kept.item.kind == Kind::Answer => {
                self.work_list = None;
                self.open_kept_answer(&kept);
            }
            Request::Open(kept) => {
                self.work_list = None;
                self.edit(DraftChoice::Kept(kept.into()));
            }
            Request::OpenFile(path) if has_ending(&path, "cl") => {
                self.work_list = None;
                self.edit(DraftChoice::File(path));
            }
            Request::OpenFile(path) => self.open_files(&[path]),
            Request::Deleted(path) => self.let_go_of(&path),
            Request::DownloadEverything => self.download_everything(),
        }
    }

    /// A screen must not go on showing what was deleted, or the next key would store it again.
    fn let_go_of(&mut self, deleted: &Path) {
        let has_it = |kept: Option<&Kept>| kept.is_some_and(|kept| kept.path == deleted);
        if let Some(editor) = self.editor.take_if(|editor| has_it(editor.state().kept())) {
            self.seating.draft_seat = None;
            self.open_draft(editor.path().map_or(DraftChoice::New, |path| DraftChoice::File(path.into())));
        }
        let has_lost_its_file = |editor: &mut EditorScreen| {
            !editor.is_unsaved()
                && editor.state().is_on_disk()
                && editor.path().is_some_and(|path| !self.host.exists(path))
        };
        if self.editor.take_if(has_lost_its_file).is_some() {
            self.seating.draft_seat = None;
            self.open_draft(DraftChoice::New);
        }
        if self.lab.take_if(|lab| has_it(lab.state().kept())).is_some() {
            self.keeper.session.pattern = None;
        }
        self.lessons.take_if(|lessons| has_it(lessons.answer().kept()));
    }

    fn download_everything(&mut self) {
        let backup = self.workspace.backup(&self.keeper.session, self.unkept_work());
        self.open_work_list().download(&format!("corelife-work.{BACKUP_ENDING}"), backup.map(String::into_bytes));
    }

    /// Adds a backup's work, and goes on from its session.
    pub(super) fn restore(&mut self, path: &Path) {
        let is_safe_to_leave = self.keep_work() && !self.editor.as_ref().is_some_and(|editor| editor.needs_saving());
        let json = self.host.read_existing(path, LARGEST_BACKUP).map_err(WorkspaceError::from);
        let outcome = match json.and_then(|json| self.workspace.restore(&json)) {
            Ok((added, session)) => {
                if is_safe_to_leave {
                    self.editor = None;
                    self.lab = None;
                    self.town = None;
                    self.lessons = None;
                    self.seating.draft_seat = None;
                    self.keeper.session = session.clone();
                    self.resume(&session, true);
                }
                Ok(format!("Restored {}. Nothing was replaced.", counted(added as u64, "item")))
            }
            Err(error) => {
                Err(format!("Cannot restore {}: {error}", shown(path.file_name().unwrap_or_default().as_ref())))
            }
        };
        self.open_work_list().report(outcome);
    }
}

//! The draft in the workspace: stored as it changes, and taken up again later or in another window.

use std::path::Path;

use corelife_warriors::{Origin, Source};

use super::file::DraftFile;
use super::{Editor, Notice};
use crate::host::files::Folder;
use crate::workspace::{Autosave, DraftBase, Item, Kept, Kind, OpenDraft, Workspace, WorkspaceError};

impl Editor {
    /// Takes up a stored draft. It has nothing to undo.
    pub fn resume(workspace: Workspace, kept: Kept) -> Self {
        let mut editor = Self::new(workspace, kept.item.text.clone(), None, String::new());
        editor.take_place_of(&kept.item);
        editor.autosave = Autosave::of(kept);
        editor
    }

    /// Takes up the draft that a session had open, if it is still there.
    pub fn reopen(workspace: &Workspace, open: &OpenDraft) -> Option<Self> {
        let kept = open.item.as_ref().and_then(|id| workspace.find(id));
        let mut editor = match (kept, &open.file) {
            (Some(kept), _) => Self::resume(workspace.clone(), kept),
            (None, Some(path)) if workspace.files().exists(Path::new(path)) => {
                Self::open(workspace.clone(), Path::new(path)).ok()?
            }
            (None, _) => Self::of(
                workspace.clone(),
                &Source { origin: Origin::Draft(open.name.clone()), text: open.text.clone()? },
            ),
        };
        editor.opening = open.opening;
        Some(editor)
    }

    /// What [`reopen`](Self::reopen) needs.
    pub fn as_open(&self) -> OpenDraft {
        OpenDraft {
            opening: self.opening,
            item: self.kept().map(|kept| kept.id.clone()),
            file: self.whole_path(),
            name: self.stem(),
            text: self.saved.clone().filter(|_| self.file.is_none() && self.kept().is_none()),
        }
    }

    /// Tells this opening of a draft from any other.
    pub fn opening(&self) -> u32 {
        self.opening
    }

    pub fn kept(&self) -> Option<&Kept> {
        self.autosave.held()
    }

    pub(super) fn whole_path(&self) -> Option<String> {
        let working = self.workspace.files().folder(Folder::Working).unwrap_or_default();
        working.join(self.path()?).to_str().map(Into::into)
    }

    /// Takes a stored draft's name and file. If the file has changed since, saving asks which to keep.
    fn take_place_of(&mut self, item: &Item) {
        self.name.clone_from(&item.name);
        self.file = item.file.as_ref().map(|DraftBase { path, text }| {
            let now = DraftFile::read(self.workspace.files(), Path::new(path)).ok();
            now.filter(|now| now.text() == *text).unwrap_or_else(|| DraftFile::vacant(Path::new(path)))
        });
        self.saved = self.file.as_ref().and_then(DraftFile::text);
    }

    /// The draft as the workspace would hold it.
    pub fn item(&self) -> Item {
        let mut item = Item::new(Kind::Draft, self.stem(), self.draft.text().into(), self.workspace.date());
        item.file =
            self.whole_path().map(|path| DraftBase { path, text: self.file.as_ref().and_then(DraftFile::text) });
        item
    }

    /// Whether closing the window now would lose none of the draft.
    pub fn is_kept(&self) -> bool {
        !self.is_unsaved() || self.kept().is_some_and(|kept| kept.item.text == self.draft.text())
    }

    /// Stores the draft while it differs from its file, and takes it off the list once it does not.
    pub fn keep(&mut self) -> Result<(), WorkspaceError> {
        if !self.is_unsaved() {
            self.autosave.finish(&self.workspace, self.draft.text());
        } else if !self.is_kept() {
            let item = self.item();
            self.autosave.keep(&self.workspace, item)?;
        }
        Ok(())
    }

    /// Shows another window's changes to the draft, unless this one has made its own.
    pub fn follow_other_windows(&mut self) {
        if !self.is_kept() || self.typing.is_some() || self.question.is_some() {
            return;
        }
        if let Some(item) = self.autosave.follow(&self.workspace) {
            self.take_place_of(&item);
            self.draft.set(item.text);
            self.notice = Some(Notice::Done("Loaded the changes from another window.".into()));
        }
    }
}

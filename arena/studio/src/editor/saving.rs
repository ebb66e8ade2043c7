//! Opening, saving and leaving a draft, so that neither it nor its file is lost unasked.

use std::path::Path;

use corelife_text::{printable, shortened, shown};
use corelife_warriors::{Origin, Source};

use super::file::{DraftFile, with_plain_line_ends};
use super::{Editor, Notice, Question};
use crate::host::files::{FileError, warrior_path};
use crate::workspace::{Kept, Kind, Workspace};

impl Editor {
    /// Edits a file, which need not exist yet. Changes to it that were left unsaved are taken up again.
    pub fn open(workspace: Workspace, path: &Path) -> Result<Self, FileError> {
        let file = DraftFile::read(workspace.files(), path)?;
        let text = file.text();
        let mut editor = Self::new(workspace.clone(), text.clone().unwrap_or_default(), Some(file), String::new());
        let whole_path = editor.whole_path();
        let mut drafts = workspace.items();
        drafts.retain(|kept| kept.item.file.as_ref().is_some_and(|file| Some(&file.path) == whole_path.as_ref()));
        let is_up_to_date = |kept: &&Kept| kept.item.file.as_ref().is_some_and(|file| file.text == text);
        if let Some(kept) = drafts.iter().find(is_up_to_date) {
            editor = Self { file: editor.file, ..Self::resume(workspace, kept.clone()) };
            editor.notice = Some(Notice::Done("Went on from the changes that you had not saved.".into()));
        } else if !drafts.is_empty() {
            editor.notice = Some(Notice::Done("An unsaved draft of this file is in Your work.".into()));
        }
        Ok(editor)
    }

    /// Edits a warrior. One from a file is read afresh, and one that is just a stored draft is that draft.
    pub fn of(workspace: Workspace, source: &Source) -> Self {
        let text = with_plain_line_ends(&source.text);
        let name = match &source.origin {
            Origin::File(path) => {
                let opened = workspace.files().exists(path).then(|| Self::open(workspace.clone(), path).ok());
                let vacant = || Self::new(workspace, text, Some(DraftFile::vacant(path)), String::new());
                return opened.flatten().unwrap_or_else(vacant);
            }
            Origin::BuiltIn(name) => (*name).into(),
            Origin::Draft(name) => name.clone(),
            _ => "warrior".into(),
        };
        match workspace.items().into_iter().find(|kept| kept.item.kind == Kind::Draft && kept.item.text == text) {
            Some(kept) => Self::resume(workspace, kept),
            None => Self::new(workspace, text, None, name),
        }
    }

    pub fn title(&self) -> String {
        let file = self.path().and_then(Path::file_name);
        shortened(&file.map_or_else(|| printable(&self.stem()), |file| shown(Path::new(file))), 32)
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved.as_deref() != Some(self.draft.text())
    }

    /// Whether the draft is just what its file held when last seen.
    pub fn is_on_disk(&self) -> bool {
        self.file.as_ref().and_then(DraftFile::text).is_some_and(|text| text == self.draft.text())
    }

    /// Its file's name with no ending, or else its `.name`, or else that of the warrior that it began as.
    pub(super) fn stem(&self) -> String {
        let of_file = self.path().and_then(Path::file_stem).map(|stem| stem.to_string_lossy().into());
        let own = || Some(self.draft.sheet().directive("name")).filter(|name| !name.is_empty());
        of_file.or_else(own).unwrap_or_else(|| self.name.clone())
    }

    pub fn source(&self) -> Source {
        let origin = match self.path() {
            Some(path) if self.is_on_disk() => Origin::File(path.to_owned()),
            _ => Origin::Draft(self.stem()),
        };
        Source { origin, text: self.draft.text().into() }
    }

    fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result<(), FileError>) {
        if let Err(error) = action(self) {
            self.notice = Some(Notice::Problem(error.to_string()));
            self.leaving &= self.question.is_some();
        }
    }

    pub fn save(&mut self) {
        if !self.finish_typing() {
            self.leaving = false;
            return;
        }
        match self.file.clone() {
            Some(file) => self.attempt(|editor| editor.save_if_unchanged(file)),
            None => self.save_as(),
        }
    }

    pub fn save_as(&mut self) {
        if self.finish_typing() {
            let path = self
                .path()
                .map_or_else(|| self.item().file_name().to_lowercase(), |path| path.to_string_lossy().into());
            self.question = Some(Question::Path(path));
            self.notice = None;
        }
    }

    fn save_if_unchanged(&mut self, file: DraftFile) -> Result<(), FileError> {
        match file.changed(self.workspace.files())? {
            Some(now) if now.text().is_some() => self.question = Some(Question::Overwrite(now)),
            _ => self.write(file)?,
        }
        Ok(())
    }

    fn write(&mut self, mut file: DraftFile) -> Result<(), FileError> {
        let is_own_text = self.is_file_remembered && self.file.as_ref() == Some(&file);
        if !is_own_text && file.text().is_some_and(|text| text != self.draft.text()) {
            // A full or missing history must not keep the user from saving.
            let _ = self.workspace.remember_file(&file.path);
        }
        file.write(self.workspace.files(), self.draft.text())?;
        self.notice = Some(Notice::Done(format!("Saved {}", shown(&file.path))));
        self.saved = Some(self.draft.text().into());
        self.file = Some(file);
        self.is_file_remembered = true;
        self.question = None;
        self.autosave.finish(&self.workspace, self.draft.text());
        Ok(())
    }

    /// Follows a change to the file if that loses nothing, and otherwise warns of it. While a question is open or a
    /// cell is being typed it does nothing, and returns false.
    pub fn watch_file(&mut self) -> bool {
        if self.question.is_some() || self.typing.is_some() {
            return false;
        }
        let Some(Ok(Some(now))) = self.file.as_ref().map(|file| file.changed(self.workspace.files())) else {
            return true;
        };
        if now.text().is_none() {
            // The draft is now the only copy.
            self.saved = None;
            self.file = Some(now);
            self.report(Err("the file is gone from the disk; saving puts it back".into()));
        } else if now.text().as_deref() == Some(self.draft.text()) {
            // Another window has saved this very draft.
            self.saved = now.text();
            self.file = Some(now);
        } else if self.is_unsaved() {
            self.notice.get_or_insert(Notice::Problem("the file changed on disk; saving asks which to keep".into()));
        } else {
            self.load(now);
        }
        true
    }

    fn load(&mut self, file: DraftFile) {
        // The draft goes from the workspace to its history, with the latest keys in it.
        let _ = self.keep();
        self.saved = file.text();
        self.draft.set(file.text().unwrap_or_default());
        self.is_file_remembered = false;
        self.file = Some(file);
        self.notice = Some(Notice::Done("Loaded the file from disk. Undo brings back what was here.".into()));
    }

    /// Asks whether to save before leaving. [`Self::has_left`] tells when that is answered.
    pub fn leave(&mut self) {
        self.leaving = true;
        self.question = self.is_unsaved().then_some(Question::Unsaved);
    }

    pub fn has_left(&self) -> bool {
        self.leaving && self.question.is_none()
    }

    /// Answers the question with yes: write out, save, or replace.
    pub fn agree(&mut self) {
        match self.question.take() {
            Some(Question::Expand(change)) => self.apply(change),
            Some(Question::Unsaved) => self.save(),
            Some(Question::Overwrite(file)) => self.attempt(|editor| editor.save_if_unchanged(file)),
            Some(Question::Path(typed)) => {
                let own = Some(self.workspace.files().typed_path(&typed)).filter(|path| self.path() == Some(path));
                let path = own.unwrap_or_else(|| warrior_path(self.workspace.files(), &typed));
                let known = self.file.clone().filter(|file| file.path == path);
                // If the file cannot be written, the question stays for another try.
                self.question = Some(Question::Path(typed));
                if !path.as_os_str().is_empty() {
                    self.attempt(|editor| editor.save_if_unchanged(known.unwrap_or_else(|| DraftFile::vacant(&path))));
                }
            }
            None => {}
        }
    }

    /// Answers the question by giving up the draft: for nothing, or for what the file holds.
    pub fn discard(&mut self) {
        match self.question.take() {
            Some(Question::Overwrite(file)) => {
                self.leaving = false;
                self.load(file);
            }
            // If it cannot be moved to the history, it stays on the list.
            Some(Question::Unsaved) => _ = self.autosave.delete(&self.workspace),
            _ => {}
        }
    }

    /// Answers the question of saving by leaving the draft in the workspace.
    pub fn put_off_saving(&mut self) {
        self.question = None;
    }

    pub fn cancel(&mut self) {
        self.question = None;
        self.leaving = false;
    }
}

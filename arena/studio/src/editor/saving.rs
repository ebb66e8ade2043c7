//! Opening, saving and leaving a draft, so that neither it nor its file is lost unasked.

use std::path::Path;
use std::rc::Rc;

use corelife_text::{shortened, shown};
use corelife_warriors::{Origin, Source};

use super::file::{DraftFile, with_plain_line_ends};
use super::recovery::{DraftOf, RecoveryCopy};
use super::{Editor, Notice, Question};
use crate::host::files::{FileError, Files};

impl Editor {
    /// Edits a file, which need not exist yet.
    pub fn open(files: Rc<dyn Files>, path: &Path) -> Result<Self, FileError> {
        let file = DraftFile::read(&*files, path)?;
        Ok(Self::new(files, file.text().unwrap_or_default(), Some(file), String::new()))
    }

    /// Edits a warrior. One from a file is read afresh, if the file is still there.
    pub fn of(files: Rc<dyn Files>, source: &Source) -> Self {
        let text = with_plain_line_ends(&source.text);
        match &source.origin {
            Origin::File(path) => {
                let file = DraftFile::read(&*files, path).unwrap_or_else(|_| DraftFile::vacant(path));
                Self::new(files, file.text().unwrap_or(text), Some(file), String::new())
            }
            Origin::BuiltIn(name) => Self::new(files, text, None, (*name).into()),
            Origin::Draft(name) => Self::new(files, text, None, name.clone()),
            _ => Self::new(files, text, None, "warrior".into()),
        }
    }

    /// Takes up a draft that was left unsaved. Undo goes back to what its file holds.
    pub fn recover(files: Rc<dyn Files>, copy: RecoveryCopy) -> Self {
        let origin = match copy.of.clone() {
            DraftOf::File(path) => Origin::File(path),
            DraftOf::Name(name) => Origin::Draft(name),
        };
        let mut editor = Self::of(files, &Source { origin, text: String::new() });
        editor.draft.set(copy.text.clone());
        editor.notice = Some(Notice::Done("Recovered the draft. It is not saved yet.".into()));
        editor.recovery = Some(copy);
        editor
    }

    pub fn title(&self) -> String {
        let file = self.path().and_then(Path::file_name);
        shortened(&file.map_or(self.name.clone(), |file| shown(Path::new(file))), 32)
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

    pub fn is_unsaved(&self) -> bool {
        self.draft.text() != self.saved
    }

    /// Whether the draft is just what its file held when last seen.
    pub fn is_on_disk(&self) -> bool {
        self.file.as_ref().and_then(DraftFile::text).is_some_and(|text| text == self.draft.text())
    }

    fn stem(&self) -> String {
        self.path().and_then(Path::file_stem).map_or(self.name.clone(), |stem| stem.to_string_lossy().into())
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
            let path = self.path().map_or(format!("{}.cl", self.name), |path| path.to_string_lossy().into());
            self.question = Some(Question::Path(path));
            self.notice = None;
        }
    }

    fn save_if_unchanged(&mut self, file: DraftFile) -> Result<(), FileError> {
        match file.changed(&*self.files)? {
            Some(now) if now.text().is_some() => self.question = Some(Question::Overwrite(now)),
            _ => self.write(file)?,
        }
        Ok(())
    }

    fn write(&mut self, mut file: DraftFile) -> Result<(), FileError> {
        file.write(&*self.files, self.draft.text())?;
        self.notice = Some(Notice::Done(format!("Saved {}", shown(&file.path))));
        self.saved = self.draft.text().into();
        self.file = Some(file);
        self.question = None;
        self.remove_recovery_copy();
        Ok(())
    }

    /// Whether [`update_recovery_copy`](Self::update_recovery_copy) has anything to do.
    pub fn recovery_copy_is_stale(&self) -> bool {
        self.recovery.as_ref().map(|copy| copy.text.as_str()) != self.is_unsaved().then(|| self.draft.text())
    }

    /// Keeps a copy of the draft while it is unsaved, and none once it is not. A failure is shown as a notice.
    pub fn update_recovery_copy(&mut self) {
        if !self.is_unsaved() {
            return self.remove_recovery_copy();
        }
        let of = self.path().map_or_else(|| DraftOf::Name(self.name.clone()), |path| DraftOf::File(path.into()));
        let mut copy = RecoveryCopy { path: Default::default(), of, text: self.draft.text().into() };
        let known = self.recovery.take().map(|old| old.path).filter(|path| !path.as_os_str().is_empty());
        let written = known.map_or_else(|| RecoveryCopy::new_path(&*self.files), Ok).and_then(|path| {
            copy.path = path;
            copy.write(&*self.files)
        });
        if let Err(error) = written {
            self.notice.get_or_insert(Notice::Problem(format!("no recovery copy is kept: {error}")));
        }
        // After a failure, the next try waits for the next change.
        self.recovery = Some(copy);
    }

    /// For when the draft is saved or given up.
    pub fn remove_recovery_copy(&mut self) {
        if let Some(copy) = self.recovery.take() {
            // At worst it is offered once more.
            let _ = self.files.remove(&copy.path);
        }
    }

    /// Follows a change to the file if that loses nothing, and otherwise warns of it. While a question is open or a
    /// cell is being typed it does nothing, and returns false.
    pub fn watch_file(&mut self) -> bool {
        if self.question.is_some() || self.typing.is_some() {
            return false;
        }
        let Some(Ok(Some(now))) = self.file.as_ref().map(|file| file.changed(&*self.files)) else { return true };
        if now.text().is_none() {
            // The draft is now the only copy.
            self.saved = String::new();
            self.file = Some(now);
            self.report(Err("the file is gone from the disk; saving puts it back".into()));
        } else if self.is_unsaved() {
            self.notice.get_or_insert(Notice::Problem("the file changed on disk; saving asks which to keep".into()));
        } else {
            self.load(now);
        }
        true
    }

    fn load(&mut self, file: DraftFile) {
        self.saved = file.text().unwrap_or_default();
        self.draft.set(self.saved.clone());
        self.file = Some(file);
        self.notice = Some(Notice::Done("Loaded the file from disk. Undo brings back what was here.".into()));
    }

    /// Asks to be rid of this draft. [`Self::has_left`] tells when that is agreed.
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
                let path = self.files.typed_path(&typed);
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
        if let Some(Question::Overwrite(file)) = self.question.take() {
            self.leaving = false;
            self.load(file);
        }
    }

    pub fn cancel(&mut self) {
        self.question = None;
        self.leaving = false;
    }
}

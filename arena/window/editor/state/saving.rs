//! Opening, saving and leaving a draft, so that neither it nor its file is lost unasked.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::super::home::{Home, with_plain_line_ends};
use super::{Editor, Notice, Question};
use crate::files;
use corelife_warriors::text;
use corelife_warriors::{Origin, Source};

impl Editor {
    /// Edits a file, which need not exist yet.
    pub fn open(path: &Path) -> Result<Self> {
        let home = Home::read(path)?;
        Ok(Self::new(home.text().unwrap_or_default(), Some(home), String::new()))
    }

    /// Edits a warrior. One from a file is read afresh, if the file is still there.
    pub fn of(source: &Source) -> Self {
        let text = with_plain_line_ends(&source.text);
        match &source.origin {
            Origin::File(path) => {
                let home = Home::read(path).unwrap_or_else(|_| Home::vacant(path));
                Self::new(home.text().unwrap_or(text), Some(home), String::new())
            }
            Origin::BuiltIn(name) => Self::new(text, None, (*name).into()),
            Origin::Draft(name) => Self::new(text, None, name.clone()),
            Origin::Stdin => Self::new(text, None, "warrior".into()),
        }
    }

    pub fn title(&self) -> String {
        let file = self.home.as_ref().and_then(|home| home.path.file_name());
        text::shortened(&file.map_or(self.name.clone(), |file| files::shown(Path::new(file))), 32)
    }

    pub fn path(&self) -> Option<&Path> {
        self.home.as_ref().map(|home| home.path.as_path())
    }

    pub fn is_unsaved(&self) -> bool {
        self.draft.text() != self.saved
    }

    /// Whether the draft is just what its file held when last seen.
    pub fn is_on_disk(&self) -> bool {
        self.home.as_ref().and_then(Home::text).is_some_and(|text| text == self.draft.text())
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

    fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(error) = action(self) {
            self.notice = Some(Notice::Problem(format!("{error:#}")));
            self.leaving &= self.question.is_some();
        }
    }

    pub fn save(&mut self) {
        if !self.finish_typing() {
            self.leaving = false;
            return;
        }
        match self.home.clone() {
            Some(home) => self.attempt(|editor| editor.save_if_unchanged(home)),
            None => self.save_as(),
        }
    }

    pub fn save_as(&mut self) {
        if self.finish_typing() {
            let path = self.path().map_or(format!("{}.cl", self.name), |path| path.to_string_lossy().into());
            (self.question, self.notice) = (Some(Question::Path(path)), None);
        }
    }

    fn save_if_unchanged(&mut self, home: Home) -> Result<()> {
        match home.changed()? {
            Some(now) if now.text().is_some() => self.question = Some(Question::Overwrite(now)),
            _ => self.write(home)?,
        }
        Ok(())
    }

    fn write(&mut self, mut home: Home) -> Result<()> {
        home.write(self.draft.text())?;
        self.notice = Some(Notice::Done(format!("Saved {}", files::shown(&home.path))));
        (self.saved, self.home, self.question) = (self.draft.text().into(), Some(home), None);
        Ok(())
    }

    /// Follows a change to the file if that loses nothing, and otherwise warns of it.
    pub fn watch_file(&mut self) {
        let Some(Ok(Some(now))) = self.home.as_ref().map(Home::changed) else { return };
        if self.question.is_some() || self.typing.is_some() {
            return;
        }
        if now.text().is_none() {
            // The draft is now the only copy.
            (self.saved, self.home) = (String::new(), Some(now));
            self.report(Err("the file is gone from the disk; saving puts it back".into()));
        } else if self.is_unsaved() {
            self.notice.get_or_insert(Notice::Problem("the file changed on disk; saving asks which to keep".into()));
        } else {
            self.load(now);
        }
    }

    fn load(&mut self, home: Home) {
        self.saved = home.text().unwrap_or_default();
        self.draft.set(self.saved.clone());
        self.home = Some(home);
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
            Some(Question::Overwrite(home)) => self.attempt(|editor| editor.save_if_unchanged(home)),
            Some(Question::Path(typed)) => {
                let path = typed_path(&typed);
                let known = self.home.clone().filter(|home| home.path == path);
                // If the file cannot be written, the question stays for another try.
                self.question = Some(Question::Path(typed));
                if !path.as_os_str().is_empty() {
                    self.attempt(|editor| editor.save_if_unchanged(known.unwrap_or_else(|| Home::vacant(&path))));
                }
            }
            None => {}
        }
    }

    /// Answers the question by giving up the draft: for nothing, or for what the file holds.
    pub fn discard(&mut self) {
        if let Some(Question::Overwrite(home)) = self.question.take() {
            self.leaving = false;
            self.load(home);
        }
    }

    pub fn cancel(&mut self) {
        (self.question, self.leaving) = (None, false);
    }
}

/// No shell has seen this path, so `~` is still in it.
fn typed_path(typed: &str) -> PathBuf {
    match (typed.trim().strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => typed.trim().into(),
    }
}

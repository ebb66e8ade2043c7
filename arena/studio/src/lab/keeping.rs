//! The drawing in the workspace: stored as it changes, and taken up again later.

use corelife_life::format;

use super::Lab;
use super::error::Result;
use super::tools::Tool;
use crate::link::{Link, pattern_text};
use crate::workspace::{Autosave, Item, Kept, Kind, Workspace, WorkspaceError};

/// Writing out a larger pattern after each stroke would hold up the drawing.
const MOST_KEPT_MEMORY: usize = 16 << 20;
/// The same for the link in the page's address, which is compressed too.
const MOST_LINKED_MEMORY: usize = 1 << 20;
const LONGEST_KEPT_LINK: usize = 100_000;

impl Lab {
    /// Opens a stored drawing, ready to draw on.
    pub fn resume(&mut self, kept: Kept) -> Result<()> {
        let is_first = self.run.origin == Default::default();
        self.open(format::read(kept.item.text.as_bytes())?)?;
        self.saved.pop();
        // After a reload, Undo must not lead to an empty scene.
        self.undos.pop_if(|_| is_first);
        self.tool = Tool::Draw;
        self.autosave = Autosave::of(kept);
        self.kept = Some(self.revision);
        Ok(())
    }

    pub fn kept(&self) -> Option<&Kept> {
        self.autosave.held()
    }

    /// Whether closing the window now would lose none of the drawing.
    pub fn is_kept(&self) -> bool {
        !self.is_unsaved() || self.kept == Some(self.revision)
    }

    /// The start of the run, as the workspace would hold it.
    pub fn item(&self, date: u64) -> Result<Item, WorkspaceError> {
        let origin = &self.run.origin;
        let text = pattern_text(origin).map_err(|error| WorkspaceError::Damaged(error.to_string()))?;
        let name = origin.name.clone().unwrap_or_else(|| "Untitled".into());
        Ok(Item::new(Kind::Drawing, name, String::from_utf8_lossy(&text).into(), date))
    }

    /// Stores the drawing. One that was cleared or undone stays on the list as it last was.
    pub fn keep(&mut self, workspace: &Workspace) -> Result<(), WorkspaceError> {
        if !self.is_unsaved() {
            self.let_go_of_drawing();
        } else if !self.is_kept() {
            if self.run.origin.cells.memory() > MOST_KEPT_MEMORY {
                return Err(WorkspaceError::TooLarge);
            }
            let item = self.item(workspace.date())?;
            self.autosave.keep(workspace, item)?;
            self.kept = Some(self.revision);
        }
        Ok(())
    }

    /// Shows another window's changes to the drawing, unless this one has made its own.
    pub fn follow_other_windows(&mut self, workspace: &Workspace) -> Result<()> {
        if self.is_kept() && self.stroke.is_none() && self.autosave.follow(workspace).is_some() {
            self.kept().cloned().map_or(Ok(()), |kept| self.resume(kept))?;
        }
        Ok(())
    }

    /// Takes the drawing off the list, since it is now in the library or in a file.
    pub fn mark_saved(&mut self, workspace: &Workspace) {
        let text = self.item(0).map(|item| item.text).unwrap_or_default();
        self.autosave.finish(workspace, &text);
        self.saved.push(self.revision);
        self.kept = None;
    }

    pub(super) fn let_go_of_drawing(&mut self) {
        self.autosave = Autosave::default();
        self.kept = None;
    }

    /// The fragment of a link to the start of the run, unless that is empty or large.
    pub fn short_link(&self) -> Option<String> {
        let origin = &self.run.origin;
        if *origin == Default::default() || origin.cells.memory() > MOST_LINKED_MEMORY {
            return None;
        }
        Link::Pattern(origin.clone()).to_url("").ok().filter(|link| link.len() <= LONGEST_KEPT_LINK)
    }
}

//! The laboratory as the workspace knows it.

use corelife_studio::lab::{Lab, Tool};
use corelife_studio::link::Link;
use corelife_studio::workspace::{Kept, OpenPattern, WorkspaceError};

use super::{LabScreen, NextScene};

impl LabScreen {
    pub fn state(&self) -> &Lab {
        &self.lab
    }

    /// Brings the drawing and the workspace up to date with each other.
    pub fn keep(&mut self) -> Result<(), WorkspaceError> {
        let workspace = self.workspace.clone();
        self.attempt(|lab| lab.follow_other_windows(&workspace));
        self.lab.keep(&workspace)
    }

    /// Opens a stored drawing.
    pub fn resume(&mut self, kept: Kept) {
        if self.lab.kept() != Some(&kept) {
            self.ask_to_leave_for(NextScene::Resume(kept.into()));
        }
    }

    /// What [`reopen`](Self::reopen) needs.
    pub fn as_open(&self) -> Option<OpenPattern> {
        let drawing = self.lab.kept().map(|kept| OpenPattern::Item(kept.id.clone()));
        drawing.or_else(|| self.lab.short_link().map(OpenPattern::Link))
    }

    /// Opens what a session had, if that is still there.
    pub fn reopen(&mut self, open: Option<&OpenPattern>) {
        match open {
            Some(OpenPattern::Item(id)) => self.workspace.find(id).into_iter().for_each(|kept| self.resume(kept)),
            Some(OpenPattern::Link(link)) => {
                if let Ok(Link::Pattern(pattern)) = Link::parse(link) {
                    self.lab.tool = if pattern.cells.is_empty() { Tool::Draw } else { Tool::Pan };
                    self.ask_to_leave_for(NextScene::Open(pattern.into()));
                }
            }
            None => {}
        }
    }
}

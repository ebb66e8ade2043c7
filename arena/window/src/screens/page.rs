//! The screens' side of `app/page.rs`.

use std::path::Path;

use super::{DraftChoice, Screens};
use crate::editor::EditorScreen;
use crate::lab::LabScreen;
use crate::top_bar::Tab;

impl Screens {
    pub fn tab(&self) -> Tab {
        self.tab
    }

    pub fn battle_in_words(&self) -> String {
        self.arena.state_in_words()
    }

    pub fn screen_in_words(&self) -> String {
        let own = match self.tab {
            Tab::Arena => self.arena.notice_in_words(),
            Tab::Editor => self.editor.as_ref().map(EditorScreen::state_in_words),
            Tab::Laboratory => self.lab.as_ref().map(LabScreen::state_in_words),
            Tab::Town => None,
        };
        let shared = self.shared.as_ref().map(|(_, message)| message.clone());
        [self.warning.clone(), shared, own].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub fn draft_file(&self) -> Option<&Path> {
        self.editor.as_ref()?.path()
    }

    pub fn keep_draft(&mut self) {
        self.editor.iter_mut().for_each(EditorScreen::keep_draft);
    }

    pub fn resume_draft(&mut self, path: &Path) -> bool {
        let copy = self.recovery_copies.iter().find(|copy| copy.path == path).cloned().map(DraftChoice::Recover);
        let Some(choice) = copy.or(self.host.exists(path).then(|| DraftChoice::File(path.into()))) else {
            return false;
        };
        let tab = self.tab;
        self.edit(choice);
        self.tab = tab;
        self.shows_welcome = false;
        true
    }

    pub fn has_unsaved_drawing(&self) -> bool {
        self.lab.as_ref().is_some_and(LabScreen::is_unsaved)
    }
}

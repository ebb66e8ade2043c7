//! What a web page needs of the window beyond frames: its address, its text for screen readers, and its reloading.

use std::path::Path;

use corelife_studio::link::Link;

use super::App;
use crate::screens::StartError;
use crate::top_bar::Tab;

const SCREEN_NAMES: [(Tab, &str); 4] =
    [(Tab::Arena, "arena"), (Tab::Editor, "editor"), (Tab::Laboratory, "laboratory"), (Tab::Town, "town")];

impl App {
    /// Shows a link's battle or pattern. No draft is replaced, and if the link cannot be shown nothing changes.
    pub fn open_link(&mut self, link: Link) -> Result<(), StartError> {
        self.screens.open_link(link)
    }

    /// `arena`, `editor`, `laboratory` or `town`.
    pub fn screen_name(&self) -> &'static str {
        SCREEN_NAMES.iter().find(|(tab, _)| *tab == self.screens.tab()).map_or("", |(_, name)| name)
    }

    /// Goes to the screen of this name, and returns whether there is one.
    pub fn show_screen(&mut self, name: &str) -> bool {
        SCREEN_NAMES.iter().find(|(_, known)| *known == name).map(|&(tab, _)| self.screens.show(tab)).is_some()
    }

    /// Who leads in the arena, or who won and why.
    pub fn battle_in_words(&self) -> String {
        self.screens.battle_in_words()
    }

    /// What else the window is telling the user: a warning, the debugger's notice, or the draft's mistakes.
    pub fn screen_in_words(&self) -> String {
        self.screens.screen_in_words()
    }

    /// The file that the editor has open.
    pub fn draft_file(&self) -> Option<&Path> {
        self.screens.draft_file()
    }

    /// Brings the draft's recovery copy up to date now, since there may be no next frame.
    pub fn keep_draft(&mut self) {
        self.screens.keep_draft();
    }

    /// Puts a recovery copy or a file in the editor without showing it, and returns whether there was one.
    pub fn resume_draft(&mut self, path: &Path) -> bool {
        self.screens.resume_draft(path)
    }

    /// Whether the laboratory has changes that are not saved. Unlike a draft, they have no recovery copy.
    pub fn has_unsaved_drawing(&self) -> bool {
        self.screens.has_unsaved_drawing()
    }
}

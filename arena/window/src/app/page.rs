//! What a web page needs of the window beyond frames: its address, its text for screen readers, and its reloading.

use std::path::Path;

use corelife_studio::link::Link;

use super::App;
use crate::screens::StartError;
use crate::top_bar::Tab;

impl App {
    /// Shows a link's battle or pattern. No draft is replaced, and if the link cannot be shown nothing changes.
    pub fn open_link(&mut self, link: Link) -> Result<(), StartError> {
        self.screens.open_link(link)
    }

    /// The name of the screen that is shown, in lower case.
    pub fn screen_name(&self) -> String {
        self.screens.tab().name().to_ascii_lowercase()
    }

    /// Goes to the screen of this name, and returns whether there is one.
    pub fn show_screen(&mut self, name: &str) -> bool {
        Tab::named(name).map(|tab| self.screens.show(tab)).is_some()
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

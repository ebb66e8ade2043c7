//! What a web page needs of the window beyond frames: its address, its text for screen readers, and its closing.

use corelife_studio::workspace::Session;

use super::App;
use crate::screens::HistoryStep;

impl App {
    /// Shows what an address asks for: a link, or a screen such as `#editor`. `step` is the session that the browser's
    /// history holds for it, if the user has come back to it. No draft or drawing is replaced.
    pub fn go_to(&mut self, fragment: &str, step: Option<&Session>) {
        self.screens.go_to(fragment, step);
    }

    /// The changes to make to the browser's history since the last call, in order.
    pub fn take_history_steps(&mut self) -> Vec<HistoryStep> {
        self.screens.take_history_steps()
    }

    /// One line about the screen that is shown. In the arena that is who leads, or who won and why.
    pub fn result_in_words(&self) -> String {
        self.screens.result_in_words()
    }

    /// The control that has the keyboard, or else what the window is telling the user: a warning, the debugger's
    /// notice, or the draft's mistakes.
    pub fn screen_in_words(&self) -> String {
        self.focused_control.clone().unwrap_or_else(|| self.screens.screen_in_words(&self.ctx))
    }

    /// Stores everything now, since there may be no next frame. Returns whether that worked.
    pub fn keep_work(&mut self) -> bool {
        self.screens.keep_work()
    }
}

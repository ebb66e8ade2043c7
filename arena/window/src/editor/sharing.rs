//! The editor as a web page knows it: a draft to read aloud and to send to a hill.

use corelife_studio::editor::Notice;

use super::EditorScreen;

impl EditorScreen {
    /// Returns whether the cell that was being typed, if any, is now part of the draft.
    pub fn finish_typing(&mut self) -> bool {
        self.editor.finish_typing()
    }

    /// The hill assembles it for its own settings, and shows any mistakes.
    pub(super) fn challenge(&mut self) {
        if self.editor.finish_typing() {
            self.host.challenge(self.editor.title().trim_end_matches(".cl"), self.editor.draft.text());
        }
    }

    /// The draft's name, the last notice, and the first mistake.
    pub fn state_in_words(&self) -> String {
        let draft = &self.editor.draft;
        let mistake = draft.diagnostics().first().map_or("No mistakes".into(), |diagnostic| {
            let found = diagnostic.locate(draft.text());
            format!("Line {}: {}: {}", found.location.line, found.severity, found.message)
        });
        let notice = self.editor.notice.iter().map(|(Notice::Done(text) | Notice::Problem(text))| format!(" {text}"));
        format!("Editing {}. {mistake}.{}", self.editor.title(), String::from_iter(notice))
    }
}

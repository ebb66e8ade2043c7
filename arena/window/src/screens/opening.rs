//! Which screen gets a file that the user has chosen or dropped.

use std::path::{Path, PathBuf};

use corelife_studio::host::files::has_ending;
use corelife_studio::lesson::LESSON_ENDING;
use corelife_studio::patterns;
use corelife_studio::workspace::{BACKUP_ENDING, LARGEST_BACKUP};

use super::{DraftChoice, Screens};
use crate::top_bar::Tab;

impl Screens {
    /// A pattern goes to the laboratory. Warriors join the battle, unless the editor is shown.
    pub fn open_files(&mut self, paths: &[PathBuf]) {
        let Some(last) = paths.last() else { return };
        if self.is_backup(last) {
            return self.restore(last);
        }
        self.work_list = None;
        if has_ending(last, LESSON_ENDING) {
            return self.open_lesson_file(last);
        }
        let is_pattern = patterns::endings().iter().chain(&[BACKUP_ENDING]).any(|ending| has_ending(last, ending));
        if is_pattern || (self.tab == Tab::Laboratory && !has_ending(last, "cl")) {
            self.tab = Tab::Laboratory;
            self.lab().load(last);
        } else if self.tab == Tab::Editor {
            self.edit(DraftChoice::File(last.clone()));
        } else {
            self.show_arena();
            self.open_setup().add_files(paths);
        }
    }

    /// A pattern may be JSON too, but it is a list of rows.
    fn is_backup(&self, path: &Path) -> bool {
        let is_list = |json: Vec<u8>| json.iter().find(|byte| b"[{".contains(byte)) == Some(&b'[');
        has_ending(path, BACKUP_ENDING) && !self.host.read_existing(path, LARGEST_BACKUP).is_ok_and(is_list)
    }
}

//! What the file picker does, with no window: list a folder, and make sense of a typed path.

use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use corelife_studio::host::files::{FileError, Files, Folder, Listed, has_ending};
use corelife_text::shown;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct FolderItem {
    pub path: PathBuf,
    pub name: String,
    pub is_folder: bool,
}

pub(super) struct Browser {
    files: Rc<dyn Files>,
    pub folder: PathBuf,
    /// The endings of the files that are wanted, without their dots.
    pub endings: Vec<&'static str>,
    /// Whether to list hidden entries, and files with other endings.
    pub show_all: bool,
    entries: Vec<FolderItem>,
}

impl Browser {
    /// It starts in the working folder, which is not listed until it is opened.
    pub fn new(files: Rc<dyn Files>, endings: &[&'static str]) -> Self {
        let folder = files.folder(Folder::Working).unwrap_or_default();
        Self { files, folder, endings: endings.to_vec(), show_all: false, entries: Vec::new() }
    }

    /// Folders and then files, by name.
    pub fn listed(&self) -> Vec<&FolderItem> {
        let has_ending = |entry: &FolderItem| self.endings.iter().any(|ending| has_ending(&entry.path, ending));
        let wanted = |entry: &&FolderItem| !entry.name.starts_with('.') && (entry.is_folder || has_ending(entry));
        self.entries.iter().filter(|entry| self.show_all || wanted(entry)).collect()
    }

    /// A typed path, from this folder unless it says otherwise.
    pub fn resolve(&self, typed: &str) -> PathBuf {
        let mut path = self.folder.clone();
        for step in self.files.typed_path(typed).components() {
            match step {
                Component::ParentDir => _ = path.pop(),
                Component::CurDir => {}
                _ => path.push(step),
            }
        }
        path
    }

    /// Enters a folder, or gives a file back. After an error nothing has changed.
    pub fn open(&mut self, path: &Path) -> Result<Option<PathBuf>, FileError> {
        let Some(listing) = self.files.list(path)? else {
            let missing = || FileError::failed("open", path, "there is no such file or folder");
            return self.files.exists(path).then(|| Some(as_written(&*self.files, path))).ok_or_else(missing);
        };
        let entry = |Listed { path, is_folder }| FolderItem {
            name: shown(path.file_name().unwrap_or_default().as_ref()),
            is_folder,
            path,
        };
        self.entries = listing.into_iter().map(entry).collect();
        self.entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
        self.folder = path.to_owned();
        Ok(None)
    }
}

/// A path as a user would write it, which is relative if it is in the working folder.
pub(crate) fn as_written(files: &dyn Files, path: &Path) -> PathBuf {
    let relative = files.folder(Folder::Working).ok().and_then(|here| path.strip_prefix(here).ok());
    relative.filter(|relative| *relative != Path::new("-")).unwrap_or(path).to_owned()
}

#[cfg(test)]
mod tests {
    use crate::memory_files::MemoryFiles;

    use super::*;

    fn browser() -> Browser {
        let files = MemoryFiles::default();
        for name in ["B.CL", "a.cl", "notes.txt", ".hidden.cl", "zoo/imp.cl"] {
            files.put(Path::new("/warriors").join(name), "");
        }
        let mut browser = Browser::new(Rc::new(files), &["cl"]);
        browser.open(Path::new("/warriors")).unwrap();
        browser
    }

    fn names(browser: &Browser) -> Vec<&str> {
        browser.listed().into_iter().map(|entry| &*entry.name).collect()
    }

    #[test]
    fn folders_come_first_and_other_files_only_on_request() {
        let mut browser = browser();
        assert_eq!(names(&browser), ["zoo", "a.cl", "B.CL"]);
        browser.show_all = true;
        assert_eq!(names(&browser), ["zoo", ".hidden.cl", "a.cl", "B.CL", "notes.txt"]);
    }

    #[test]
    fn a_typed_path_enters_a_folder_gives_a_file_or_is_refused() {
        let mut browser = browser();
        let file = browser.folder.join("a.cl");
        let mut open = |typed| browser.open(&browser.resolve(typed)).map_err(|error| error.to_string());
        assert_eq!([open("zoo"), open(".."), open(" a.cl ")], [Ok(None), Ok(None), Ok(Some(file))]);
        assert!(open("none.cl").unwrap_err().contains("none.cl"));
    }
}

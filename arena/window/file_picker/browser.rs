//! What the file picker does, with no window: list a folder, and make sense of a typed path.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use crate::files;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub path: PathBuf,
    pub name: String,
    pub is_folder: bool,
}

pub(super) struct Browser {
    pub folder: PathBuf,
    /// The endings of the files that are wanted, without their dots.
    pub endings: Vec<&'static str>,
    /// Whether to list hidden entries, and files with other endings.
    pub show_all: bool,
    entries: Vec<Entry>,
}

impl Browser {
    pub fn new(endings: &[&'static str]) -> Self {
        Self { folder: PathBuf::new(), endings: endings.to_vec(), show_all: false, entries: Vec::new() }
    }

    /// Lists a folder. If it cannot be read, nothing changes.
    pub fn enter(&mut self, folder: &Path) -> Result<()> {
        let failure = || format!("cannot open {}", files::shown(folder));
        let folder = fs::canonicalize(folder).with_context(failure)?;
        let listing = fs::read_dir(&folder).with_context(failure)?.flatten().map(|entry| {
            let path = entry.path();
            Entry { name: files::shown(entry.file_name().as_ref()), is_folder: path.is_dir(), path }
        });
        // Opening a pipe would stop the window until something wrote to it.
        self.entries = listing.filter(|entry| entry.is_folder || entry.path.is_file()).collect();
        self.entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
        self.folder = folder;
        Ok(())
    }

    /// Folders and then files, by name.
    pub fn listed(&self) -> Vec<&Entry> {
        let has_ending = |entry: &Entry| self.endings.iter().any(|ending| files::has_ending(&entry.path, ending));
        let wanted = |entry: &&Entry| !entry.name.starts_with('.') && (entry.is_folder || has_ending(entry));
        self.entries.iter().filter(|entry| self.show_all || wanted(entry)).collect()
    }

    /// A path as people type or paste it: from this folder, from `~`, in quotes, or as a `file:` address.
    pub fn resolve(&self, typed: &str) -> PathBuf {
        let typed = typed.trim();
        let unquoted = ['"', '\''].into_iter().find_map(|quote| typed.strip_prefix(quote)?.strip_suffix(quote));
        let typed = unquoted.unwrap_or(typed);
        let from_home = || Some(env::home_dir()?.join(Path::new(typed).strip_prefix("~").ok()?));
        path_of_uri(typed).or_else(from_home).unwrap_or_else(|| self.folder.join(typed))
    }

    /// Enters a folder, or gives a file back.
    pub fn open(&mut self, path: &Path) -> Result<Option<PathBuf>> {
        if path.is_dir() { self.enter(path).map(|()| None) } else { ordinary_file(path).map(Some) }
    }
}

/// Checks that a path is a file, and makes it relative if it is in the working folder, as a user would write it.
pub(in crate::window) fn ordinary_file(path: &Path) -> Result<PathBuf> {
    let failure = || format!("cannot open {}", files::shown(path));
    anyhow::ensure!(path.metadata().with_context(failure)?.is_file(), "{}: it is not a file", failure());
    let relative = env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    Ok(relative.filter(|relative| !files::is_dash(relative)).unwrap_or(path).to_owned())
}

/// The path in a `file:` address.
pub(in crate::window) fn path_of_uri(uri: &str) -> Option<PathBuf> {
    let rest = uri.strip_prefix("file:")?;
    let path = match rest.strip_prefix("//") {
        Some(host_and_path) => &host_and_path[host_and_path.find('/')?..],
        None => rest,
    };
    Some(percent_encoding::percent_decode_str(path).decode_utf8_lossy().into_owned().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn browser() -> (Browser, tempfile::TempDir) {
        let (folder, mut browser) = (tempfile::tempdir().unwrap(), Browser::new(&["cl"]));
        for name in ["B.CL", "a.cl", "notes.txt", ".hidden.cl"] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        fs::create_dir(folder.path().join("zoo")).unwrap();
        browser.enter(folder.path()).unwrap();
        (browser, folder)
    }

    fn names(browser: &Browser) -> Vec<&str> {
        browser.listed().into_iter().map(|entry| &*entry.name).collect()
    }

    #[test]
    fn folders_come_first_and_other_files_only_on_request() {
        let (mut browser, _folder) = browser();
        assert_eq!(names(&browser), ["zoo", "a.cl", "B.CL"]);
        browser.show_all = true;
        assert_eq!(names(&browser), ["zoo", ".hidden.cl", "a.cl", "B.CL", "notes.txt"]);
    }

    #[test]
    fn a_typed_path_enters_a_folder_gives_a_file_or_is_refused() {
        let (mut browser, _folder) = browser();
        let file = browser.folder.join("a.cl");
        let mut open = |typed| browser.open(&browser.resolve(typed)).map_err(|error| error.to_string());
        assert_eq!([open("zoo"), open(".."), open(" 'a.cl' ")], [Ok(None), Ok(None), Ok(Some(file))]);
        assert!(open("none.cl").unwrap_err().contains("none.cl"));
        assert_eq!(browser.resolve("~/a.cl"), env::home_dir().unwrap().join("a.cl"));
    }

    #[test]
    fn file_addresses_are_decoded() {
        for uri in ["file:///a%20b/%C3%A9.cl", "file://host/a%20b/é.cl", "file:/a b/é.cl"] {
            assert_eq!(path_of_uri(uri), Some("/a b/é.cl".into()));
        }
        assert_eq!(path_of_uri("# a comment"), None);
    }
}

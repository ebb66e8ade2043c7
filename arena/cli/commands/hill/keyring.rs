//! The keys on this machine: a folder for each address, and in it a file for each key, which only its user can read.
//!
//! A file is called `AUTHOR.LABEL`, where the label keeps one hill's key from replacing another's. Release 0.2.0 wrote
//! no label.

use std::io::Write;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};
use corelife_hill::{Client, KeyIssuer};
use corelife_text::shown;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const UNSAFE_IN_A_NAME: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-');

/// The keys for one address.
pub(super) struct Keyring {
    /// None, if there is no home folder.
    folder: Option<PathBuf>,
}

impl Keyring {
    /// The scheme is part of the folder's name, so a key for `https://` is never sent in the clear.
    pub fn of(server: &Client) -> Self {
        let usual = || Some(directories::ProjectDirs::from("", "", "corelife")?.data_dir().join("keys"));
        let all = env::var_os("CORELIFE_KEYS").filter(|folder| !folder.is_empty()).map(PathBuf::from).or_else(usual);
        Self { folder: all.map(|all| all.join(utf8_percent_encode(server.url(), UNSAFE_IN_A_NAME).to_string())) }
    }

    /// The key that this hill has issued to the author.
    pub fn find(&self, issuer: &KeyIssuer, author: &str) -> Option<String> {
        if issuer.gives_proofs() {
            self.keys().find(|key| issuer.has_issued(key))
        } else {
            self.read(&format!("{}.{}", stem(author), issuer.hill()))
        }
    }

    /// The author's key from release 0.2.0, unless some hill has since been found to be its own.
    pub fn unlabelled(&self, author: &str) -> Option<String> {
        self.read(&stem(author)).filter(|key| self.keys().filter(|other| other == key).count() == 1)
    }

    pub fn keep(&self, issuer: &KeyIssuer, author: &str, key: &str) -> Result<PathBuf> {
        let folder = self.folder.as_ref().context("there is no home folder to keep the key in")?;
        let name = format!("{}.{}", stem(author), issuer.label(key));
        let path = folder.join(&name);
        let write = || -> Result<()> {
            fs::create_dir_all(folder)?;
            // A temporary file can be read by its owner alone, and keeps that when it is renamed.
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            writeln!(file, "{}", key.trim())?;
            file.as_file().sync_all()?;
            Ok(file.persist(&path).map(drop)?)
        };
        if self.read(&name).as_deref() != Some(key.trim()) {
            write().with_context(|| format!("cannot keep the key in {}", shown(&path)))?;
        }
        Ok(path)
    }

    fn read(&self, name: &str) -> Option<String> {
        Some(fs::read_to_string(self.folder.as_ref()?.join(name)).ok()?.trim().into())
    }

    fn keys(&self) -> impl Iterator<Item = String> {
        let files = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        files.filter_map(|file| self.read(file.file_name().to_str()?))
    }
}

/// An author's letters and digits, in lower case.
fn stem(author: &str) -> String {
    author.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

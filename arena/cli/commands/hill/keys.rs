//! The keys that servers have given to authors on this machine. Each is the text of a file that only its user can read.

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};
use corelife_hill::{Author, Client};
use corelife_text::shown;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::terminal;

const UNSAFE_IN_A_NAME: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-');

#[derive(clap::Args)]
pub(super) struct Keys {
    /// The author's key for a hill on the web [default: $CORELIFE_KEY, or the one kept from an earlier entry]
    #[arg(long, value_name = "KEY")]
    key: Option<String>,

    /// By account. These were given out while this command ran, and work even if they could not be saved.
    #[arg(skip)]
    received: HashMap<String, String>,
}

impl Keys {
    pub fn find(&self, server: &Client, author: &Author) -> Option<String> {
        let given = || self.key.clone().or_else(|| env::var("CORELIFE_KEY").ok()).filter(|key| !key.is_empty());
        let kept = || fs::read_to_string(folder(server).ok()?.join(author.account())).ok();
        self.received.get(author.account()).cloned().or_else(given).or_else(kept)
    }

    /// Keeps a new author's key, and tells them of it.
    pub fn announce(&mut self, server: &Client, author: &Author, key: &str) {
        self.received.insert(author.account().into(), key.into());
        terminal::note(format_args!("The key for {} on this hill is {key}", author.name()));
        match self.keep(server, author, key) {
            Ok(path) => terminal::note(format_args!("It is kept in {}. Elsewhere, give it with --key.", shown(&path))),
            Err(error) => terminal::note(format_args!("warning: {error:#}; copy it now, and give it with --key")),
        }
    }

    pub fn keep(&self, server: &Client, author: &Author, key: &str) -> Result<PathBuf> {
        let folder = folder(server)?;
        let path = folder.join(author.account());
        let write = || -> Result<()> {
            fs::create_dir_all(&folder)?;
            // A temporary file can be read by its owner alone, and keeps that when it is renamed.
            let mut file = tempfile::NamedTempFile::new_in(&folder)?;
            writeln!(file, "{}", key.trim())?;
            file.as_file().sync_all()?;
            Ok(file.persist(&path).map(drop)?)
        };
        write().with_context(|| format!("cannot keep the key in {}", shown(&path)))?;
        Ok(path)
    }
}

/// The scheme is part of the name, so a key for `https://` is never sent in the clear.
fn folder(server: &Client) -> Result<PathBuf> {
    let usual = || Some(directories::ProjectDirs::from("", "", "corelife")?.data_dir().join("keys"));
    let all = env::var_os("CORELIFE_KEYS").filter(|folder| !folder.is_empty()).map(PathBuf::from).or_else(usual);
    let all = all.context("there is no home folder to keep the key in")?;
    Ok(all.join(utf8_percent_encode(server.url(), UNSAFE_IN_A_NAME).to_string()))
}
